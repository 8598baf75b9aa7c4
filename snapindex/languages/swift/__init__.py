"""Swift."""

TRAILING = "{}"  # The label of a trailing closure, and a second name of the parameter that takes it.
