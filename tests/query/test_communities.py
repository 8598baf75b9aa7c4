import pytest

from snapindex import Index, SnapindexError
from snapindex.views.text import render


def team(folder, topic, size=5):
    """Files that all call each other."""
    return {
        f"{folder}/{topic}_{own}.py": "".join(
            f"from {folder}.{topic}_{other} import {topic}_step_{other}\n" for other in range(size) if other != own
        )
        + f"def {topic}_step_{own}(): ...\n"
        for own in range(size)
    }


@pytest.fixture
def town(make_repo):
    files = team("billing", "invoice") | team("post", "letter", 4) | {"alone.py": "def alone(): ...\n"}
    files["billing/invoice_0.py"] += "import post.letter_0\n"
    return make_repo(files | {"tests/test_all.py": "import billing.invoice_1, post.letter_1\n"})


def test_files_that_use_each_other_are_one_community_named_from_its_contents(town):
    billing, post = Index(town.path).communities().results

    assert billing.files == sorted(team("billing", "invoice"))
    assert post.files == sorted(team("post", "letter", 4))
    assert billing.name.startswith("billing: invoice") and post.name.startswith("post: letter")


def test_a_search_finds_a_community_by_the_words_of_its_names(town):
    index = Index(town.path)

    assert [each.id for each in index.communities(search="Letters").results] == ["community:2"]
    assert "No community matches 'zebra'" in render(index.communities(search="zebra"))
    with pytest.raises(SnapindexError, match="needs a word"):
        index.communities(search="?")


def test_each_level_divides_the_one_above(make_repo):
    # Beside a far larger cluster, two teams with a few ties count as one.
    files = team("core", "engine", 30) | team("shop", "cart") | team("shop", "stock")
    for number in range(5):
        files[f"shop/cart_{number}.py"] += f"import shop.stock_{number}\n"
    index = Index(make_repo(files).path)

    shop = index.communities().results[1]
    finer = index.communities(level=1).results

    assert shop.size == 10
    assert [each.files for each in finer if each.parent == shop.id] == [
        sorted(team("shop", "cart")),
        sorted(team("shop", "stock")),
    ]
    assert sorted(path for each in finer for path in each.files) == sorted(files)
    assert "finest level is 1" in index.communities(level=7).warnings[0]


def test_communities_do_not_depend_on_hashing_or_on_the_store(town, tmp_path):
    one, other = (
        town.ask("communities", PYTHONHASHSEED=seed, SNAPINDEX_STORE=str(tmp_path / seed)) for seed in ("1", "2")
    )

    assert one["results"] and one == other


def test_a_repo_without_code_has_none(make_repo):
    assert Index(make_repo({"notes.txt": "hello\n"}).path).communities().results == []
