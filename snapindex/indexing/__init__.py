"""Brings a snapshot level with a commit, and lays the overlay over it."""
