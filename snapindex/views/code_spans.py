"""Text from a repo, set in Markdown so that it stays text."""

import re

from snapindex.views.text.rows import harmless


def code_span(text: str) -> str:
    """In a span nothing is markup or a mention. Its fence outruns any backticks in the text."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    gap = " " if "`" in text or not text else ""
    return f"{fence}{gap}{harmless(text)}{gap}{fence}"
