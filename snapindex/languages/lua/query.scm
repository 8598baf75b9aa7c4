[(comment) (goto_statement) (label_statement)] @skip
(nil) @null
(parenthesized_expression) @inner
[(block) (do_statement)] @scope
(binary_expression left: (_) @value "or" right: (_) @value) @either
(binary_expression "and" right: (_) @value) @either
(binary_expression left: (_) @value ".." right: (_) @value) @joined
