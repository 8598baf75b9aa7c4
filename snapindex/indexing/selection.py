"""Which paths are indexed: all but the built-in patterns, which `.snapindexignore` extends or negates."""

import re
from typing import NamedTuple

from snapindex.indexing.settings import IGNORE_FILE, Settings
from snapindex.model.errors import SnapindexError

# Left out without a word. Names that often hold real source (`build`, `data`, `deps`) are not among them.
_FOLDERS = frozenset(
    {
        *("node_modules", "bower_components", "jspm_packages", ".yarn", ".pnpm-store", "vendor", "Pods", "Carthage"),
        *(".venv", "site-packages", "__pycache__", ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
        *(".next", ".nuxt", ".svelte-kit", ".dart_tool", ".gradle", ".terraform", ".snapindex", ".snapindex-cache"),
    }
)
# Listed as skipped, by the end of their paths.
_UNREAD = {
    "lockfile": (
        *(".lock", ".lockb", ".lockfile", ".lock.hcl", ".lock.json", "/package-lock.json", "/npm-shrinkwrap.json"),
        *("/pnpm-lock.yaml", "/go.sum", "/go.work.sum", "/Package.resolved", "/pylock.toml"),
    ),
    "minified": (".min.js", ".min.mjs", ".min.cjs", ".min.css"),
    "bundle": (".bundle.js", "/.pnp.cjs", "/.pnp.loader.mjs"),
    "source map": (".js.map", ".mjs.map", ".cjs.map", ".css.map", ".ts.map"),
    "database dump": (".dump", ".dump.sql", ".sql.gz"),
    "image": (".svg",),
    "binary": (
        *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".bmp", ".tiff", ".psd"),
        *(".mp3", ".mp4", ".mov", ".ogg", ".wav", ".webm", ".ttf", ".otf", ".eot", ".woff", ".woff2"),
        *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".tar", ".jar", ".whl"),
        *(".exe", ".dll", ".so", ".dylib", ".wasm", ".class", ".pyc"),
    ),
}
_UNREAD_ENDINGS = tuple(ending for endings in _UNREAD.values() for ending in endings)
_END = "/\0"  # No file has this name.
_PDF_ALLOWANCE = 40  # A PDF is mostly fonts and pictures, so it may be this many times larger.


class Source(NamedTuple):
    """A file to index."""

    blob: str
    size: int | None = None  # None: ask git.
    content: bytes | None = None  # None: git has it.
    skipped: str = ""


class Selection:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rules = [_Rule(line) for line in reversed(settings.ignore)]
        self._folders = {"": False}

    def ignores(self, path: str) -> bool:
        """As in git, nothing brings back a file whose folder is ignored."""
        return self._ignores_folder(path.rpartition("/")[0]) or self._own_verdict(path) is True

    def reason_to_skip(self, path: str) -> str:
        """Why a file that is not ignored is still not read, judged by its name."""
        rooted = f"/{path}"
        if not rooted.endswith(_UNREAD_ENDINGS) or self._own_verdict(path) is False:
            return ""
        return next(reason for reason, endings in _UNREAD.items() if rooted.endswith(endings))

    def size_limit(self, path: str) -> int:
        return self._settings.max_file_size * (_PDF_ALLOWANCE if path.lower().endswith(".pdf") else 1)

    def too_large(self, path: str) -> str:
        """The reason given for a file past its limit."""
        limit = self.size_limit(path)
        return f"larger than {limit} bytes" if limit % 1024 else f"larger than {limit // 1024} KB"

    def _ignores_folder(self, folder: str) -> bool:
        if folder not in self._folders:
            parent, _, name = folder.rpartition("/")
            own = self._own_verdict(f"{folder}/")
            self._folders[folder] = self._ignores_folder(parent) or (name in _FOLDERS if own is None else own)
        return self._folders[folder]

    def _own_verdict(self, path: str) -> bool | None:
        """Whether the last pattern that names this very path ignores it; None if none does."""
        return next((rule.ignores for rule in self._rules if rule.names(path)), None)


class _Rule:
    """One line of `.snapindexignore`.

    Pathspec also matches all that lies below a match, by which `!src/` would bring back `src/node_modules`. So one
    more name is put at the end of both the pattern and the path.
    """

    def __init__(self, line: str) -> None:
        from pathspec import GitIgnoreSpec

        self.ignores = not line.startswith("!")
        text = (line if line.endswith("\\ ") else line.rstrip()).removeprefix("!")
        self._folders_only = text.endswith("/")
        text = text.rstrip("/")
        pattern = ("/" + text.lstrip("/") if "/" in text else f"**/{text}") + (
            "/*" if text.rpartition("/")[2] == "**" else ""
        )
        try:
            self._matches = GitIgnoreSpec.from_lines([pattern + _END]).match_file
        except (ValueError, re.error):
            raise SnapindexError(
                "bad_settings", f"{IGNORE_FILE} holds {line!r}, which is no gitignore pattern. Mend or delete it."
            ) from None

    def names(self, path: str) -> bool:
        return (path.endswith("/") or not self._folders_only) and self._matches(path.rstrip("/") + _END)
