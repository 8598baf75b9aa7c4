"""The wiki: an index and a Markdown page for each repo."""
