"""The project as others get it: installed, and read."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import Repo

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def files_below(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_it_installs_from_a_git_url_and_runs_outside_the_checkout(tmp_path, shop):
    copy, target = Repo(tmp_path / "copy"), tmp_path / "installed"
    shutil.copytree(ROOT / "snapindex", copy.path / "snapindex")
    copy.commit(
        {name: (ROOT / name).read_bytes() for name in ("pyproject.toml", "README.md", "docs/LICENSE", ".gitignore")}
    )
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--no-cache-dir"]
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", target, f"git+{copy.path.as_uri()}"], check=True, timeout=600)

    environment = {**os.environ, "PYTHONPATH": str(target)}
    where = [sys.executable, "-c", "import snapindex; print(snapindex.__file__)"]
    assert str(target) in subprocess.check_output(where, cwd=shop.path, env=environment, text=True)
    assert files_below(target / "snapindex") == files_below(ROOT / "snapindex")
    assert shop.ids("callers", "total", PYTHONPATH=str(target)) == {"function:shop/cart.py#checkout"}


def test_a_repo_loads_only_the_languages_that_it_uses():
    program = """
import sys
from snapindex.languages import grammars
from tests.languages.marks import Project
Project({"a.py": "def f(): f()", "README.md": "# A"})
print(grammars.language.cache_info().currsize, *{name.split(".")[2] for name in sys.modules if ".languages." in name})
"""
    count, *loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()

    assert count == "1"
    assert {"python", "javascript", "go", "c", "ruby", "swift"} & set(loaded) == {"python"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_in_the_manual_leads_to_a_file(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")

    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
