"""Telling an edit to a file's top-level code from one to its comments."""

import re

from snapindex.workspace.file_graph import FileGraph
from snapindex.workspace.workspace import Workspace

_MARKS = {**dict.fromkeys(("python", "ruby", "shell", "elixir", "r", "hcl"), "#"), "lua": r"--(?!\[)"}
_C_MARKS = r"//|/\*(?!.*\*/\s*\S)|\*(\s|$)|\*/\s*$"
_DIRECTIVE = r"#!|go:|\+build|#cgo|#include|coding[:=]|frozen_string|<reference|@(jsx|ts-|jest|vitest|flow)|```"


def top_level_code(workspace: Workspace, file: FileGraph, other: FileGraph) -> list[str]:
    """A file's lines, less comments and the symbols that differ in its other version."""
    same = {(symbol.name, symbol.body) for symbol in other.symbols}
    edited = [symbol for symbol in file.symbols if (symbol.name, symbol.body) not in same]
    skipped = {line for symbol in edited for line in range(symbol.start_line, symbol.end_line + 1)}
    comment = re.compile(rf"\s*$|(?!.*({_DIRECTIVE}))\s*({_MARKS.get(file.language, _C_MARKS)})")
    lines = enumerate(workspace.lines(file.path), 1)
    return [line for number, line in lines if number not in skipped and not comment.match(line)]
