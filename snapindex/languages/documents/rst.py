"""The headings of reStructuredText, its links, and what Sphinx's roles and directives name."""

import re
from collections.abc import Iterator

from snapindex.languages.documents.sections import LABEL, PAGE, PYTHON, Heading, Mention, linked, prose_facts, quoted
from snapindex.model.facts import Facts

_RULE = re.compile(r"\n([!-/:-@\[-`{-~])\1++[ \t]*$", re.M)
_SHORTEST_LOOSE_RULE = 4  # From this length on, a rule that is shorter than its title still makes a heading.
_LABEL = re.compile(r"\.\. _([^:`\n]+):[ \t]*$", re.M)
_ROLE_NAME = re.compile(r":[\w:]{1,30}:(?=`)")
_INLINE = re.compile(r"``([^`\n]+)``|`([^`]{1,300})`(_?)")
_DIRECTIVE = re.compile(r"\.\. +(?:py:)?([\w-]+)::[ \t]*(\S*)")
_TREE_ENTRIES = re.compile(r"[^\n]*((?:\n[ \t][^\n]*|\n(?=\n|[ \t]))*+)")
_PYTHON_ROLES = ("func", "class", "meth", "attr", "obj", "data", "exc", "mod", "const", "deco", "any")
_AUTODOC = ("module", "class", "function", "method", "attribute", "data", "exception", "decorator", "property")
_FILE_DIRECTIVES = ("include", "literalinclude")


def extract(source: bytes, language: str) -> Facts:
    text = source.decode()
    headings = list(_headings(text))
    facts = prose_facts(source, text, headings, _mentions(text))
    if labels := sorted({label.lower() for label in _LABEL.findall(text)}):
        facts.code.data["labels"] = labels
    return facts


def _headings(text: str) -> Iterator[Heading]:
    """A level is known by its style of rule, in the order of first use."""
    levels: dict[tuple[str, bool], int] = {}
    taken = 0  # Where the last heading ends.
    for rule in _RULE.finditer(text):
        start = text.rfind("\n", 0, rule.start()) + 1
        title, line = text[start : rule.start()].rstrip(), rule[0].strip()
        overlined = start - len(line) > taken and text.endswith(f"{line}\n", 0, start)
        is_blank_or_rule = len(set(title)) < 2 and not title.isalnum()
        if start < taken or is_blank_or_rule or title.startswith(".. "):
            continue
        if (title[0].isspace() and not overlined) or len(line) < min(len(title), _SHORTEST_LOOSE_RULE):
            continue
        above = text[max(taken, start - 500) : start].removesuffix(f"{line}\n").split("\n")
        labels = []
        while above and (not above[-1].strip() or (label := _LABEL.match(above[-1]))):
            if above.pop().strip() and label:
                labels.append(label[1])
        taken = rule.end()
        name = " ".join(_ROLE_NAME.sub("", title).replace("`", "").split())
        yield Heading(start, levels.setdefault((rule[1], overlined), len(levels) + 1), name, labels)


def _mentions(text: str) -> Iterator[Mention]:
    module = ""
    for found in sorted([*_DIRECTIVE.finditer(text), *_INLINE.finditer(text)], key=re.Match.start):
        if found.re is _INLINE:
            yield from _inline(text, found, module)
            continue
        directive, argument = found.groups()
        if directive in ("module", "currentmodule", "automodule"):
            module = "" if argument == "None" else argument
            if directive != "currentmodule":
                yield from _python(found.start(), argument, "")
        elif directive.startswith("auto") and directive[4:] in _AUTODOC:
            yield from _python(found.start(), argument.replace("::", "."), module)
        elif directive in _FILE_DIRECTIVES:
            yield from linked(found.start(), argument)
        elif directive == "toctree" and (entries := _TREE_ENTRIES.match(text, found.end())):
            for entry in re.finditer(r"^[ \t]+([^:\s].*)", entries[1], re.M):
                yield Mention(entries.start(1) + entry.start(), PAGE, _target(entry[1]))


def _inline(text: str, found: re.Match[str], module: str) -> Iterator[Mention]:
    offset = found.start()
    if found[1]:
        yield from quoted(offset, found[1])
        return
    role = text[max(0, offset - 12) : offset - 1].rpartition(":")[2] if text[offset - 1 : offset] == ":" else ""
    target = _target(found[2])
    if role in _PYTHON_ROLES:
        yield from _python(offset, target, module)
    elif role == "doc":
        yield Mention(offset, PAGE, target)
    elif role == "ref":
        yield Mention(offset, LABEL, target.lower())
    elif role == "file":
        yield from quoted(offset, target)
    elif role == "download" or (found[3] and found[2].endswith(">")):
        yield from linked(offset, target)


def _target(written: str) -> str:
    """The target of `A title <target>`, or of a bare one."""
    written = written.strip()
    return written[:-1].rpartition("<")[2] if written.endswith(">") else written


def _python(offset: int, written: str, module: str) -> Iterator[Mention]:
    """Sphinx looks a name up in the current module and from the top."""
    name = written.partition("(")[0].lstrip("~.")
    if not name.replace(".", "_").isidentifier():
        return
    if module and name.partition(".")[0] != module.partition(".")[0]:
        yield Mention(offset, PYTHON, f"{module}.{name}")
        if "." not in name:
            return
    if not written.lstrip("~").startswith("."):
        yield Mention(offset, PYTHON, name)
