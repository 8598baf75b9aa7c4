"""The environment variables that a shell script reads: those in capitals that neither it nor the shell sets."""

import re

from snapindex.languages.frameworks.records import Environment
from snapindex.languages.frameworks.source import Place, Source
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Declared

_SET_BY_SHELL = re.compile(
    r"BASH\w*|COMP\w*|OPT(ARG|IND)|(OLD)?PWD|[EP]?[UP]ID|IFS|RANDOM|SECONDS|LINENO|FUNCNAME|PIPESTATUS|REPLY|OSTYPE"
)


def read(source: Source, language: Environment) -> None:
    for expr, line in source.file.body.notes.get("expansions", ()):
        term = Term(source.unit, expr)
        name, value = term.parts[1].removeprefix("$"), term.value
        # `PORT=${PORT:-80}` reads the variable that it declares.
        is_default = (
            type(value) is Declared and value.entity.unit is source.unit and source.line_of(value.entity) == line
        )
        if (is_default or not term.variables) and not _SET_BY_SHELL.fullmatch(name):
            source.touch("reads", f"env:{name}", Place(line), sure=False)
