"""Which files a test runner takes, and which files no test could notice."""

import posixpath
import re
from functools import lru_cache

from snapindex.languages.tests import is_test
from snapindex.query.language_groups import is_code, same_family

_MOST_PATHS = 1 << 15  # That are remembered: a walk asks about the file of every edge.
_RUNNABLE = {
    "python": r"(^|/)(test[^/]*|[^/]*_tests?)\.py$",
    "go": r"_test\.go$",
    "ruby": r"(_spec|_test|(^|/)test_[^/]*)\.rb$",
    "elixir": r"_test\.exs$",
    "dart": r"_test\.dart$",
}
_NAMED_AS_TEST = r"[._-](test|spec|test-d|cy)\.\w+$"
_SUPPORT = r"(?i)(^|/)_*(fixtures?|helpers?|mocks?|support|testdata|utils?|setup|[\w.-]*config)_*[/.]"
_PROSE = (
    r"(?i)\.(md|markdown|mdx|rst|adoc|pdf)$"
    r"|^docs?/.*\.(png|jpe?g|gif|svg|webp|ico|txt|html|css)$"
    r"|(^|/)(licen[cs]e|copying|notice|authors|changes|changelog|readme|contributors|codeowners)(\.txt)?$"
    r"|(^|/)\.(gitignore|editorconfig|mailmap|snapindex\.json|snapindexignore)$|^\.snapindex/"
)
_SET_UP = (
    r"(?i)(^|/)([\w.-]+\.(config|setup)\.[cm]?[jt]s|setuptests\.\w+|setup\.py|build\.rs"
    r"|(spec|test|rails)_helper\.\w+)$"
)


@lru_cache(_MOST_PATHS)
def is_runnable(path: str, language: str) -> bool:
    """A test file, and not one that only serves tests. `path` is within its repo."""
    if not (is_test(path) and is_code(language)):
        return False
    if language in _RUNNABLE:
        return bool(re.search(_RUNNABLE[language], path))
    if same_family(language, "javascript"):
        return bool(re.search(_NAMED_AS_TEST, path)) or not re.search(_SUPPORT, path)
    return True


@lru_cache(_MOST_PATHS)
def is_prose(path: str) -> bool:
    """Written for people: only a program that names it could notice a change."""
    return bool(re.search(_PROSE, path)) and not is_test(path)


@lru_cache(_MOST_PATHS)
def is_set_up(path: str) -> bool:
    """Code that a runner or a build loads by its name, for all the tests."""
    return bool(re.search(_SET_UP, path))


def is_conftest(path: str) -> bool:
    return posixpath.basename(path) == "conftest.py"
