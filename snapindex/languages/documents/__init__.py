"""Documents and config files, read as sections and keys."""
