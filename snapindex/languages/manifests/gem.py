"""A Gemfile or gemspec, as far as it can be read without running it. Data: `require_paths`."""

import re
from collections.abc import Iterator

from snapindex.languages.manifests.manifest import DEVELOPMENT, RUNTIME, Dependency, Manifest, manifest_facts
from snapindex.model.facts import Facts

_NAME = r"""(?:["']|%q[<({])([\w.-]+)["'>)}]"""
_GEM = re.compile(rf"(?:gem|\w+\.add_(?:runtime_|(development_))?dependency)[\s(]+{_NAME}(.*)")
_VERSION = re.compile(r"""["']([<>=~!\s]*\d[\w.]*)["']""")
_FIRST_OPTION = re.compile(r"\b\w+:|:\w+\s*=>|\b(?:if|unless)\b")
_GROUP = re.compile(r"""\bgroups?(?::|\s*=>)?[\s(\[]*(?:[:"']|%[iw][\[(])(\w+)""")
_OPENS_BLOCK = re.compile(r"^(?:if|unless|case|begin|def|while)\b|\bdo\s*(?:\|[^|]*\|)?$")
_COMMENT = re.compile(r"(?:^|\s)#(?!\{)")
_BLOCK_COMMENT = re.compile(r"^=begin\b.*?(?:^=end\b|\Z)", re.MULTILINE | re.DOTALL)
_PUBLISHED = re.compile(rf"(?:^\w+\.name\s*=\s*|Specification\.new[\s(]+){_NAME}")
_OWN_VERSION = re.compile(rf"\w+\.version\s*=\s*{_NAME}")
_REQUIRE_PATHS = re.compile(r"\w+\.require_paths?\s*=\s*(?:%w)?(.*)")


def extract(source: bytes, language: str) -> Facts:
    text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.decode())
    lines = [
        (number, statement.strip())
        for number, line in enumerate(text.split("\n"), 1)
        for statement in _COMMENT.split(line)[0].split(";")
    ]
    name, name_line, version, paths = "", 1, "", ["lib"]
    for number, line in lines:
        if found := _PUBLISHED.search(line):
            name, name_line = found[1], number
        elif found := _OWN_VERSION.match(line):
            version = found[1]
        elif found := _REQUIRE_PATHS.match(line):
            paths = re.findall(r"[\w/.-]+", found[1].replace(".freeze", ""))
    manifest = Manifest("gem", name, version, name_line, _dependencies(lines), {"require_paths": paths})
    return manifest_facts(language, manifest)


def _dependencies(lines: list[tuple[int, str]]) -> Iterator[Dependency]:
    groups = [RUNTIME]  # Of each open block.
    for number, line in lines:
        group = groups[-1]
        if named := _GROUP.search(line):
            group = DEVELOPMENT if named[1] == "development" else named[1]
        if gem := _GEM.match(line):
            versions = _VERSION.findall(_FIRST_OPTION.split(gem[3])[0])
            yield Dependency(gem[2], ", ".join(versions), DEVELOPMENT if gem[1] else group, number)
        elif _OPENS_BLOCK.search(line):
            groups.append(group)
        elif line == "end" and len(groups) > 1:
            groups.pop()
