"""Code inside macros, which the grammar leaves as tokens. Each stretch that is valid Rust is parsed again in place."""

import re
from functools import cached_property
from itertools import pairwise

from tree_sitter import Node, Parser, Range

from snapindex.languages import grammars
from snapindex.languages.rust import tables
from snapindex.languages.rust.expressions import RustExpressions
from snapindex.languages.rust.paths import attributes_of
from snapindex.languages.walk.patterns import Parts
from snapindex.languages.walk.walker import children, line_of, position_of, text
from snapindex.model import code as kinds
from snapindex.model import operators as op
from snapindex.model.facts import EXPORTED

_QUOTING = ("cfg", "parse_quote", "quote", "quote_spanned", "stringify")  # Their tokens are not run.
_MATCHING = ("matches", "assert_matches")
_SEPARATORS = (",", ";", "=>", ":", "=", "if")
_ITEM_WORDS = re.compile(rb"\b(fn|impl|struct|enum|mod|trait|type)\s")
_LONGEST_RETRIED = 20_000  # Bytes. Recovering from errors in more than this is slow.


class RustMacros(RustExpressions):
    _in_template = False  # What a macro's own body declares is declared where it is used.

    def visit_macro_definition(self, node: Node) -> int:
        name, *rules = children(node)
        parts: Parts = {"name": [name], "body": node.children[2:3]}
        is_exported = any("macro_export" in text(each) for each in attributes_of(node))
        symbol, symbol_node = self.symbol("function", "macro", text(name), node, parts, EXPORTED * is_exported)
        index = self.define(kinds.FUNCTION, text(name) + tables.MACRO, symbol_node, kinds.STATIC * is_exported)
        self.bind(text(name) + tables.MACRO, self.expr(op.DEFINED, index))
        saved = self.enter(index), self.owner, self.caller, self._in_template
        self.owner, self.caller, self._in_template = symbol, symbol, True
        results = [self._inside(body) for rule in rules if (body := rule.child_by_field_name("right"))]
        self.settle(index, self.either(each[0] if len(each) == 1 else 0 for each in results))
        self.scope, self.owner, self.caller, self._in_template = saved
        return 0

    def visit_macro_invocation(self, node: Node) -> int:
        head, *_, tokens = children(node)
        name = text(head).rpartition("::")[2]
        callee = self.unused(head) if "::" in text(head) else self.lookup(name + tables.MACRO)
        if name in _MATCHING:
            arguments = self._match_arguments(tokens)
        else:
            arguments = () if name in _QUOTING else self._inside(tokens)
        call = self.call(callee, arguments, line_of(head))
        if name == "vec":
            return self.expr(op.LIST, "Vec", arguments[:1])
        if name == "format":
            return self._formatted(arguments)
        return self.expr(op.JOINED, arguments) if name == "concat" else call

    def _formatted(self, arguments: tuple[int, ...]) -> int:
        """The text of a `format!`, with what its plain holes hold."""
        template = self.code.exprs[arguments[0] if arguments else 0]
        if template[0] != op.STRING:
            return self.expr(op.JOINED, (0,))
        given, pieces = iter(arguments[1:]), []
        for at, piece in enumerate(re.split(r"\{([^{}]*)\}", template[1])):
            name = piece.partition(":")[0]
            pieces.append(self.string(piece) if at % 2 == 0 else self.lookup(name) if name else next(given, 0))
        return self.expr(op.JOINED, tuple(pieces))

    def _match_arguments(self, tree: Node) -> tuple[int, ...]:
        """The second argument is a pattern, whose brackets call nothing. Only its guard is code."""
        tokens = tree.children[1:-1]
        comma = position_of(tokens, ",")
        guard = next((at for at, each in enumerate(tokens) if at > comma and text(each) == "if"), len(tokens))
        outer, subject = self.enter(), self._stretch(tokens[:comma])
        for token, after in pairwise([*tokens[comma:guard], tree]):
            if after.type == "token_tree" and token.type == "identifier":
                self.scope.names.update(dict.fromkeys(re.findall(r"\b[a-z]\w*", text(after)), 0))
        self._pieces(tokens[guard + 1 :])
        self.scope = outer
        return (subject,)

    def _inside(self, tree: Node) -> tuple[int, ...]:
        """Visit what a pair of brackets holds, and return the expressions in it."""
        tokens = [each for each in tree.children[1:-1] if not each.is_extra]
        if not tokens:
            return ()
        if tree.children[0].type == "{" and self.scope.members is not None and (root := self._parse(tokens)):
            return self.values(children(root))  # Items, as if the macro were not around them.
        outer = self.enter()
        values = self._listed(self._parse([tree])) or self._pieces(tokens)
        self.scope = outer
        return values

    def _listed(self, root: Node | None) -> tuple[int, ...]:
        if root is None:
            return ()
        whole = children(children(root)[0])[0]
        return (self.visit(whole),) if whole.type == "block" else self.values(children(whole))

    def _pieces(self, tokens: list[Node]) -> tuple[int, ...]:
        cuts = [-1, *(at for at, each in enumerate(tokens) if each.child_count < 2 and text(each) in _SEPARATORS)]
        return tuple(self._stretch(tokens[start + 1 : end]) for start, end in pairwise([*cuts, len(tokens)]))

    def _stretch(self, tokens: list[Node]) -> int:
        """One expression, else whatever can be made out: brackets are entered, and other calls stay undecided."""
        while tokens and text(tokens[0]) in ("?", "%"):  # Sigils of logging macros.
            tokens = tokens[1:]
        if tokens and (root := self._parse(tokens)):
            statement, *others = children(root)
            return next(iter(self.values(children(statement)[:1] + others)), 0)
        for at, token in enumerate(tokens):
            if token.type in ("token_tree", "token_repetition"):
                name, before = tokens[at - 1], text(tokens[at - 2]) if at > 1 else ""
                if at and name.type == "identifier" and before != "fn" and text(token)[:1] == "(":
                    self.call(self.expr(op.MEMBER, 0, text(name)), (), line_of(name))
                if token.type == "token_tree":
                    self._inside(token)
                else:  # What stands inside `$(` and `)*`.
                    self._pieces(token.children[2:-2])
        return 0

    def _parse(self, tokens: list[Node]) -> Node | None:
        """The statements that tokens make with a semicolon after them, if they are valid."""
        first, last = tokens[0], tokens[-1]
        declares = _ITEM_WORDS.search(self.source, first.start_byte, last.end_byte)
        if (declares and self._in_template) or (not declares and last.end_byte - first.start_byte > _LONGEST_RETRIED):
            return None
        row, size = last.end_point[0] + 1, len(self.source)
        self._parser.included_ranges = [
            Range(first.start_point, last.end_point, first.start_byte, last.end_byte),
            Range((row, 0), (row, 1), size, size + 1),
        ]
        root = self._parser.parse(self._terminated).root_node
        return None if root.has_error or not children(root) else root

    @cached_property
    def _parser(self) -> Parser:
        return Parser(grammars.language(self.grammar))

    @cached_property
    def _terminated(self) -> bytes:
        return self.source + b";"
