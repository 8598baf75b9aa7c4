import pytest

from snapindex import Index, SnapindexError


def found(index, pattern, **options):
    return [(match.path, match.line) for match in index.grep(pattern, **options).results]


def test_a_match_names_the_symbol_that_it_stands_in(shop):
    results = Index(shop.path).grep("total").results

    assert ("function:shop/cart.py#checkout", "shop/cart.py", 5, "    return total(items)") in results
    assert ("file:shop/cart.py", "shop/cart.py", 1, "from shop import total") in results


def test_the_working_tree_is_searched_unless_a_commit_is_named(shop):
    shop.write({"new.txt": "sum(items)\n", "shop/mail.py": "sum(items)\n", "shop/prices.py": None})

    assert found(Index(shop.path), "sum(") == [("new.txt", 1), ("shop/mail.py", 1)]
    assert found(Index(shop.path, at="HEAD"), "sum(") == [("shop/prices.py", 3)]


def test_encodings_line_ends_and_size_hide_no_match(make_repo):
    text = "one\ncafé 7\n"
    files = {name: text.encode(name) for name in ("utf-8", "utf-16", "latin-1")}
    files |= {"crlf": text.replace("\n", "\r\n"), "huge.txt": text + "filler line\n" * 200_000}
    index = Index(make_repo({**files, "plain": "one\n", "binary": b"\0\1caf\xc3\xa9 7\n" * 99}).path)

    assert found(index, r"^CAF\w [[:digit:]]$", regex=True, ignore_case=True) == [(name, 2) for name in sorted(files)]


def test_no_value_of_an_env_file_is_matched_or_shown(make_repo):
    index = Index(make_repo({".env": "TOKEN=hunter2\n"}).path)

    assert found(index, "hunter2") == []
    assert [match.text for match in index.grep("TOKEN").results] == ["TOKEN="]


def test_a_bad_expression_is_explained(shop):
    with pytest.raises(SnapindexError, match="leave out --regex"):
        Index(shop.path).grep("total(", regex=True)
