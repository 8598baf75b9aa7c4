import pytest

from snapindex.model.errors import SnapindexError
from snapindex.query.api import Index
from snapindex.views.wiki.markdown import code, diagram
from snapindex.views.wiki.pages import page_names
from snapindex.views.wiki.writing import wiki_pages, write_wiki
from tests.helpers import Folder

LEDGER = {
    "pyproject.toml": '[project]\nname = "ledger"\nversion = "1.2"\ndependencies = ["flask>=3"]\n',
    "schema.sql": "CREATE TABLE entries (id int);\n",
    "ledger/__init__.py": "def balance(): ...\n",
}
REPORTS = {
    "requirements.txt": "ledger==1.2\n",
    "monthly.sql": "SELECT id FROM entries;\n",
    "report.py": "from ledger import balance\n\n\ndef report():\n    balance()\n",
}


@pytest.fixture
def system(make_repo, tmp_path):
    return Folder(tmp_path / "all"), make_repo(LEDGER, "all/libs/ledger"), make_repo(REPORTS, "all/reports")


def test_pages_name_their_commit_and_cite_what_a_repo_offers_and_uses(system):
    root, ledger, _ = system
    pages = Index(root.path).ask(wiki_pages)

    assert list(pages) == ["index.md", "libs-ledger.md", "reports.md"]
    page = pages["libs-ledger.md"]
    assert ledger.git("rev-parse", "HEAD") in page and "Built on: `flask`." in page
    assert "| `entries` | `libs/ledger/schema.sql:1` | `reports/monthly.sql:1` |" in page
    assert "| `flask` | `>=3` | `runtime` | `libs/ledger/pyproject.toml:4` |" in page
    assert 'repo1 -->|"1 package, ' in pages["index.md"] and '1 table"| repo0' in pages["index.md"]


def test_a_table_that_two_repos_define_joins_neither(system, make_repo):
    make_repo({"schema.sql": LEDGER["schema.sql"]}, "all/twin")

    assert "table" not in Index(system[0].path).ask(wiki_pages)["index.md"].partition("mermaid")[2]


def test_status_flags_only_the_pages_whose_files_changed(system):
    root, _, reports = system
    index = Index(root.path)
    index.ask(write_wiki)
    assert index.status().stale_pages == []
    reports.write({"new.py": ""})

    assert index.status().stale_pages == [".snapindex/exports/wiki/reports.md"]
    index.ask(write_wiki)
    assert index.status().stale_pages == []


def test_the_default_folder_leaves_the_repo_clean(shop):
    assert shop.ask("wiki")["pages"] == [".snapindex/exports/wiki/index.md", ".snapindex/exports/wiki/repo.md"]
    assert shop.git("status", "--porcelain") == ""


def test_a_wiki_inside_its_repo_is_not_changed_or_aged_by_itself(shop):
    index, folder = Index(shop.path), shop.path / "docs/wiki"
    index.ask(write_wiki, folder)
    first = (folder / "repo.md").read_bytes()
    index.ask(write_wiki, folder)
    assert (folder / "repo.md").read_bytes() == first
    shop.commit({})
    assert index.status().stale_pages == []

    shop.commit({"shop/mail.py": None})
    assert index.status().stale_pages == ["docs/wiki/repo.md"]
    index.ask(write_wiki, folder)
    assert index.select(at="HEAD~1").status().stale_pages == []


def test_a_file_of_the_users_is_never_overwritten(shop):
    shop.write({"docs/index.md": "# Mine\n"})

    with pytest.raises(SnapindexError, match="no page of the wiki"):
        Index(shop.path).ask(write_wiki, shop.path / "docs")
    assert [path.read_text() for path in (shop.path / "docs").iterdir()] == ["# Mine\n"]


def test_names_stay_text_and_pages_stay_apart():
    assert code("a|b`<i>\n") == "`` a\\|b`<i>\\x0a ``"
    assert diagram({"x": 'a"]<b>'}, [])[2] == '  repo0["a#34;#93;#60;b#62;"]'
    assert list(page_names(["Index", "a/b", "a-b"]).values()) == ["Index_.md", "a-b.md", "a-b_.md"]


def test_an_endpoint_is_listed_with_its_handler_and_those_who_request_it(make_repo, tmp_path):
    server = "from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.get('/loans/<id>')\ndef loan(id): ...\n"
    client = "import os\nimport requests\n\n\ndef fetch(id):\n    requests.get(f'{os.environ[\"API\"]}/loans/{id}')\n"
    make_repo({"app.py": server}, "all/api")
    make_repo({"client.py": client}, "all/web")
    pages = Index(tmp_path / "all").ask(wiki_pages)

    assert "| `GET /loans/<id>` | `loan` | `api/app.py:6` | `fetch` at `web/client.py:6`" in pages["api.md"]
    assert "| `API` | `fetch` at `web/client.py:6` |" in pages["web.md"]
    assert 'repo1 -->|"1 endpoint"| repo0' in pages["index.md"]
