(comment) @skip
(null) @null
[(braced_expression) (parenthesized_expression)] @inner
[(float) (integer) (true) (false)] @literal.numeric
(if_statement consequence: (_) @branch alternative: (_)? @otherwise) @choice
