from tests.languages.marks import Project, check

PART = """namespace Lib.Parts;
public class Part {
    public static Part Make() => new();
    public Part Next { get; set; }
    public Part this[int at] => this;
    public void Fit() {}
}
public static class PartExtensions {
    public static T Again<T>(this T part) where T : Part => part;
    public static string Loud(this string text) => text;
    public static void AddParts(this IServiceCollection services) {}
}"""


def in_method(body, members=""):
    head = f"using Lib.Parts;\nnamespace App {{ class Use {{ {members}\n"
    return check({"P.cs": PART, "Use.cs": f"{head}async Task Run(List<Part> parts, object any) {{\n{body}\n}} }} }}"})


def test_receivers_are_typed_by_declarations_patterns_and_results():
    project = in_method(
        """
        Part.Make()?.Next!.Fit(); // -> P.cs#Part.Make, P.cs#Part.Fit
        parts[0][1].Fit(); // -> P.cs#Part.Fit
        (await Load()).Fit(); // -> Use.cs#Use.Load, P.cs#Part.Fit
        (any as Part).Fit(); // -> P.cs#Part.Fit
        if (any is Part { Next: null } found) found.Fit(); // -> P.cs#Part.Fit
        if (named.TryGetValue("a", out var got)) got.Fit(); // -> P.cs#Part.Fit
        Part made = new() { Next = null }; // -> P.cs#Part
        Take(new()); // -> Use.cs#Use.Take, P.cs#Part
        var (left, _) = (made, 1); left.Fit(); // -> P.cs#Part.Fit
        Lib.Parts.Part.Make(); // -> P.cs#Part.Make
        Part.Fit(); // -> P.cs#Part.Fit
        Local(); void Local() {} // -> Use.cs#Use.Run.Local
        Console.WriteLine(); // -> nothing
        """,
        "Task<Part> Load() => null; Dictionary<string, Part> named; void Take(Part p) {} Part Part { get; }",
    )

    assert "function:Use.cs#Use.Run references function:P.cs#Part.Next" in project.edges
    assert "file:Use.cs imports file:P.cs" in project.edges


def test_types_flow_through_linq_and_delegates():
    in_method(
        """
        foreach (var part in parts) part.Fit(); // -> P.cs#Part.Fit
        parts.Where(p => p != null).Select(p => p.Next).First().Fit(); // -> P.cs#Part.Fit
        parts.Select(p => new { Inner = p }).ToList().ForEach(x => x.Inner.Fit()); // -> P.cs#Part.Fit
        (from p in parts let n = p.Next select n).Single().Fit(); // -> P.cs#Part.Fit
        Visit<Part> visit = p => p.Fit(); // -> P.cs#Part.Fit
        """,
        "delegate void Visit<T>(T item);",
    )


def test_an_extension_method_needs_its_namespace_and_its_receiver():
    in_method("""
        parts[0].Again().Fit(); // -> P.cs#PartExtensions.Again, P.cs#Part.Fit
        "a".Loud(); // -> P.cs#PartExtensions.Loud
        PartExtensions.Loud("a"); // -> P.cs#PartExtensions.Loud
        parts.Loud(); // -> nothing
        IServiceCollection services = null; services.AddParts(); // -> P.cs#PartExtensions.AddParts
        Host.Create().Services.AddParts(); // -> P.cs#PartExtensions.AddParts?
    """)
    check({"P.cs": PART, "Use.cs": 'class Use { void Run() => "a".Loud(); } // -> nothing'})


