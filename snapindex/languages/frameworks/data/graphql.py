"""The GraphQL types that JavaScript defines in templates."""

import re

from tree_sitter import Node

from snapindex.languages.schemas import graphql
from snapindex.model.facts import IMPLICIT, Symbol

_SUBSTITUTION = re.compile(rb"\$\{[^{}\n]*\}")


def types_in(template: Node) -> list[Symbol]:
    """With the lines that they have in the file. The server uses them, so they are never unused."""
    text = _SUBSTITUTION.sub(b"", (template.text or b"")[1:-1])
    symbols = graphql.extract(b"\n" * template.start_point[0] + text, "graphql").symbols
    return [each._replace(flags=IMPLICIT) for each in symbols if each.kind == "type" and each.form != "extension"]
