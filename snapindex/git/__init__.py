"""Everything that knows git: finding a repo, the dirty check, and reading objects."""
