"""From facts to edges, for every language alike."""
