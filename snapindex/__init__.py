"""A code index keyed to git commits."""
