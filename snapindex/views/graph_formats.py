"""The whole graph as a document that other tools read."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import orjson

from snapindex.query.whole_graph import WholeGraph

_GRAPHML_KEYS = {
    "node": {"kind": "string", "name": "string", "path": "string", "line": "int", "end_line": "int"},
    "edge": {"kind": "string", "confidence": "string", "path": "string", "lines": "string", "type_only": "boolean"},
}
_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_WHITESPACE = {ord(each): f"&#{ord(each)};" for each in "\t\n\r"}  # A parser would make spaces of these.


def document(graph: WholeGraph, form: str) -> bytes:
    """`form` is "json", "graphml" or "d3"."""
    data = graph.to_json()
    if form == "graphml":
        text = "\n".join(_graphml_lines(data))
        return re.sub(_NOT_IN_XML, lambda match: ascii(match[0])[1:-1], text).encode()
    if form == "d3":
        # Two nodes may be joined by edges of several kinds, which networkx keeps only in a multigraph.
        data = {"directed": True, "multigraph": True, "graph": {}, "nodes": data["nodes"], "links": data["edges"]}
    return orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE)


def _graphml_lines(data: dict[str, Any]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in _GRAPHML_KEYS.items():
        for name, form in keys.items():
            yield f'  <key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{form}"/>'
    yield '  <graph edgedefault="directed">'
    for node in data["nodes"]:
        yield f'    <node id="{_xml(node["id"])}">{_fields("node", node)}</node>'
    for edge in data["edges"]:
        ends = f'source="{_xml(edge["source"])}" target="{_xml(edge["target"])}"'
        yield f"    <edge {ends}>{_fields('edge', edge)}</edge>"
    yield "  </graph>\n</graphml>\n"


def _fields(owner: str, row: dict[str, Any]) -> str:
    names = (name for name in _GRAPHML_KEYS[owner] if row.get(name))
    return "".join(f'<data key="{owner}_{name}">{_xml(row[name])}</data>' for name in names)


def _xml(value: Any) -> str:
    if isinstance(value, str):
        return escape(value) if value.isprintable() else escape(value).translate(_WHITESPACE)
    return str(value).lower() if isinstance(value, int) else ",".join(map(str, value))
