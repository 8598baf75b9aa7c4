(simple_identifier) @use
[(modifiers) (parameter_modifiers) (type_modifiers) (type_constraints) (directive) (statement_label)] @skip
(self_expression) @self
(super_expression) @super
[(line_string_literal) (multi_line_string_literal)] @joined
[(line_str_text) (multi_line_str_text)] @fragment
(integer_literal) @literal.Int
(real_literal) @literal.Double
(boolean_literal) @literal.Bool
(array_literal) @list.Array
(protocol_composition_type) @group

[
  (try_expression) (await_expression) (interpolated_expression) (directly_assignable_expression)
  (type_annotation) (opaque_type) (existential_type) (tuple_type_item)
] @inner
(optional_type wrapped: (_) @value) @inner
(postfix_expression target: (_) @value) @inner
(nil_coalescing_expression value: (_) @value) @inner
(ternary_expression if_true: (_) @value) @inner
(array_type (_) @value) @builtin.Array
(dictionary_type (_) @value) @builtin.Dictionary
(as_expression expr: (_) @value (as_operator) (_) @annotation) @cast
