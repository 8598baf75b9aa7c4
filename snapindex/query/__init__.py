"""One module per question. Each is a function of a `Workspace`; `api.Index` runs them."""
