"""From bytes to facts, and the rules by which each language finds its modules."""
