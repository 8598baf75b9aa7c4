"""Readers of routes and requests. What they note is joined across files by `workspace.endpoints`."""
