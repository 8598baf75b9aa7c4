"""How Ruby's extractor and rules spell what they share.

Methods of instances, methods of the class and constants never hide each other, so a type's members carry a prefix.
`Code.exports` holds each constant under its full name, and each top-level method.
"""

INSTANCE = "#"
SINGLETON = "."
GRANTED = "^"  # A method in `class_methods do`, which goes to the class that includes the module.

# Members that list modules. They are named after the call that adds one.
SUPERCLASS = "<superclass>"
INCLUDE = "<include>"  # Also in `Code.exports`, for an `include` outside any class.
PREPEND = "<prepend>"
EXTEND = "<extend>"
FULL_NAME = "<name>"
REQUIRES = "<requires>"  # In `Code.exports`.

# The texts of `REFINED` expressions.
METHOD = "method"
SUPER = "super"
CONSTANT = "constant"  # The enclosing modules follow, innermost first, each after a space.

# Tags of other `SPECIAL` expressions.
VARIABLE = "variable"
RECORD = "record"
RELATION = "relation"  # Rows of a model. It stands as the model's class, to which it passes its calls.
