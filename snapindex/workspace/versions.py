"""Whether a dependency's version, as written in a manifest, admits a published one."""

import re

_CLAUSE = r"(\^|~=|~>|~|===?|=|!=|>=|<=|>|<)?\s*v?(\d+(?:\.\d+)*)(\.[*xX+])?[\w.+-]*"


def admits(ecosystem: str, wanted: str, version: str) -> bool:
    """True also where either cannot be read (a path, a URL, a variable), so that no warning is false."""
    found = re.match(r"v?(\d+(?:\.\d+)*)", version)
    if not found or re.search(r"[:/$\[(#]| - ", wanted):
        return True
    numbers = _numbers(found[1])
    return any(
        all(_holds(ecosystem, numbers, *clause) for clause in re.findall(_CLAUSE, alternative))
        for alternative in re.split(r"\|\|?", wanted)
    )


def _numbers(text: str) -> list[int]:
    return [int(part[:18]) for part in text.split(".")]


def _holds(ecosystem: str, version: list[int], operator: str, bound: str, wildcard: str) -> bool:
    written = _numbers(bound)
    width = max(len(version), len(written))
    have, want = (numbers + [0] * (width - len(numbers)) for numbers in (version, written))
    operator = operator or ("^" if ecosystem == "cargo" and not wildcard else "=")
    if operator[0] in "<>":
        return (have < want if operator[0] == "<" else have > want) or (operator.endswith("=") and have == want)
    if operator == "^":
        fixed = next((index + 1 for index, number in enumerate(written) if number), len(written))
    elif operator == "~" and ecosystem != "composer":
        fixed = min(2, len(written))
    elif operator[0] == "~":
        fixed = max(1, len(written) - 1)
    else:
        fixed = len(written) if wildcard or ecosystem == "npm" else width
    return (have[:fixed] == want[:fixed] and have >= want) != (operator == "!=")
