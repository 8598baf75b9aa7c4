"""Documents, manifests and schemas, through a real repo."""

import pytest


@pytest.fixture
def edges(make_repo):
    def of(files, *kinds):
        return edges_in(make_repo(files), *kinds)

    return of


def edges_in(repo, *kinds):
    exported = repo.ask("export", "--format", "json")["edges"]
    return {
        f"{edge['source']} {edge['kind']} {edge['target']}{'?' * (edge['confidence'] == 'likely')} {edge['lines']}"
        for edge in exported
        if edge["kind"] in kinds
    }


CART = "class Cart:\n    def add(self): ...\n\n\ndef checkout(): ...\n"


def test_markdown_references_what_it_links_to(edges):
    guide = """\
# Guide
[a](../README.md#set-up) [b](<my notes.md>) [c](https://example.com/README.md) [d](gone.md)
`shop/cart.py::Cart.add`, `shop.cart.checkout()`, `checkout`, `os.path`, `cart.add`
## More
[up](#guide) <a href="/shop/cart.py#L2">code</a> `README.md` `[no](my%20notes.md)`

[notes]: my%20notes
"""
    files = {"docs/guide.md": guide, "docs/my notes.md": "", "README.md": "# Set up!\n", "shop/cart.py": CART}

    assert edges(files, "references") == {
        "section:docs/guide.md#Guide references section:README.md#Set up! [2]",
        "section:docs/guide.md#Guide references file:docs/my notes.md [2]",
        "section:docs/guide.md#Guide references function:shop/cart.py#Cart.add [3]",
        "section:docs/guide.md#Guide references function:shop/cart.py#checkout [3]",
        "section:docs/guide.md#More references section:docs/guide.md#Guide [5]",
        "section:docs/guide.md#More references file:shop/cart.py [5]",
        "section:docs/guide.md#More references file:README.md? [5]",
        "section:docs/guide.md#More references file:docs/my notes.md [7]",
    }


def test_sphinx_roles_and_directives_are_followed(edges):
    files = {
        "docs/index.rst": ".. currentmodule:: shop\n\n:meth:`~Cart.add` :ref:`it <Paying>`\n\n.. toctree::\n\n   api\n",
        "docs/api.rst": "API\n===\n\n.. _paying:\n\nPay\n---\n\n.. autofunction:: shop.cart.checkout\n",
        "shop/__init__.py": "from .cart import Cart\n",
        "shop/cart.py": CART,
    }

    assert edges(files, "references") == {
        "file:docs/index.rst references function:shop/cart.py#Cart.add [3]",
        "file:docs/index.rst references section:docs/api.rst#Pay [3]",
        "file:docs/index.rst references file:docs/api.rst [7]",
        "section:docs/api.rst#Pay references function:shop/cart.py#checkout [9]",
    }


def test_a_link_follows_its_target_as_it_comes_and_goes(make_repo):
    repo = make_repo({"a.md": "[b](b.md#tea)\n"})
    assert edges_in(repo, "references") == set()

    repo.commit({"b.md": "# Tea\n"})
    assert edges_in(repo, "references") == {"file:a.md references section:b.md#Tea [1]"}

    repo.commit({"b.md": "# Coffee\n"})
    assert edges_in(repo, "references") == {"file:a.md references file:b.md [1]"}


def test_a_dependency_takes_its_name_from_the_manifest_above(edges):
    files = {
        "Cargo.toml": '[workspace.dependencies]\njson = { package = "serde_json", version = "1" }\n',
        "core/Cargo.toml": '[package]\nname = "core"\n[dependencies]\njson.workspace = true\n',
        "gradle/libs.versions.toml": '[libraries]\nok-io = { module = "com.squareup:okio", version = "3" }\n',
        "app/build.gradle": "dependencies {\n  api libs.ok.io\n  api libs.unknown\n}\n",
    }

    assert {edge.split()[2] for edge in edges(files, "depends_on")} == {
        "package:cargo:serde_json",
        "package:maven:com.squareup:okio",
    }


def test_prisma_models_define_tables_and_reference_each_other(edges):
    files = {
        "db/boat.prisma": """\
datasource db {
  url = env("DB_URL") // env("OLD_URL")
}
model Boat {
  site String @default("http://x") @map("home")
  crew Sailor[]
  @@map(name: "Boats")
  @@schema("fleet")
}
""",
        "db/sailor.prisma": "model Sailor {\n  id Int\n}\n",
    }

    found = edges(files, "defines", "reads", "references")

    assert {edge for edge in found if "defines type:" not in edge and not edge.startswith("repo:")} == {
        "file:db/boat.prisma reads env:DB_URL [2]",
        "file:db/boat.prisma defines table:fleet.boats [4]",
        "type:db/boat.prisma#Boat references type:db/sailor.prisma#Sailor [6]",
        "file:db/sailor.prisma defines table:sailor [1]",
    }


def test_graphql_names_resolve_within_the_nearest_schema(edges):
    files = {
        "a/boat.graphql": "type Boat implements Node {\n  crew(of: ID): [Sailor!]\n}\nextend type Sailor { a: Int }\n",
        "a/base.graphql": "interface Node { id: ID }\ntype Sailor { id: ID }\n",
        "b/base.graphql": "interface Node { id: ID }\n",
        "web/list.gql": "query List { boats { ...Row } }\nfragment Row on Boat { ... on Node { id } }\n",
    }

    assert edges(files, "implements", "extends", "references") == {
        "type:a/boat.graphql#Boat implements type:a/base.graphql#Node? [1]",
        "type:a/boat.graphql#Boat references type:a/base.graphql#Sailor [2]",
        "type:a/boat.graphql#Sailor extends type:a/base.graphql#Sailor [4]",
        "function:web/list.gql#List references value:web/list.gql#Row [1]",
        "value:web/list.gql#Row references type:a/boat.graphql#Boat [2]",
    }


@pytest.mark.parametrize("question", [("show", ".env"), ("search", "TOKEN", "--snippets", "3"), ("grep", "TOKEN")])
def test_no_answer_shows_a_dotenv_value(make_repo, question):
    answer = str(make_repo({".env": "TOKEN=hunter2\n"}).ask(*question))

    assert ".env" in answer and "hunter2" not in answer


def test_a_link_in_indented_code_or_with_escaped_brackets_is_text(edges):
    guide = "# Guide\n\n    [a](a.py)\n\n\\[b\\](a.py)\n\n- item\n\n    [c](b.py)\n"
    page = '<h1 v-if="a > b">Top</h1>\n<a @click="() => go()" href="a.py">a</a>\n'

    assert edges({"guide.md": guide, "page.html": page, "a.py": "", "b.py": ""}, "references") == {
        "section:guide.md#Guide references file:b.py [9]",
        "section:page.html#Top references file:a.py [2]",
    }
