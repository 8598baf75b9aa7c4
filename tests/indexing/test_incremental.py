"""However a state was reached, it equals one built from nothing."""

import json
import random

import pytest

from snapindex.indexing import layering
from snapindex.query.api import Index
from tests.states import REFUND, chain, contents, from_nothing, is_as_if_new, state, stored

NAMES = ("alpha", "beta", "gamma")
MODULES = ("one", "two", "three")
PATHS = [
    *(f"pkg/{module}.py" for module in (*MODULES, "__init__", "one/__init__")),
    *(f"web/{module}.ts" for module in (*MODULES, "one/index")),
    *("web/tsconfig.json", "notes.md", ".snapindexignore"),
]
LINES = {
    "py": [
        "from pkg.{module} import {name}",
        "from .{module} import {name} as {other}",
        "from pkg.{module} import *",
        "from pkg import {module}\n{module}.{name}()",
        "def {name}():\n    return {other}()",
        "def {name}():\n    {other}().run()",
        "class {name}({other}):\n    def run(self):\n        self.stop()",
        "class {name}:\n    def stop(self): ...\n    def run(self): ...",
    ],
    "ts": [
        "import {{ {name} }} from './{module}'",
        "import {{ {name} as {other} }} from '@/{module}'",
        "export * from './{module}'",
        "export {{ {name} }} from './{module}.js'",
        "export function {name}() {{ return {other}() }}",
        "export class {name} extends {other} {{ run() {{ this.stop() }} }}",
        "export class {name} {{ stop() {{ new {other}().run() }} }}",
    ],
    "md": ["# {name}", "See [{other}](pkg/{module}.py) and `{name}`."],
    "snapindexignore": ["{module}.py", "!{module}.py", "web/{module}/"],
}


def random_content(dice, path):
    if path.endswith(".json"):
        return json.dumps({"compilerOptions": {"baseUrl": dice.choice([".", "one"]), "paths": {"@/*": ["*"]}}})
    lines = dice.choices(LINES[path.rpartition(".")[2]], k=dice.randint(1, 6))
    words = ({"module": dice.choice(MODULES), "name": dice.choice(NAMES), "other": dice.choice(NAMES)} for _ in lines)
    return "".join(line.format(**each) + "\n" for line, each in zip(lines, words, strict=True))


def random_step(dice, repo):
    present = [path for path in PATHS if (repo.path / path).exists()]
    action = dice.choice(["edit", "edit", "edit", "rename", "delete", "switch", "reset"] if present else ["edit"])
    if action == "edit":
        repo.write({path: random_content(dice, path) for path in dice.sample(PATHS, 2)})
    elif action == "rename":
        old = dice.choice(present)
        new = dice.choice([path for path in PATHS if path[-3:] == old[-3:]])
        repo.write({old: None} | {new: (repo.path / old).read_bytes()})
    elif action == "delete":
        repo.write({dice.choice(present): None})
    elif action == "switch":
        repo.git("checkout", "-qf", dice.choice(["main", "side"]))
    else:
        repo.git("reset", "-q", dice.choice(["--soft", "--hard"]), dice.choice(repo.git("rev-list", "HEAD").split()))
    if dice.random() < 0.6:
        repo.commit({})
    elif dice.random() < 0.3:
        repo.git("add", "-A")


def everything(repo):
    index = Index(repo.path)
    hits = index.search("alpha run stop", mode="keyword", limit=0).results
    return contents(state(repo).snapshot), index.export(), hits


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_renames_deletions_and_switches(make_repo, monkeypatch, seed):
    monkeypatch.setattr(layering, "MOST_LAYERS", 4)
    dice = random.Random(seed)
    repo = make_repo({path: random_content(dice, path) for path in PATHS[:-1]})
    repo.git("branch", "side")

    for step in range(14):
        random_step(dice, repo)
        assert everything(repo) == from_nothing(repo, everything), f"step {step}"


def test_layers_and_packs_are_merged_as_they_pile_up(make_repo):
    files = chain(40)
    repo = make_repo(files)
    for number in range(layering.MOST_LAYERS + 4):
        repo.commit({f"m{number}.py": None if number % 3 else f"def f{number}():\n    return {number}\n"})
        assert len(state(repo).snapshot.layers) <= layering.MOST_LAYERS
        repo.write({f"extra{number}.py": f"EXTRA = {number}\n"})

    assert len(stored(repo, "facts")) < layering.MOST_LAYERS
    assert is_as_if_new(repo)


def test_an_overlay_equals_the_commit_of_its_files(shop):
    shop.write({**REFUND, "shop/cart.py": None, "shop/mail.py": "def send(): ...\n"})
    overlay = state(shop)
    shop.commit({})

    assert (overlay.dirty, state(shop).dirty) == (3, 0)
    assert contents(overlay.snapshot) == from_nothing(shop)


def test_one_more_edit_in_a_very_dirty_tree_links_little(make_repo):
    repo = make_repo({"kept.py": "def kept(): ...\n", "edited.py": "def old(): ...\n"})
    repo.write({**chain(80), "edited.py": "def new(): ...\n"})
    state(repo)
    repo.write({"m79.py": None, "kept.py": "def changed(): ...\n", "edited.py": "def old(): ...\n"})

    assert state(repo).snapshot.layers[-1].paths() == ["edited.py", "kept.py", "m79.py"]
    assert is_as_if_new(repo)


def test_content_is_read_as_it_was_indexed(shop):
    shop.write({"shop/mail.py": "first = 1\n", "staged.py": "staged = 1\n"})
    shop.git("add", "staged.py")
    seen = state(shop)
    shop.write({"shop/mail.py": "second = 2\n", "shop/prices.py": None})

    assert (seen.read("shop/mail.py"), seen.read("staged.py"), seen.read("absent")) == (
        b"first = 1\n",
        b"staged = 1\n",
        b"",
    )
    assert seen.read("shop/prices.py").startswith(b"def total")
