"""A count of tokens that errs upwards, without a vocabulary to ship or download."""

import re

# Tokenizers split text much like this before they look anything up.
_PIECES = re.compile(
    r" ?(?P<word>[A-Z]?[a-z]+)| ?(?P<capitals>[A-Z]+(?![a-z]))| ?(?P<marks>[!-/:-@\[-`{-~]+)|(?P<other> +|.)", re.DOTALL
)
# Runs of letters that no word holds are spelled out a letter or two at a time.
_ODD_LETTERS = re.compile(r"[^aeiouy]{3}|[aeiou]{3}|q[^u]|[jxz]")


def estimate_tokens(text: str) -> int:
    """Digits count one each, and what is not ASCII one for each byte."""
    tokens = 0
    for piece in _PIECES.finditer(text):
        if word := piece["word"]:
            # Long runs are compounds or names, which no vocabulary holds whole.
            tokens += 1 + len(word) // 7 + max(len(word) - 9, 0) // 2 + len(_ODD_LETTERS.findall(word.lower()))
        elif capitals := piece["capitals"]:
            tokens += 1 + len(capitals) // 3 + len(_ODD_LETTERS.findall(capitals.lower()))
        elif marks := piece["marks"]:
            tokens += 1 + len(marks) // 3
        else:
            tokens += 1 if piece[0].isspace() and piece[0].isascii() else len(piece[0].encode(errors="replace"))
    return tokens
