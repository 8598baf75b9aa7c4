"""What questions need to know of a file's language."""

from snapindex.languages.registry import LANGUAGES

# Languages that call each other's functions directly.
_FAMILIES = (
    ("javascript", "typescript", "tsx", "vue", "svelte"),
    ("java", "kotlin", "scala"),
    ("c", "cpp", "objc", "header", "swift"),
)


def same_family(one: str, other: str) -> bool:
    return one == other or any(one in family and other in family for family in _FAMILIES)


def is_code(language: str) -> bool:
    """Whether it is a programming language, and no document, schema, manifest or plain text."""
    return language in LANGUAGES and LANGUAGES[language].reader.endswith(".extract")
