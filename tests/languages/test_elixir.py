from snapindex.model.facts import EXPORTED, IMPLICIT
from tests.languages.marks import Project, check

MATH = """
defmodule Kit.Math do
  defstruct [:base]
  def twice(n), do: n * 2
  def round(n, places \\\\ 0), do: {n, places}
  defp hidden(n), do: n
  defmodule Prime do
    def next(n), do: n
  end
end
"""


def test_aliases_pipes_and_structs_reach_their_modules():
    project = check(
        {
            "math.ex": MATH,
            "a.ex": """
defmodule Kit.App do
  alias Kit.{Math, Other}
  alias Kit.Math.Prime, as: P
  @worker Math
  defdelegate double(n), to: Math, as: :twice # -> math.ex#twice
  def run(%Math{} = m, mod) do
    1 |> Math.twice() |> P.next # -> math.ex#twice, math.ex#next
    Math.Prime.next(1) # -> math.ex#next
    @worker.round(1) # -> math.ex#round
    __MODULE__.double(1) # -> a.ex#double
    %Math{base: 2} # -> math.ex#Kit.Math
    mod.twice(1) # -> unresolved
    Float.round(m.twice) # -> nothing
    :math.twice(1) # -> nothing
  end
  def later, do: {&Math.twice/1, {P, :next, []}} # -> nothing
end
""",
        }
    )
    assert {
        "file:a.ex imports file:math.ex",
        "function:a.ex#later references function:math.ex#twice",
        "function:a.ex#later references function:math.ex#next",
    } <= project.edges


def test_imports_go_by_arity_scope_and_privacy():
    check(
        {
            "math.ex": MATH,
            "a.ex": """
defmodule A do
  import Kit.Math, except: [round: 1]
  def one(n) do
    twice(n) # -> math.ex#twice
    round(n) # -> nothing
    round(n, 2) # -> math.ex#round
    hidden(n) # -> nothing
    import Kit.Math.Prime
    next(n) # -> math.ex#next
  end
  def two(twice) do
    next(twice) # -> nothing
  end
end
""",
        }
    )


def test_use_brings_what_the_quote_imports_aliases_and_defines():
    check(
        {
            "math.ex": MATH,
            "web.ex": """
defmodule Web do
  def page do
    quote do
      import Kit.Math
      def title, do: :home
      unquote(shared())
    end
  end
  defp shared do
    quote do
      alias Kit.Math.Prime
    end
  end
  defmacro __using__(which), do: apply(__MODULE__, which, [])
end
""",
            "a.ex": """
defmodule Home do
  use Web, :page
  def show do
    twice(1) # -> math.ex#twice
    title() # -> web.ex#title
    Prime.next(1) # -> math.ex#next
  end
end
Home.title() # -> web.ex#title
""",
        }
    )


def test_behaviours_and_protocols_are_implemented():
    project = Project(
        {
            "a.ex": """
defmodule Store do
  @callback put(key :: term) :: :ok
end
defprotocol Size do
  def size(thing)
end
""",
            "b.ex": """
defmodule Disk do
  @moduledoc "Keeps files."
  @behaviour Store
  @doc "Writes one."
  @impl true
  def put(nil), do: :ok
  def put(key) when is_atom(key), do: sync()
  defp sync, do: :ok
end
defimpl Size, for: Disk do
  def size(_), do: 0
end
""",
        }
    )
    assert {
        "type:b.ex#Disk implements type:a.ex#Store",
        "function:b.ex#put overrides function:a.ex#put",
        "function:b.ex#put calls function:b.ex#sync",
        "function:b.ex#size overrides function:a.ex#size",
    } <= project.edges
    disk, put, clause, sync = project.facts["b.ex"].symbols[:4]
    assert (disk.doc, put.doc, put.signature) == ("Keeps files.", "Writes one.", "def put(nil)")
    assert clause.flags & IMPLICIT
    assert not sync.flags & EXPORTED


def test_a_private_function_is_not_reached_through_its_module():
    check({"a.ex": "defmodule A do\n  defp hide, do: 1\nend\nA.hide() # -> unresolved"})


def test_a_full_name_passes_an_alias_and_import_leaves_underscored_names():
    source = """
defmodule Tax do
  def add, do: 1
  def _hide, do: 1
end
defmodule Main do
  import Tax
  alias Shop.Tax
  def run, do: Elixir.Tax.add() # -> a.ex#add
  def peek, do: _hide() # -> unresolved
end
"""
    check({"a.ex": source})
