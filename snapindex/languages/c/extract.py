"""Picks the language of a file in the C family. A `.h` file may be any of the three."""

import re

from snapindex.languages.c.macros import blanked
from snapindex.model.facts import Facts

_OBJECTIVE_C = re.compile(rb"^[ \t]*(?:@(?:interface|protocol|class|implementation)\b|#import\b)", re.MULTILINE)
_CPP = re.compile(
    rb"^[ \t]*(?:(?:class|namespace|using)\s+\w|template\s*<|(?:public|private|protected):|#include <\w+>)|\w::\w"
    rb"|\bconstexpr\b|\bvirtual \w+[ *&]+\w+\(|[(,] ?(?:const )?\w+(?:& | &)\w+[,)]"
    rb"|^struct \w+ ?[:{][^}]{0,2000}\) ?(?:const ?)?\{",
    re.MULTILINE,
)


def extract(source: bytes, language: str) -> Facts:
    is_header = language == "header"
    if is_header:
        language = "objc" if _OBJECTIVE_C.search(source) else "cpp" if _CPP.search(source) else "c"
    if language == "cpp":
        from snapindex.languages.c.cpp import Cpp

        return Cpp(blanked(source), language, is_header).extract()
    if language == "objc":
        from snapindex.languages.c.objc import ObjectiveC

        return ObjectiveC(blanked(source), language, is_header).extract()
    from snapindex.languages.c.declarations import C

    return C(blanked(source), language, is_header).extract()
