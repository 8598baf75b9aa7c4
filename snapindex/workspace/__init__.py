"""Finds repos, merges their snapshots, and joins the references that leave a repo."""
