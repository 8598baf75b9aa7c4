"""The types that JSDoc comments give to the parameters, results and variables of JavaScript."""

import re

from tree_sitter import Node

from snapindex.languages.javascript.annotations import PRIMITIVES, Annotations
from snapindex.languages.walk.walker import line_of, text
from snapindex.model import operators as op

_TAG = re.compile(r"@(param|returns?|type|typedef)\s*\{([^{}\n]{1,200})\}\s*\[?([\w$.]*)")
_IMPORT = re.compile(r"""@import\s*\{([^}]*)\}\s*from\s*["']([^"']+)["']""")
_TYPE = re.compile(r"""[?!]?(?:import\(["']([^"']+)["']\))?([\w$.]*?)(?:\.?<(.+)>)?((?:\[\])*)=?""")
_LONGEST_COMMENT = 5000


class JsDoc(Annotations):
    def documented(self, start: int) -> dict[str, str]:
        """The types in the comment that ends on or above the line of an offset: by `@tag`, or by parameter."""
        if self.typed:
            return {}
        line_start = self.source.rfind(b"\n", 0, start) + 1
        end = self.source.rfind(b"*/", max(0, line_start - 8), start)
        if end < 0 or self.source[end + 2 : line_start].strip():
            return {}
        opening = self.source.rfind(b"/**", max(0, end - _LONGEST_COMMENT), end)
        if opening < 0 or self.source.find(b"*/", opening, end) >= 0:
            return {}
        tags = _TAG.findall(self.source[opening:end].decode(errors="replace"))
        return {name if tag == "param" else f"@{tag.removesuffix('s')}": spelled for tag, spelled, name in tags}

    def documented_value(self, spelled: str | None) -> int:
        """A value of a type that a comment spells; unknown where that is more than names, arguments and unions."""
        return self.instance(self._documented_type(spelled, 0)) if spelled else 0

    def _documented_type(self, spelled: str, line: int) -> int:
        if "|" in spelled and "<" not in spelled.partition("|")[0]:
            return self.either(self._documented_type(each, line) for each in spelled.split("|", 1))
        found = _TYPE.fullmatch(spelled.strip())
        if found is None or not (found[1] or found[2]):
            return 0
        specifier, names, arguments, brackets = found.groups()
        if names in ("null", "undefined", "void"):
            return self.expr(op.NULL)
        expr = self._documented_name(specifier, names.strip(".").split("."), line)
        if expr and arguments:
            expr = self.expr(op.INDEX, expr, tuple(self._documented_type(each, line) for each in arguments.split(",")))
        for _ in range(len(brackets) // 2):
            expr = self.expr(op.INDEX, self.expr(op.BUILTIN, "Array"), (expr,))
        return expr

    def _documented_name(self, specifier: str | None, names: list[str], line: int) -> int:
        if specifier:
            module = (
                self.imported(specifier, line, role=op.IMPORTS_TYPE) if line else self.expr(op.MODULE, specifier, "")
            )
            expr, names = module, names if names[0] else ["default"]
        elif names[0] in ("any", "unknown", "object", "Object", "Function", "function", "this"):
            return 0
        else:
            head, *names = names
            expr = self.lookup(PRIMITIVES.get(head, head))
        for name in names:
            expr = self.expr(op.MEMBER, expr, name)
        return expr

    def visit_comment(self, node: Node) -> int:
        """Bind the names that `@typedef` and `@import` bring in."""
        if self.typed or self.scope.parent is not None or b"import" not in (node.text or b""):
            return 0
        for tag, spelled, name in _TAG.findall(text(node)):
            if tag == "typedef" and name and spelled.startswith("import("):
                self.code.names.setdefault(name, self._documented_type(spelled, line_of(node)))
        for listed, specifier in _IMPORT.findall(text(node)):
            module = self.imported(specifier, line_of(node), role=op.IMPORTS_TYPE)
            for words in filter(None, (each.replace("*", "").split() for each in listed.split(","))):
                self.code.names.setdefault(words[-1], self.expr(op.MEMBER, module, words[0]))
        return 0
