"""GraphQL's types, named operations and fragments. Data: `types` and `fragments`, the names that it defines."""

from collections.abc import Iterator

from tree_sitter import Node, Query, QueryCursor

from snapindex.languages import grammars
from snapindex.languages.documents.outline import outline_facts, part
from snapindex.model.facts import DOC_LIMIT, Facts, Symbol

_TYPE_FORMS = ("object", "interface", "union", "enum", "scalar", "input_object")
_KINDS = {
    **{f"{form}_type_{role}": "type" for form in _TYPE_FORMS for role in ("definition", "extension")},
    "operation_definition": "function",
    "fragment_definition": "value",
}
_SCALARS = ("Int", "Float", "String", "Boolean", "ID")
_USES = Query(grammars.language("graphql"), "[(named_type) (fragment_spread)] @use")


def extract(source: bytes, language: str) -> Facts:
    symbols: list[Symbol] = []
    rows: dict[str, list[list[str | int]]] = {}
    for node in _definitions(grammars.parse("graphql", source).root_node):
        owner = -1
        if symbol := _symbol(node):
            owner = len(symbols)
            symbols.append(symbol)
            if symbol.form == "extension":
                rows.setdefault("types", []).append(["extends", symbol.name, owner, symbol.line])
        for use in sorted(QueryCursor(_USES).captures(node).get("use", ()), key=lambda use: use.start_byte):
            name = _text(_child(use, "name") or _child(use, "fragment_name"))
            kind = "implements" if use.parent and use.parent.type == "implements_interfaces" else "references"
            if name not in _SCALARS:
                topic = "types" if use.type == "named_type" else "fragments"
                rows.setdefault(topic, []).append([kind, name, owner, use.start_point.row + 1])
    facts = outline_facts(source, symbols)
    facts.body.notes = rows
    facts.code.data = {
        "types": sorted({symbol.name for symbol in symbols if symbol.kind == "type" and symbol.form != "extension"}),
        "fragments": sorted({symbol.name for symbol in symbols if symbol.kind == "value"}),
    }
    return facts


def _definitions(node: Node) -> Iterator[Node]:
    if node.type in _KINDS or node.type in ("schema_definition", "schema_extension", "directive_definition"):
        yield node
    else:
        for child in node.named_children:
            yield from _definitions(child)


def _symbol(node: Node) -> Symbol | None:
    name = _child(node, "name") or _child(node, "fragment_name")
    if node.type not in _KINDS or name is None or not _text(name):
        return None
    keywords = " ".join(
        _text(child) for child in node.children if child.end_byte <= name.start_byte and child.type != "description"
    )
    form = "extension" if node.type.endswith("extension") else keywords.partition(" ")[0]
    description = _text(_child(node, "description")).strip('"').strip().partition("\n\n")[0]
    return part(_KINDS[node.type], _text(name), name.start_point.row + 1, node.end_point.row + 1, form)._replace(
        start_line=node.start_point.row + 1,
        signature=f"{keywords} {_text(name)} {' '.join(_text(_child(node, 'implements_interfaces')).split())}".strip(),
        doc=" ".join(description.split())[:DOC_LIMIT],
    )


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.children if child.type == kind), None)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
