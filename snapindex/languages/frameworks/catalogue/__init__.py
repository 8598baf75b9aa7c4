"""The frameworks of each language: a module with `FRAMEWORKS`, loaded when a file in that language is read."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from snapindex.languages.frameworks.records import Environment, Framework

_MODULES = {
    **{name: name for name in ("python", "go", "rust", "csharp", "php", "ruby")},
    **dict.fromkeys(("typescript", "tsx"), "javascript"),
    **dict.fromkeys(("java", "kotlin", "scala"), "jvm"),
}

# Of these languages, only the reading of environment variables is known.
_ENVIRONMENTS = {
    **dict.fromkeys(("c", "cpp", "objc"), Environment(marks=("getenv",), functions="getenv secure_getenv")),
    "swift": Environment(marks=("getenv", ".environment"), functions="getenv", mappings="processInfo.environment"),
    "dart": Environment(
        marks=("nvironment",),
        functions="String.fromEnvironment int.fromEnvironment bool.fromEnvironment",
        mappings="Platform.environment",
    ),
    "elixir": Environment(marks=("_env",), functions="System.get_env System.fetch_env System.fetch_env!"),
    "lua": Environment(marks=("getenv",), functions="os.getenv"),
    "r": Environment(marks=("getenv",), calls="Sys.getenv", functions="Sys.getenv"),
    "bash": Environment(reader="data.shell", marks=("$",)),
}


@cache
def frameworks_of(grammar: str) -> Sequence[Framework]:
    if grammar in _MODULES:
        frameworks: Sequence[Framework] = import_module(f"{__name__}.{_MODULES[grammar]}").FRAMEWORKS
        return frameworks
    return [_ENVIRONMENTS[grammar]] if grammar in _ENVIRONMENTS else ()
