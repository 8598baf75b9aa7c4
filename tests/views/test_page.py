"""The page, driven in headless Chromium. Every check waits for its condition."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from snapindex import Index, SnapindexError
from snapindex.views.page import write_page
from tests.helpers import SHOP, Repo

DEADLINE = 180_000  # Milliseconds.
MARKUP = "</script><img src=x onerror=document.title=1>"
FILES = SHOP | {
    "shop/odd <b>.py": f'def odd():\n    """{MARKUP}"""\n',
    "shop/many.py": "".join(f"def step_{number}(): ...\n" for number in range(300)),
}

expect.set_options(timeout=DEADLINE)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # As root, Chromium starts only without its sandbox.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"], chromium_sandbox=not is_root, timeout=DEADLINE
        )


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("page") / "store")
    repo.commit(FILES)
    return (repo.path / repo.ask("visualize")["path"]).as_uri()


@pytest.fixture
def page(browser, address):
    """It is offline, and must neither fail nor ask for anything."""
    page = browser.new_page(offline=True)
    page.set_default_timeout(DEADLINE)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    page.goto(address)
    expect(page.locator("h1")).to_have_text("store")
    yield page
    page.close()
    assert faults == []


def drawn(page, selector="node"):
    return set(page.evaluate("(selector) => picture.nodes(selector).map((node) => items[node.id()].name)", selector))


def find(page, name):
    page.fill("#search", name)
    page.press("#search", "Enter")
    expect(page.locator("h1")).to_have_text(name)


def test_folders_open_to_files_and_symbols_and_back(page):
    assert drawn(page) == {"shop"}

    # A real double click would depend on the time between its halves.
    for name in ("shop", "cart.py"):
        page.evaluate("(name) => void picture.filter((each) => items[each.id()]?.name === name).emit('dbltap')", name)

    expect(page.locator("#trail button")).to_have_text(["store", "shop", "cart.py"])
    assert drawn(page, "node") - drawn(page, ".outside") == {"checkout"}
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_have_text("shop")


def test_communities_are_another_way_in(page):
    page.get_by_role("button", name="Communities").click()

    expect(page.get_by_label("Contains")).to_contain_text("Other files")
    assert any(name.startswith("shop: ") for name in drawn(page))


def test_a_found_symbol_shows_its_signature_callers_and_impact(page):
    find(page, "total")

    expect(page.locator("pre")).to_contain_text("total(items)")
    expect(page.get_by_label("Callers")).to_contain_text("shop/cart.py:5")

    page.get_by_role("button", name="Show impact").click()

    expect(page.locator("#impact")).to_have_text("2 dependents in 2 files, with 1 test file.")
    assert drawn(page, "node.affected") == {"cart.py"}


def test_filters_hide_and_show_kinds(page):
    page.locator("#filters").get_by_text("tests").click()
    expect(page.locator("#filters [aria-pressed=true]", has_text="tests")).to_be_visible()
    assert drawn(page) == {"shop", "tests"}

    find(page, "checkout")
    page.locator("#filters").get_by_text("function").click()

    expect(page.locator("#filters [aria-pressed=false]", has_text="function")).to_be_visible()
    assert "checkout" not in drawn(page)


def test_a_crowded_file_is_drawn_in_part_and_always_with_what_was_found(page):
    find(page, "step_299")

    expect(page.locator("#status")).to_contain_text("36 of 300 drawn")
    assert drawn(page, ".chosen") == {"step_299"}


def test_text_from_the_repo_stays_text(page):
    find(page, "odd")

    expect(page.locator("#panel")).to_contain_text(MARKUP)
    expect(page.locator("#trail")).to_contain_text("odd <b>.py")
    expect(page.locator("img, b")).to_have_count(0)


def test_a_workspace_opens_on_its_repos(browser, make_repo, tmp_path):
    make_repo({"src/a.py": "def a(): ...\n"}, "api")
    make_repo({"b.py": "def b(): ...\n"}, "web")
    page = browser.new_page()

    page.goto((tmp_path / Index(tmp_path).ask(write_page).path).as_uri(), timeout=DEADLINE)

    expect(page.locator("#panel")).to_contain_text("2 repos")
    assert drawn(page) == {"api", "web"}


def test_the_page_leaves_the_repo_clean_and_is_not_written_through_a_link(shop, tmp_path):
    index = Index(shop.path)
    written = shop.path / index.ask(write_page).path
    assert shop.git("status", "--porcelain") == ""
    assert str(tmp_path) not in written.read_text(encoding="utf-8")

    written.unlink()
    written.symlink_to(tmp_path / "precious")

    with pytest.raises(SnapindexError, match="symlink"):
        index.ask(write_page)
