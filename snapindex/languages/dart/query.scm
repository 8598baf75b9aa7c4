; Types, chains of selectors and declarations are runs of siblings in this grammar, so code handles those.
[(block) (switch_statement_default) (do_statement)] @scope
[(annotation) (label) (library_name) (part_of_directive) (symbol_literal)] @skip
(this) @self
(super) @super
(null_literal) @null
[(decimal_integer_literal) (hex_integer_literal)] @literal.int
(decimal_floating_point_literal) @literal.double
