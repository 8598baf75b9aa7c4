"""An R package's DESCRIPTION file. Data: `package`, its name."""

import re

from snapindex.model.code import Code
from snapindex.model.facts import Facts


def extract(source: bytes, language: str) -> Facts:
    name = re.search(r"^Package:[ \t]*([\w.]+)", source.decode(), re.MULTILINE)
    return Facts(code=Code(data={"package": name[1]} if name else {}))
