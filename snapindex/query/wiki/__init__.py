"""What the wiki says of each repo, and which of its written pages have gone stale."""
