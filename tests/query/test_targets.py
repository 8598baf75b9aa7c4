import random
from contextlib import suppress

import pytest

from snapindex import Index, SnapindexError
from snapindex.query.targets import resolve

FILES = {
    "pay/cards.py": "class Card:\n    def charge(self):\n        return 1\n\n\ndef charge(): ...\n",
    "pay/no #1.py": "def odd(): ...\n",
    "cafe\u0301.py": "def brew(): ...\n",
    "ship.py": "def dispatch(): ...\n",
    "notes.md": "# dispatch\n\n# C# in v1.2\n",
    "schema.sql": "CREATE TABLE orders (id int);\n",
    ".snapindexignore": "hidden.py\n",
    "oven.m": "@implementation Oven\n- (void)heat:(int)a for:(int)b {}\n@end\n",
    "tray.go": "package a\ntype Tray struct{}\nfunc (t *Tray) Fill() {}\n",
    "pubspec.yaml": "name: app\ndependencies:\n  riverpod: ^2.0.0\n",
    "web.py": 'import flask\napp = flask.Flask("a")\n@app.get("/parcels/<id>")\ndef parcel(id): ...\n',
    "hidden.py": "def secret(): ...\n",
}
METHOD, FUNCTION = "function:pay/cards.py#Card.charge", "function:pay/cards.py#charge"


@pytest.fixture(scope="module")
def repo(make_lasting_repo):
    return make_lasting_repo(FILES)


def meant(repo, text):
    return Index(repo.path).ask(lambda workspace: ([n.id for n in resolve(workspace, text)], workspace.warnings))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (METHOD, METHOD),
        ("Card.charge", METHOD),
        ("Card::charge", METHOD),
        ("pay.cards.charge", FUNCTION),
        ("pay/cards.py::Card.charge", METHOD),
        ("pay/cards.py::charge", FUNCTION),
        ("pay/cards.py:3", METHOD),
        ("pay/cards.py:5", "file:pay/cards.py"),
        ("pay/cards.py:3:9", METHOD),
        ("pay/cards.py:2-3", METHOD),
        ("caf\u00e9.py::brew", "function:cafe\u0301.py#brew"),
        ("pay.cards", "file:pay/cards.py"),
        ("(*Tray).Fill", "function:tray.go#Tray.Fill"),
        ("heat:for:", "function:oven.m#Oven.heat:for:"),
        ("oven.m::Oven.heat:for:", "function:oven.m#Oven.heat:for:"),
        ("-[Oven heat:for:]", "function:oven.m#Oven.heat:for:"),
        ("./pay/cards.py", "file:pay/cards.py"),
        ("function:pay/no #1.py#odd", "function:pay/no #1.py#odd"),
        ("dispatch", "function:ship.py#dispatch"),
        ("C# in v1.2", "section:notes.md#C# in v1.2"),
        ("table:orders", "table:orders"),
        ("Orders", "table:orders"),
    ],
)
def test_each_form_names_one_node(repo, text, expected):
    assert meant(repo, text) == ([expected], [])


def test_paths_are_tried_from_the_current_folder_and_may_be_absolute(repo, monkeypatch):
    monkeypatch.chdir(repo.path / "pay")

    for text in ("cards.py", "pay/cards.py", str(repo.path / "pay/cards.py")):
        assert meant(repo, text) == (["file:pay/cards.py"], [])


def test_several_matches_are_all_covered_and_said_to_be(repo):
    ids, warnings = meant(repo, "charge")

    assert ids == [METHOD, FUNCTION]
    assert "covers each" in warnings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("GET /parcels/7", "endpoint:GET /parcels/<id>"),
        ("cards.py::Card.charge", METHOD),
        ("bank::Card::charge", METHOD),
    ],
)
def test_a_url_a_namespace_or_the_end_of_a_path_is_a_flagged_match(repo, text, expected):
    ids, warnings = meant(repo, text)

    assert ids == [expected]
    assert warnings


def test_a_substring_match_is_flagged(repo):
    ids, warnings = meant(repo, "spatc")

    assert "function:ship.py#dispatch" in ids
    assert "substring" in warnings[0]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("dispacth", "dispatch"),
        ("function:ship.py#dispacth", "mean dispatch"),
        ("pay/crads.py", "pay/cards.py"),
        ("hidden.py", "not indexed"),
        ("ship.py:9", "lines 1 to 1"),
    ],
)
def test_an_unknown_target_fails_with_a_way_out(repo, text, advice):
    with pytest.raises(SnapindexError, match=advice):
        meant(repo, text)


def test_any_text_gives_nodes_or_a_clean_failure(repo):
    pieces = ["file:", "function:", "table:", "repo:", "endpoint:", "::", ":", "#", ".", "..", "/", " ", "\0", "\udcff"]
    pieces += ["pay", "cards.py", "ship.py", "Card", "charge", "0", "9" * 5000, "٣", "²", "(", "*", "\n", "é", "\\"]
    dice = random.Random(3)

    def found_by_each(workspace):
        for _ in range(600):
            with suppress(SnapindexError):
                yield resolve(workspace, "".join(dice.choices(pieces, k=dice.randint(0, 4))))

    found = Index(repo.path).ask(lambda workspace: list(found_by_each(workspace)))

    assert found
    assert all(found)


def test_a_package_is_found_by_its_bare_name(repo):
    assert "package:pub:riverpod" in meant(repo, "riverpod")[0]


def test_a_target_that_was_just_deleted_points_to_diff(shop):
    shop.write({"shop/mail.py": None})

    with pytest.raises(SnapindexError, match="snapindex diff"):
        meant(shop, "shop/mail.py")
