"""Build constraints: which of the files that declare one name a plain `go build` takes."""

import re

_PLATFORMS = """aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris unix wasip1
windows 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm cgo gc"""


def optional_constraint(source: bytes) -> str:
    """A file's `//go:build` line, if it takes a custom tag to meet it on any platform."""
    match = re.search(rb"^//go:build (.+)", source.partition(b"\npackage ")[0], re.MULTILINE)
    constraint = match[1].decode(errors="replace").strip() if match else ""
    reduced, count = constraint, 1
    while count:  # The innermost brackets give way to a tag that means the same.
        reduced, count = re.subn(r"(!?)\(([^()]*)\)", _as_tag, reduced)
    return constraint if constraint and _needs_tag(reduced) else ""


def _as_tag(brackets: re.Match[str]) -> str:
    return "custom" if not brackets[1] and _needs_tag(brackets[2]) else "gc"


def _needs_tag(constraint: str) -> bool:
    return all(any(_is_custom(term.strip()) for term in way.split("&&")) for way in constraint.split("||"))


def _is_custom(term: str) -> bool:
    return not term.startswith(("!", "go1.")) and term not in _PLATFORMS.split()
