import json

import networkx
import pytest

from snapindex import Index
from snapindex.views.graph_formats import document

READERS = {
    "graphml": networkx.parse_graphml,
    "d3": lambda text: networkx.node_link_graph(json.loads(text), edges="links"),
}


@pytest.mark.parametrize("form", READERS)
def test_networkx_loads_every_node_and_edge(shop, form):
    shop.commit({"twice.py": "def f(): ...\nf()\n", "notes.md": '# A & "B" <c> é\n'})
    expected = shop.ask("export")

    loaded = READERS[form](shop.run("export", "--format", form).stdout)

    assert loaded.is_directed()
    assert [{"id": node, **fields} for node, fields in loaded.nodes(data=True)] == expected["nodes"]
    assert sorted(loaded.edges(data="kind")) == [(e["source"], e["target"], e["kind"]) for e in expected["edges"]]


def test_characters_that_xml_cannot_hold_are_spelled_out(shop):
    graph = Index(shop.path).export()
    graph.nodes[0] = graph.nodes[0]._replace(name="bell\x07\ttab")

    loaded = networkx.parse_graphml(document(graph, "graphml"))

    assert loaded.nodes[graph.nodes[0].id]["name"] == "bell\\x07\ttab"
