"""go.mod and go.work.

Data: `module`; `require` (module paths); `replace` (a module path to a folder, which starts with `.` or `/`, or to
another module path); `use` (the folders of a workspace).
"""

from collections.abc import Iterator

from snapindex.languages.manifests.manifest import RUNTIME, Dependency, Manifest, manifest_facts
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    module, module_line = "", 1
    dependencies: list[Dependency] = []
    replaced: dict[str, str] = {}
    used: list[str] = []
    for verb, words, comment, line in _directives(source.decode()):
        if verb == "module":
            module, module_line = words[0], line
        elif verb == "require" and len(words) == 2:
            group = "indirect" if comment.strip().startswith("indirect") else RUNTIME
            dependencies.append(Dependency(words[0], words[1], group, line))
        elif verb == "replace" and "=>" in words[1:-1]:
            replaced[words[0]] = words[words.index("=>", 1) + 1]
        elif verb == "use":
            used.append(words[0])
    data = {"module": module, "require": [each.name for each in dependencies], "replace": replaced, "use": used}
    facts = manifest_facts(language, Manifest("go", module, "", module_line, dependencies, data))
    if not module and not used:
        facts.problem = "the manifest has no `module` or `use` line"
    return facts


def _directives(text: str) -> Iterator[tuple[str, list[str], str, int]]:
    """Each directive's verb, words, comment and line; those in a block take the block's verb."""
    block: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        code, _, comment = line.partition("//")
        words = [word.strip('"`') for word in code.replace("(", " ( ").replace("=>", " => ").split()]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words == [")"]:
            block = []
        elif len(words := block + words) > 1:
            yield words[0], words[1:], comment, number
