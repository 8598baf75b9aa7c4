(comment) @skip
