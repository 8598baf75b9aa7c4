"""The names that the markup of a Vue or Svelte file uses. It is scanned, not parsed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_EXPRESSIONS = {
    "vue": re.compile(r"""\{\{((?:(?!\{\{).)*?)\}\}|\s(?:v-|[:@#])[\w:.\[\]-]*=(?:"([^"]*)"|'([^']*)')""", re.DOTALL),
    "svelte": re.compile(r"\{((?:[^{}]|\{[^{}]*\})*+)\}|\s(?:use|transition|in|out|animate):([\w$]+)"),
}
_COMPONENT = re.compile(r"<([A-Z][\w$]*(?:\.\w+)*|[a-z]\w*(?:-\w+)+)[\s/>]")
_DIRECTIVE = re.compile(r"\sv-([\w-]+)")
_NAME = re.compile(
    r"""  "[^"\n]*" | '[^'\n]*' | (?<=[{,])\s*+[\w$]++\s*+:  # Strings, and the keys of an object.
        | (?<![\w$.\#@/])(?P<path>[A-Za-z_$][\w$]*(?:\??\.[\w$]+)*)(?P<call>\()?""",
    re.VERBOSE,
)
# Where elements and blocks start and end, and the patterns by which they bind names of their own.
_STRUCTURE = re.compile(
    r"""  (?:<|\{\#)(?P<opens>[A-Za-z][\w.:-]*) | (?:</|\{/)(?P<closes>[\w.:-]+) | (?P<empty>/>)
        | \sv-for="(?P<loop>[^"]{1,200}?)\s(?:in|of)\s
        | \s(?:v-slot|slot-scope|\#)[\w:.-]*="(?P<slot>[^"]*)"
        | (?:(?<=[\w)\]])\s(?:as|then)|\{:then|\{:catch)\s
          (?P<item>\{[^{}]*\}|\[[^][]*\]|[\w$]+(?:,\s*[\w$]+)?)(?=\s*[(},])
        | (?:\slet:|\{@const\s)(?P<local>[\w$]+)""",
    re.VERBOSE,
)
_BOUND = re.compile(r"[A-Za-z_$][\w$]*+(?!\s*:)")


class Use(NamedTuple):
    names: list[str]  # A name, then its members.
    is_call: bool
    line: int


def uses(markup: str, framework: str) -> Iterator[Use]:
    found = [(tag.start(), _component_name(tag[1]), True) for tag in _COMPONENT.finditer(markup)]
    found += [(each.start(1), f"v{_component_name(each[1])}", False) for each in _DIRECTIVE.finditer(markup)]
    for expression in _EXPRESSIONS[framework].finditer(markup):
        for token in _NAME.finditer(markup, *expression.span(expression.lastindex or 0)):
            if token["path"]:
                found.append((token.start(), token["path"].replace("?", ""), bool(token["call"])))
    changes = sorted(_bindings(markup), reverse=True)
    bound, line, counted = Counter[str](), 1, 0
    for offset, path, is_call in sorted(found):
        while changes and changes[-1][0] <= offset:
            _, step, name = changes.pop()
            bound[name] += step
        line, counted = line + markup.count("\n", counted, offset), offset
        if not bound[path.partition(".")[0]]:
            yield Use(path.split("."), is_call, line)


def _bindings(markup: str) -> Iterator[tuple[int, int, str]]:
    """Each offset at which a name that the markup binds comes into scope (1) or leaves it (-1)."""
    unclosed: list[tuple[str, int, list[str]]] = []  # Each element's tag, offset and names.
    tags = Counter[str]()
    for token in _STRUCTURE.finditer(markup):
        if token["opens"]:
            unclosed.append((token["opens"], token.start(), []))
            tags[token["opens"]] += 1
        elif token["closes"] or token["empty"]:
            closed = token["closes"] or (unclosed[-1][0] if unclosed else "")
            remaining = tags[closed] - 1
            while tags[closed] > max(remaining, 0):  # What it holds may have no end tag.
                tag, _, names = unclosed.pop()
                tags[tag] -= 1
                yield from ((token.start(), -1, name) for name in names)
        elif unclosed:
            _, start, names = unclosed[-1]
            for name in _BOUND.findall(token[token.lastgroup or 0]):
                names.append(name)
                yield start, 1, name


def _component_name(tag: str) -> str:
    """`date-picker` is `DatePicker`."""
    return "".join(word[:1].upper() + word[1:] for word in tag.split("-"))
