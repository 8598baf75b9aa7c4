"""Printing: text on a terminal, one JSON object otherwise."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson

from snapindex.model.errors import SnapindexError

if TYPE_CHECKING:
    from snapindex.query.answers import Answer

FORMAT = "snapindex.format"  # In click's `Context.meta`: "json" or "text", where one was forced.


def forced_format() -> str | None:
    forced: str | None = click.get_current_context().meta.get(FORMAT)
    return forced


def print_answer(answer: "Answer") -> None:
    if _wants_text(forced_format()):
        from snapindex.views.text import render

        click.echo(render(answer, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    else:
        print_json(answer.to_json())


def print_json(data: object) -> None:
    try:
        encoded = orjson.dumps(data)
    except orjson.JSONEncodeError:
        # An argument that is not UTF-8 comes back in messages.
        import json

        encoded = json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace").replace(b"\\udc", b"\\\\x")
    _write(encoded + b"\n")


def print_document(content: str | bytes, output: Path | None = None, warnings: Sequence[str] = ()) -> None:
    """Print a document, or write it to `output` and say so."""
    encoded = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if output and str(output) != "-":
        from snapindex.query.answers import Answer

        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(encoded)
        print_answer(Answer(message=f"Wrote {output}.", warnings=list(warnings)))
        return
    _write(encoded)
    for warning in warnings:
        print_note(f"warning: {warning}")


def print_note(text: str) -> None:
    """Print on stderr."""
    from snapindex.views.text.rows import harmless

    click.echo("\n".join(map(harmless, text.split("\n"))), err=True)


def print_failure(error: SnapindexError, arguments: Sequence[str]) -> None:
    forced = [argument[2:] for argument in arguments if argument in ("--json", "--text")]
    if _wants_text(forced[-1] if forced else None):
        print_note(f"error: {error.message}")
    else:
        print_json({"error": error.code, "message": error.message})


def _wants_text(forced: str | None) -> bool:
    return forced == "text" if forced else sys.stdout.isatty()


def _write(content: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