def test_global_usings_hold_for_their_project_only():
    use = "class Use {{ void Run() => Part.Make(); }} // -> {}"
    check(
        {
            "P.cs": PART,
            **{f"{name}/{name}.csproj": "<Project/>" for name in "ab"},
            "c/c.csproj": '<Project><ItemGroup><Using Include="Lib.Parts"/></ItemGroup></Project>',
            "a/Usings.cs": "global using Lib.Parts;",
            "a/Use.cs": use.format("P.cs#Part.Make"),
            "b/Use.cs": use.format("nothing"),
            "c/Use.cs": use.format("P.cs#Part.Make"),
            "Alias.cs": "using Piece = Lib.Parts.Part;\nvar piece = new Piece(); // -> P.cs#Part",
            "Static.cs": "using static Lib.Parts.Part;\nMake(); // -> P.cs#Part.Make",
        }
    )


def test_types_of_one_name_differ_by_their_type_parameters():
    check(
        {
            "Plain.cs": "namespace N; class Result { public void Log() {} } class Task { public void Log() {} }",
            "Generic.cs": "namespace N; class Result<T> { public void Log() {} }",
            "Use.cs": """namespace N.Inner;
            class Use(Result plain, Result<int> generic, Task<Task> task) {
                void A() => plain.Log(); // -> Plain.cs#Result.Log
                void B() => generic.Log(); // -> Generic.cs#Result.Log
                void C() => task.Result.Log(); // -> Plain.cs#Task.Log
            }""",
        }
    )


def test_the_parts_of_a_type_share_members_and_bases():
    project = check(
        {
            "Grid.cs": "interface IDraw { void Draw(); } partial class Grid : IDraw { void Clear() {} }",
            "Grid.Draw.cs": "partial class Grid { public void Draw() => Clear(); } // -> Grid.cs#Grid.Clear",
            "Use.cs": "class Use { void Run() => new Grid().Draw(); } // -> Grid.cs#Grid, Grid.Draw.cs#Grid.Draw",
        }
    )

    assert "function:Grid.Draw.cs#Grid.Draw overrides function:Grid.cs#IDraw.Draw" in project.edges


def test_every_sort_of_member_is_a_symbol():
    source = """class AuditAttribute {}
    record A(int N) {
        /// <summary>Adds one.</summary>
        [Audit]
        public int Up(params int[] by) => 1;
        A() : this(1) {} ~A() {} int Size => 1; int this[int at] => 1; public static A operator +(A a, A b) => a;
        enum Mode { Fast }
    }"""
    project = Project({"A.cs": source})
    up = project.symbols["function:A.cs#A.Up"]

    assert {symbol.name for symbol in project.symbols.values()} == {
        *("AuditAttribute", "A", "A.Up", "A.A", "A.~A", "A.Size", "A.this[]", "A.operator +", "A.Mode")
    }
    assert (up.line, up.signature, up.doc) == (5, "public int Up(params int[] by)", "Adds one.")
    assert "function:A.cs#A.Up references type:A.cs#AuditAttribute" in project.edges


def test_tuples_keep_the_types_of_their_parts():
    in_method(
        """
        pair.Left.Fit(); // -> P.cs#Part.Fit
        foreach (var (_, value) in named) value.Fit(); // -> P.cs#Part.Fit
        """,
        "(Part Left, int Right) pair; Dictionary<int, Part> named;",
    )


def test_both_branches_of_a_condition_are_read():
    in_method("#if DEBUG\nPart.Make(); // -> P.cs#Part.Make\n#else\nparts[0].Fit(); // -> P.cs#Part.Fit\n#endif")


def test_an_extension_takes_the_arguments_that_a_member_does_not():
    in_method(
        "parts[0].Fit(2); // -> Use.cs#More.Fit",
        "} static class More { public static void Fit(this Part part, int times) {} } class Other {",
    )


def test_a_method_without_override_only_hides():
    project = check(
        {
            "A.cs": """class A { public virtual void Kept() {} public virtual void Hidden() {} }
        class B : A { public override void Kept() { Hidden(); } public new void Hidden() {} } // -> A.cs#B.Hidden""",
        }
    )
    overrides = {edge for edge in project.edges if " overrides " in edge}
    assert overrides == {"function:A.cs#B.Kept overrides function:A.cs#A.Kept"}
