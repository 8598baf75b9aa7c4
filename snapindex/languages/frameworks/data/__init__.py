"""Readers of tables, collections and environment variables."""
