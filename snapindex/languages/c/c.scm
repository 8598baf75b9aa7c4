; What the three languages share. Declarators nest inside out, which a pattern cannot follow: see declarations.py.

[(identifier) (type_identifier)] @use
[(compound_statement) (for_statement)] @scope
(return_statement) @return
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(cast_expression type: (_) @annotation value: (_) @value) @cast
(compound_literal_expression type: (_) @annotation value: (_) @value) @cast
(conditional_expression consequence: (_) @value alternative: (_) @value) @either
(type_descriptor type: (_) @value) @inner
(parenthesized_expression) @inner
(string_literal) @string
(null) @null
[(comment) (number_literal) (char_literal) (preproc_call) (preproc_defined) (attribute_specifier)] @skip
