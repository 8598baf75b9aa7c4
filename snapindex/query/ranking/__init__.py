"""Which symbols matter most: PageRank over the files, handed on to what each one uses."""

RANKING_VERSION = 1  # Summaries and ranks are stored; raise this when they change.
