"""Embedding models, and the vectors that they make of code and prose. All but `models` needs the `vectors` extra."""
