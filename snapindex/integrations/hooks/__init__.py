"""Git hooks that keep the index warm."""
