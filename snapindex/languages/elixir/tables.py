"""How Elixir's extractor and rules spell what they share.

A module's members are its functions, each as `name/arity` and as `name`. What a `quote` would add to a module that
uses this one is a member too, after the name of the function that holds the quote and a colon.
"""

# The member that lists imports and uses. Each is a `KEYWORD` whose value is the module and whose name is `only` or
# `except` with the functions, or `use` with the quoting functions that it may run.
OPENED = "<opened>"
USING = "__using__"

MODULE = "<module>"  # The text of a `REFINED` module name. That of a function is its member.
