"""The `show` tool. Its source can be read in pieces, so that an agent need not open the file."""

from dataclasses import replace

from snapindex.mcp.budget import cut, text_of
from snapindex.query.show import Detail, show
from snapindex.workspace.workspace import Workspace

# The lengths that are tried for a source, until the answer fits.
_SOURCE_LINES: tuple[int, ...] = (10_000, 400, 240, 160, 120, 80, 60, 40, 20, 10)
_LINES_FROM_A_PLACE = 50


def explain(workspace: Workspace, target: str, limit: int, from_line: int, max_bytes: int) -> str:
    """The source is shortened first, as the neighbours cannot be had by reading on."""
    answer = show(workspace, target, limit, source_lines=0)
    details, lengths = answer.results, _SOURCE_LINES
    line = target.rpartition(":")[2].partition("-")[0]
    if details[0].kind == "file" and details[0].path and (from_line or line.isdecimal()):
        # The place lies in no symbol, so the lines there are wanted and not the file's outline.
        source = "\n".join(workspace.lines(details[0].path))
        details = [replace(details[0], source=source, source_line=1, outline=[])]
        if not from_line:
            from_line, lengths = int(line), tuple(min(most, _LINES_FROM_A_PLACE) for most in lengths)
    for most in lengths:
        warnings = [*workspace.warnings, *answer.warnings]
        windows = [_window(detail, from_line, most, warnings) for detail in details]
        if most != lengths[-1] and sum(len(each.source or "") for each in windows) > max_bytes:
            continue  # Not worth laying out.
        text = text_of(replace(answer, results=windows, warnings=warnings))
        if len(text.encode()) <= max_bytes:
            break
    return cut(text, max_bytes)


def _window(detail: Detail, from_line: int, most: int, warnings: list[str]) -> Detail:
    if not detail.source or not detail.source_line:
        return detail
    start = max(from_line, detail.source_line)
    lines = detail.source.split("\n")[start - detail.source_line :]
    if len(lines) > most:
        warnings.append(f"The source of {detail.id} is cut: pass from_line={start + most}, or raise max_bytes.")
    return replace(detail, source="\n".join(lines[:most]), source_line=start)
