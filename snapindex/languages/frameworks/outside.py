"""Names from outside the repo, compared part by part whichever separators their language uses."""

import posixpath
import re
from functools import cache

from snapindex.languages.frameworks.records import ANY_MODULE, Words
from snapindex.languages.rules import Context
from snapindex.languages.values import Outside, Value

_SEPARATORS = re.compile(r"[./:\\]+")


def with_dots(name: str) -> str:
    return _SEPARATORS.sub(".", name)


def last_part(name: str) -> str:
    return with_dots(name).rpartition(".")[2]


@cache
def is_within(name: str, modules: Words) -> bool:
    """Whether a name is that of one of these modules, or of something inside one."""
    dotted = with_dots(name).lstrip(".") + "."
    return modules == ANY_MODULE or any(dotted.startswith(with_dots(each) + ".") for each in modules.split())


def lies_in(value: Value, modules: Words) -> bool:
    """Whether a value was reached from one of these modules."""
    return type(value) is Outside and is_within(value.module + value.trail, modules)


def depends_on(context: Context, folder: str, package: str) -> bool:
    """Whether the `package.json` in a folder lists a package."""
    manifest = context.unit(posixpath.join(folder, "package.json"))
    return manifest is not None and package in manifest.code.data.get("dependencies", ())
