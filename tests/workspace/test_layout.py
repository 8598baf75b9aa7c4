import pytest

from snapindex import Index, SnapindexError
from snapindex.query.scan import scan
from snapindex.workspace.checkouts import Checkouts
from snapindex.workspace.layout import MARKER, mark_workspace
from tests.helpers import Folder, Repo

CODE = {"src/a.py": "def a(): ...\n"}


def names(folder):
    return Checkouts.find(folder=folder).names


def test_the_root_is_the_marked_folder_else_the_repo_else_the_folder(tmp_path, make_repo):
    for name in ("api", "libs/money"):
        make_repo(CODE, name)
    assert names(tmp_path / "api/src") == ["."]
    assert names(tmp_path) == ["api", "libs/money"]

    mark_workspace(tmp_path)

    assert names(tmp_path / "api/src") == ["api", "libs/money"]
    assert Checkouts.find(tmp_path / "api").names == ["."]


def test_depth_bounds_the_search_and_init_keeps_other_settings(tmp_path, make_repo):
    for name in ("near", "a/b/c/d/far"):
        make_repo(CODE, name)
    Folder(tmp_path).write({MARKER: '\ufeff{"mine": 1}'})
    assert names(tmp_path) == ["near"]

    mark_workspace(tmp_path, depth=5)

    assert names(tmp_path) == ["a/b/c/d/far", "near"]
    assert "mine" in (tmp_path / MARKER).read_text()


@pytest.mark.parametrize("content", ["{oops", "[]", '{"depth": "4"}', '{"depth": 0}', b"\xff\0\xfe", "[" * 9999])
def test_broken_settings_name_their_file(tmp_path, content):
    Folder(tmp_path).write({MARKER: content})

    with pytest.raises(SnapindexError, match=r"workspace\.json"):
        names(tmp_path)


def test_inside_a_repo_only_submodules_are_repos(make_repo):
    library, app = make_repo(CODE, "library"), make_repo({"main.py": ""}, "app")
    app.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "parts/library")
    app.git("config", "--file", ".gitmodules", "submodule.outside.path", "../library")
    make_repo(CODE, "app/stray")

    assert names(app.path) == [".", "parts/library"]
    assert Index(app.path).show("a").results[0].id == "function:parts/library/src/a.py#a"


def test_at_a_revision_a_submodule_stands_where_its_superproject_records_it(make_repo):
    library, app = make_repo(CODE, "library"), make_repo({"main.py": ""}, "app")
    library.commit({"src/a.py": "def b(): ...\n"})
    app.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.path, "parts/library")
    app.commit({})
    app.commit({"main.py": "def main(): ...\n"})
    Repo(app.path / "parts/library").commit({"src/a.py": "def c(): ...\n"})
    app.commit({})

    def changed(revisions, **chosen):
        return [each.id.partition("#")[2] for each in Index(app.path, **chosen).diff(revisions).results]

    assert changed("HEAD~2..HEAD~1") == ["main"]
    assert changed("HEAD~1..HEAD") == ["b", "c"]
    assert changed("HEAD~2..HEAD~1", repo="library") == ["a", "b"]
    assert Index(app.path, at="HEAD~2").show("b").repos[0].commit == library.git("rev-parse", "HEAD")
    assert Index(app.path, at="HEAD~2", repo="library").show("a").warnings == []
    assert "parts/library has no revision" in Index(app.path, at="HEAD~3").status().warnings[0]


def test_a_merge_conflict_is_a_warning(make_repo):
    repo = make_repo(CODE)
    repo.write({"src/a.py": "def a(): return 1\n"})
    repo.git("stash", "-q")
    repo.commit({"src/a.py": "def a(): return 2\n"})
    with pytest.raises(AssertionError):
        repo.git("stash", "pop")

    assert "merge conflicts in src/a.py" in Index(repo.path).grep("def a").warnings[0]
    assert Index(repo.path, at="HEAD").grep("def a").warnings == []


def test_a_broken_repo_is_a_warning(tmp_path, make_repo):
    make_repo(CODE, "good")
    Folder(tmp_path).write({"lost/.git": "gitdir: ../gone\n", "hollow/.git/HEAD": ""})

    answer = Index(tmp_path).show("a")

    assert [repo.repo for repo in answer.repos] == ["good"]
    assert sorted(warning.split()[2] for warning in answer.warnings) == ["hollow", "lost"]


def test_only_the_chosen_repo_is_indexed(tmp_path, make_repo):
    repos = [make_repo(CODE, name) for name in ("group/api", "web")]

    assert [repo.repo for repo in Index(tmp_path, repo="api").callers("a").repos] == ["group/api"]
    assert [(repo.path / ".git/snapindex").exists() for repo in repos] == [True, False]
    with pytest.raises(SnapindexError, match="group/api, web"):
        Index(tmp_path, repo="mail").status()


def test_revisions_are_chosen_for_all_repos_or_for_one(tmp_path, make_repo):
    api, web = make_repo(CODE, "api"), make_repo(CODE, "web")
    api.git("tag", "v1")
    for repo in (api, web):
        repo.commit({"src/a.py": "def b(): ...\n"})

    everywhere = Index(tmp_path, at="v1").grep("def a")

    assert [match.path for match in everywhere.results] == ["api/src/a.py"]
    assert "web has no revision 'v1'; used its HEAD" in everywhere.warnings[0]
    assert [match.path for match in Index(tmp_path, at="web=HEAD~1").grep("def a").results] == ["web/src/a.py"]
    with pytest.raises(SnapindexError, match="v2"):
        Index(tmp_path, at="v2").status()


def test_scan_says_what_is_uncommitted_and_behind(tmp_path, make_repo):
    origin = make_repo(CODE, "origin")
    origin.git("clone", "-q", ".", tmp_path / "clone")
    origin.commit({"b.py": ""})
    clone = Repo(tmp_path / "clone")
    clone.git("fetch", "-q")
    clone.write({"new.py": ""})

    found = scan(Checkouts.find(tmp_path)).repos

    assert [(each.repo, each.branch, each.dirty, each.upstream) for each in found] == [
        ("clone", "main", 1, ("origin/main", 0, 1)),
        ("origin", "main", 0, None),
    ]


def test_repos_indexed_side_by_side_report_their_work(tmp_path, make_repo):
    for number in range(6):
        make_repo({"a.py": f"def a{number}(): ...\n"}, f"repo{number}")
    index = Index(tmp_path)

    assert [repo.parsed for repo in index.index(jobs=2).repos] == [1] * 6
    assert [repo.parsed for repo in index.index(jobs=2).repos] == [0] * 6


def test_impact_keeps_apart_the_tables_that_several_repos_define(tmp_path, make_repo):
    for name in ("api", "billing"):
        make_repo({"schema.sql": "CREATE TABLE jobs (id int);\n", "list.sql": "SELECT id FROM jobs;\n"}, name)
    make_repo({"report.sql": "SELECT id FROM jobs;\n"}, "reports")

    answer = Index(tmp_path).impact("api/schema.sql")

    assert [each.id for each in answer.results] == ["table:jobs", "file:api/list.sql"]
    assert "ambiguous: reports/report.sql:1" in answer.warnings[0]
