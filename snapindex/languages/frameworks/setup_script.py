"""What a `setup.py` publishes and depends on, as far as its call spells that out."""

from collections.abc import Iterator

from snapindex.languages.frameworks.records import Framework
from snapindex.languages.frameworks.source import Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.manifests.requirements import SETUP_GROUPS, normalised, required
from snapindex.languages.manifests.rules import note_dependencies


def read(source: Source, framework: Framework) -> None:
    for call, line, _ in source.calls(framework.watched()):
        if not call.callee.comes_from("setuptools distutils skbuild"):
            continue
        if name := normalised(call.option("name").literal):
            source.note("publishes", (f"package:pypi:{name}", call.option("version").literal, line))
        listed = ((item.literal, group) for group, given in _lists(call) for item in _items(given))
        found = (each for requirement, group in listed for each in required(requirement, group, line))
        note_dependencies(source.file, "pypi", [each for each in found if each.name != name])


def _lists(call: Term) -> Iterator[tuple[str, Term]]:
    yield from ((group, call.option(option)) for option, group in SETUP_GROUPS.items())
    yield from call.option("extras_require").pairs()


def _items(given: Term) -> list[Term]:
    return [item for origin in given.origins() for item in origin.items()]
