"""Additions to files that belong to the user, each of which can be taken back to the very bytes."""
