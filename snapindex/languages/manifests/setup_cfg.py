"""setup.cfg. Its data is that of pyproject.toml."""

import re
from collections.abc import Iterator

from snapindex.languages.manifests.manifest import Dependency, Manifest, manifest_facts
from snapindex.languages.manifests.pyproject import tidy_roots
from snapindex.languages.manifests.requirements import SETUP_GROUPS, normalised, required
from snapindex.languages.text import Unreadable
from snapindex.model.facts import Facts

# A section and an option, to the option's values, each with its line: `configparser` keeps no lines.
_Options = dict[tuple[str, str], list[tuple[str, int]]]
_OPTION = re.compile(r"([^=:]+)[=:](.*)")


def extract(source: bytes, language: str) -> Facts:
    options = _options(source.decode())
    name, line = (options.get(("metadata", "name")) or [("", 1)])[0]
    version = (options.get(("metadata", "version")) or [("", 1)])[0][0]
    folders = dict(_assignment(value) for value, _ in options.get(("options", "package_dir"), ()))
    roots = [value for value, _ in options.get(("options.packages.find", "where"), ())]
    entries = [values for (section, _), values in options.items() if section == "options.entry_points"]
    data = {
        "roots": tidy_roots([folders.pop(""), *roots] if "" in folders else roots),
        "package_folders": folders,
        "entry_points": sorted({_assignment(value)[1].partition("[")[0] for values in entries for value, _ in values}),
    }
    if version.startswith(("attr:", "file:")):
        version = ""
    return manifest_facts(language, Manifest("pypi", normalised(name), version, line, _dependencies(options), data))


def _options(text: str) -> _Options:
    options: _Options = {}
    section = ""
    values: list[tuple[str, int]] = []
    option_indentation = len(text)
    for number, line in enumerate(text.split("\n"), 1):
        content = line.partition(" #")[0].strip()
        indentation = len(line) - len(line.lstrip())
        if not content or content.startswith(("#", ";")):
            continue
        if indentation > option_indentation:
            values.append((content, number))
        elif content.startswith("[") and content.endswith("]"):
            section, option_indentation = content[1:-1].strip(), len(text)
        elif section and (option := _OPTION.match(content)):
            values = [(option[2].strip(), number)] if option[2].strip() else []
            name = option[1].strip()
            options[section, name.replace("-", "_") if section == "options" else name] = values
            option_indentation = indentation
        else:
            raise Unreadable(f"invalid setup.cfg at line {number}: expected a [section] or an option")
    return options


def _assignment(value: str) -> tuple[str, str]:
    name, _, target = value.replace(" ", "").rpartition("=")
    return name, target


def _dependencies(options: _Options) -> Iterator[Dependency]:
    for (section, option), values in options.items():
        if group := {"options": SETUP_GROUPS.get(option), "options.extras_require": option}.get(section):
            for value, line in values:
                yield from required(value, group, line)
