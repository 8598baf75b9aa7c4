"""What is a test, by each language's conventions."""

import re
from functools import cache

_FOLDERS = r"(^|/)(tests?|specs?|__tests__|__mocks__|testdata|e2e|androidTest|\w*Tests|[\w.]+\.Tests?)/"
_NAMES = (
    r"(^|/)(test[_-][^/]*(?<!\.go)|conftest\.py|tests?\.(py|rs))$"
    r"|([._-](test|spec)|_tests|_unittest|\.test-d|\.cy|\.tftest)\.\w+$"
    r"|(\w(Tests?|Spec|Suite)|[a-z0-9]IT)\.(java|kt|scala|cs|swift|php|mm?|cc|cpp)$"
)


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(f"{_FOLDERS}|{_NAMES}")


def is_test(path: str) -> bool:
    """Whether the file is a test, or there to serve tests."""
    return _pattern().search(path) is not None


def is_test_attribute(line: str) -> bool:
    """Rust keeps its tests among the code, under `#[test]`, `#[tokio::test]` and their kin."""
    name = line.partition("#[")[2].partition("]")[0].partition("(")[0]
    return name.endswith(("test", "test_case", "test_matrix", "quickcheck"))
