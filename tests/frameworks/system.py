"""What a repo's graph says of its endpoints and its data, in short lines."""

from snapindex import Index


def edges(folder):
    return Index(folder.path).export().edges


def short(node_id):
    return node_id.rpartition("#")[2].removeprefix("file:").removeprefix("endpoint:")


def routes(folder):
    """Every endpoint, as `VERB /path -> handler`, or alone where it has no handler."""
    found = edges(folder)
    handled = {(edge.source, short(edge.target)) for edge in found if edge.kind == "handles"}
    bare = {edge.target for edge in found if edge.target.startswith("endpoint:")} - {source for source, _ in handled}
    return {f"{short(endpoint)} -> {handler}" for endpoint, handler in handled} | set(map(short, bare))


def requests(folder):
    return {f"{short(edge.source)} -> {short(edge.target)}" for edge in edges(folder) if edge.kind == "requests"}


def data(folder):
    """Every edge to a table, collection or variable. One from a file is left out where a function has it too."""
    found = [edge for edge in edges(folder) if edge.target.startswith(("table:", "collection:", "env:"))]
    inner = {(edge.path, edge.kind, edge.target) for edge in found if edge.source.startswith("function:")}
    return {
        f"{short(edge.source)} {edge.kind} {edge.target}"
        for edge in found
        if edge.source.startswith("function:") or (edge.path, edge.kind, edge.target) not in inner
    }
