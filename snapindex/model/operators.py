"""The small language in which extraction describes code, and the roles in which a file uses it.

Each comment lists an operator's operands. Locals do not appear: a local stands for the expression it was given.
"""

from collections.abc import Sequence

from snapindex.model.code import Expr

STACK = 20_000  # Expressions nest as deep as a chain of calls is long, and frames of Python code take no C stack.

UNKNOWN = 0
NAME = 1  # name, index of the enclosing type or namespace. A name that no local scope binds.
MEMBER = 2  # receiver, name
CALL = 3  # callee, arguments and, where it must be told from others spelled alike, a label
INDEX = 4  # receiver, arguments. Type arguments on what is generic, else a subscript.
INSTANCE = 5  # type. A value of that type.
TYPE_OF = 6  # value. The type whose instance is that value.
DEFINED = 7  # index of a definition
MODULE = 8  # specifier, form. Both mean what the language's rules make of them.
BUILTIN = 9  # name in the language's prelude
EITHER = 10  # expressions. One of them.
GROUP = 11  # expressions. All of them: overloads, merged declarations, an intersection.
SELF = 12  # index of a type or an extension. The receiver.
SUPER = 13  # index of a type
PARAMETER = 14  # index of a function, position. Without a type, that of the place where the function stands.
EXPECTED = 15  # call, position. What the callee takes there.
RESULT = 16  # function. What it returns, whatever the arguments.
ITEM = 17  # collection. What a loop over it yields.
AWAITED = 18  # value
PART = 19  # value, position
TUPLE = 20  # expressions
STRING = 21  # text
JOINED = 22  # expressions. A string made of these.
KEYWORD = 23  # name, value. A named argument.
ARITY = 24  # callee, count, perhaps the arguments. The overload that takes them.
NULL = 25  # A null, which drops out of a union.
SPECIAL = 26  # tag, expressions, text. Evaluated by the language's rules.
LIST = 27  # name of a type in the prelude, expressions. A literal collection.
HOLDING = 28  # declared, value. It evaluates as the first; frameworks follow the second.

# Which operands are expressions (e), lists of them (l), or definitions (d); the rest are plain values.
OPERANDS = {
    NAME: ".d",
    MEMBER: "e.",
    CALL: "el.",
    INDEX: "el",
    INSTANCE: "e",
    TYPE_OF: "e",
    DEFINED: "d",
    EITHER: "l",
    GROUP: "l",
    SELF: "d",
    SUPER: "d",
    PARAMETER: "d.",
    EXPECTED: "e.",
    RESULT: "e",
    ITEM: "e",
    AWAITED: "e",
    PART: "e.",
    TUPLE: "l",
    JOINED: "l",
    KEYWORD: ".e",
    ARITY: "e.l",
    SPECIAL: ".l.",
    LIST: ".l",
    HOLDING: "ee",
}

REFINED = "refined"  # The tag of a `SPECIAL` whose first expression is a name or a member, which the rules narrow.
TRAILING = "{}"  # The name of a `KEYWORD` that goes to the last parameter: a block after the brackets.
ANY_ARITY = -1  # The count of a method that is passed, not called.

# Roles of a use.
CALLS = 0
REFERS = 1
IMPORTS = 2  # A module, or a name taken from one.
IMPORTS_TYPE = 3
INHERITS = 4  # `implements` where a class names an interface, else `extends`.
IMPLEMENTS = 5
EXTENDS = 6  # An interface names its base.
BASES = (INHERITS, IMPLEMENTS, EXTENDS)


def last_name(exprs: Sequence[Expr], index: int) -> str:
    """The name that a use ends in; empty where it has none."""
    expr = exprs[index]
    while expr[0] in (INDEX, ARITY):
        expr = exprs[expr[1]]
    if expr[0] == SPECIAL and expr[1] == REFINED:
        return last_name(exprs, expr[2][0])
    return str(expr[1] if expr[0] == NAME else expr[2] if expr[0] == MEMBER else "")
