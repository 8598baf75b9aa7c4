"""Running git so that it reads the repo we mean, and changes nothing in it."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from snapindex.model.errors import SnapindexError

# Git sets these for its hooks, and they would outrank the folder that we name.
_INHERITED = (
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
)


def path_text(path: bytes) -> str:
    """A path as it is shown and stored: bytes that are not UTF-8 become `\\xNN`."""
    return path.decode(errors="backslashreplace")


class Command:
    """A git command that runs in the background until its output is asked for."""

    def __init__(self, folder: Path, arguments: Sequence[str], stdin: bytes | None = None, **variables: str) -> None:
        self._folder = folder
        self._stdin = stdin
        environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        environment |= {
            "GIT_CEILING_DIRECTORIES": str(folder.parent),  # A broken repo must not pass for the one around it.
            "GIT_NO_REPLACE_OBJECTS": "1",  # Replacements differ between clones of one commit.
            "GIT_OPTIONAL_LOCKS": "0",
            "GIT_TERMINAL_PROMPT": "0",
            **variables,
        }
        try:
            self._process = subprocess.Popen(
                ["git", "-C", str(folder), "-c", "core.fsmonitor=", *arguments],
                stdin=subprocess.DEVNULL if stdin is None else subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
            )
        except FileNotFoundError:
            raise SnapindexError("git_missing", "git is not on the PATH. Install git and try again.") from None
        except (OSError, ValueError) as error:
            raise SnapindexError("git_failed", f"git could not be started: {error}.") from None

    def output(self, check: bool = True) -> bytes:
        """Wait for the end. A failure raises, or without `check` gives no output."""
        output, complaint = self._process.communicate(self._stdin)
        if self._process.returncode == 0:
            return output
        if check:
            raise self._failure(complaint.decode(errors="replace"))
        return b""

    def _failure(self, complaint: str) -> SnapindexError:
        if "safe.directory" in complaint:
            return SnapindexError(
                "unsafe_repo",
                f"{self._folder} belongs to another user, so git refuses to read it. "
                "If you trust it, add it with `git config --global --add safe.directory`.",
            )
        cause = " ".join(complaint.split()).removeprefix("fatal: ")[:400].rstrip(".") or "it gave no reason"
        return SnapindexError("git_failed", f"git failed in {self._folder}: {cause}. Check that `git status` works.")
