"""Node ids. Those that hold a path are relative to their repo in a snapshot, and to the root in an answer."""

SYMBOL_KINDS = ("function", "type", "value", "section")
PATH_KINDS = ("file", *SYMBOL_KINDS)
SHARED_KINDS = ("table", "collection", "endpoint", "env", "package", "module")  # No file or repo owns these.


def file_id(path: str) -> str:
    return f"file:{path}"


def symbol_id(kind: str, path: str, name: str) -> str:
    return f"{kind}:{path}#{name}"


def kind_of(node_id: str) -> str:
    return node_id.partition(":")[0]
