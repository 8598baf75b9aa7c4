"""Which symbols matter most: PageRank over the files, handed on to what each one uses."""
