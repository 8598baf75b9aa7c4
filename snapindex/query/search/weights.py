"""Every number that shapes the ranking. The text's scores are scaled so that the best file or passage has 1."""

# BM25: how soon more of one term stops counting, and how much a long text is held against itself.
SATURATION = 1.2
FILE_LENGTH_PENALTY = 0.5
PASSAGE_LENGTH_PENALTY = 0.5
USUAL_PASSAGE_LINES = 25
LABEL_COUNT = 3  # A term in a path, or in a passage's name, counts as this many in the text.

# What is added up for a hit.
FILE = 1.0  # Its whole file's BM25.
PASSAGE = 1.0  # Its own.
NAME = 1.0  # How nearly its name and the question are the same words.
MEANING = 1.5  # Its cosine with the question.

# What that sum is multiplied by.
TESTS = 0.3
SAME_FILE = 0.9  # Once for each better hit in its file, up to...
MOST_SAME_FILE = 4  # ...this many.

LEAST_COSINE = 0.25  # For a hit that holds no word of the question.
