"""From facts to edges, for every language alike.

The linker is one object, built up a file at a time: `Memory` records lookups and memoises, `Scopes` finds names,
`Members` finds members, `Calls` works out results, `Evaluator` gives each operator its meaning, and `Linker` turns the
values of a file's uses into verdicts. A language's `Rules` see that object as their `Context`.

Invariant: a file's links rest only on the lookups recorded for it, never on the order in which files are linked.
`changes` tells which of those lookups an edit makes stale.
"""
