"""The `snapindex` command."""

import gc
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would delay the handling of Ctrl-C.
if TYPE_CHECKING:
    from snapindex.workspace.checkouts import Checkouts

# These answer once, for the working tree, so git can check it while Python is still importing.
_HEAD_START = ("callees", "callers", "diff", "graph", "grep", "impact", "map", "refs", "search", "show", "status")
_INTERRUPTED = 130


def main() -> None:
    # Python makes a stream that the caller closed None.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    try:
        # Embedding runs its own threads, and for one question NumPy's would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.disable()  # Importing makes no garbage worth looking for.
        checkouts = _start_dirty_checks(sys.argv[1:])
        from snapindex.cli.app import run

        gc.freeze()
        gc.set_threshold(1_000_000)  # Decoded shards are many small objects without cycles.
        gc.enable()
        status = run(sys.argv[1:], checkouts)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        # Python flushes again on exit, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0 if isinstance(error, BrokenPipeError) else 1  # A reader that left has what it wanted.
        if status:
            print(f"error: {error}. Check the disk and where the output goes.", file=sys.stderr)
    gc.freeze()  # Spares the collection on exit.
    sys.exit(status)


def _start_dirty_checks(arguments: list[str]) -> "Checkouts | None":
    if not arguments or arguments[0] not in _HEAD_START:
        return None
    if any(argument.startswith(("--root", "--repo", "--at", "--help")) for argument in arguments):
        return None
    from snapindex.model.errors import SnapindexError
    from snapindex.workspace.checkouts import Checkouts

    try:
        checkouts = Checkouts.find()
        checkouts.start_dirty_checks(checkouts.names)
    except (SnapindexError, OSError):
        return None  # The command meets the same failure, and reports it.
    return checkouts
