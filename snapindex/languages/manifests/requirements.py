"""Python requirements, and the files that list one to a line.

Data: `folders` (the projects that are required by their paths, as in `-e ../shared`).
"""

import re
from collections.abc import Iterator

from snapindex.languages.manifests.manifest import RUNTIME, Dependency, Manifest, manifest_facts
from snapindex.model.facts import Facts

SETUP_GROUPS = {"install_requires": RUNTIME, "setup_requires": "build", "tests_require": "test"}

_REQUIREMENT = re.compile(
    r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^]]*\]\s*+)?(?:@\s*(\S+)\s*|\(?\s*+([<>=!~][^;)]*)\)?\s*)?(?:;.*)?", re.DOTALL
)
_ARCHIVES = (".whl", ".zip", ".tar.gz", ".txt")
_EGG = re.compile(r"[#&]egg=([\w.-]+)")
_FOLDER = re.compile(r"\s*(?:(?:-e|--editable)[\s=]*)?(?:file:)?(\.\./[^\s#;\[]+)")
_COMMENT_OR_OPTION = re.compile(r"(?:^|\s)(?:#|--|\\$)")


def extract(source: bytes, language: str) -> Facts:
    lines = source.decode().split("\n")
    folders = [found[1] for line in lines if (found := _FOLDER.match(line))]
    # The group follows from the file's name, which only linking knows.
    return manifest_facts(language, Manifest("pypi", dependencies=_listed(lines), data={"folders": folders}))


def normalised(name: str) -> str:
    """The one spelling under which the package index knows a name."""
    return re.sub(r"[-_.]+", "-", name.strip()).lower()


def required(requirement: str, group: str, line: int) -> Iterator[Dependency]:
    """The dependency that a requirement states, if it is one."""
    found = _REQUIREMENT.fullmatch(requirement.strip())
    if found and not found[1].endswith(_ARCHIVES):
        yield Dependency(normalised(found[1]), found[2] or "".join((found[3] or "").split()), group, line)


def _listed(lines: list[str]) -> Iterator[Dependency]:
    for number, line in enumerate(lines, 1):
        if not line.lstrip().startswith("#") and (egg := _EGG.search(line)):
            yield Dependency(normalised(egg[1]), "", RUNTIME, number)
        else:
            yield from required(_COMMENT_OR_OPTION.split(line.rstrip())[0], RUNTIME, number)
