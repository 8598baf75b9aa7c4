"""Every number that shapes the ranking."""

# BM25: how soon more of one term stops counting, and how much a long text is held against itself.
SATURATION = 2.0
LENGTH_PENALTY = 0.45
USUAL_PASSAGE_LINES = 25
LABEL_COUNT = 3  # A term in a path, or in a passage's name, counts as this many in the text.
TASK_WORD = 0.4  # For words such as "fix" and "support", which say what to do rather than where.

# What is added up for a hit, each from 0 to about 1. Of the passage:
PASSAGE = 1.0  # Its BM25, over that of the best one.
LINE = 1.5  # How much of the question its best line holds.
NAME = 0.8  # How nearly its name and the question are the same words.
SAME_NAME = 3.0  # Whether they are wholly so, as `sendReceipt` and "sending receipts".
DEFINITION = 0.2  # Whether it is a function or a type.
MEANING = 1.1  # Its cosine with the question.
# Of its file:
FILE = 1.6  # Its BM25, over that of the best one.
PATH = 0.9  # How much of the question its path holds, by how rare the terms are in paths.
FILE_NAME = 0.3  # How much of its name the question holds.
TESTED = 0.8  # How much the tests that match use it: they put into words what the code does.
FILE_MEANING = 1.0  # The cosine of its mean vector.

# What that sum is multiplied by.
TESTS = 0.3
SAME_FILE = 0.94  # Once for each better hit in its file, up to...
MOST_SAME_FILE = 4  # ...this many.

SUMMARY = 0.8  # For the cosine of a symbol's summary, which says less than its code.
LEAST_COSINE = 0.25  # For a hit that holds no word of the question.
