[(identifier) (type_identifier) (package_identifier)] @use
[(selector_expression) (qualified_type)] @member
[(pointer_type) (parenthesized_type) (parenthesized_expression) (literal_element) (variadic_argument)] @inner
[(type_elem) (type_constraint)] @either
[(interpreted_string_literal) (raw_string_literal)] @string
(nil) @null

(generic_type type: (_) @receiver type_arguments: (_) @arguments) @index
(index_expression) @index
(type_instantiation_expression) @index
(slice_expression operand: (_) @value) @inner
(slice_type element: (_) @value) @builtin._slice
(array_type element: (_) @value) @builtin._slice
(implicit_length_array_type element: (_) @value) @builtin._slice
(map_type key: (_) @value value: (_) @value) @builtin._map
(channel_type value: (_) @value) @builtin._channel

(binary_expression left: (_) @value operator: "+" right: (_) @value) @sum
(binary_expression left: (_) @value operator: ["-" "*" "/" "%" "|" "&" "^" "&^" "<<" ">>"]) @inner
(unary_expression operator: "<-" operand: (_) @receiver) @index
(unary_expression operand: (_) @value) @inner
(type_assertion_expression operand: (_) @value type: (_) @annotation) @cast

(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
; `f[T](x)` reads as a conversion too.
(type_conversion_expression type: (_) @callee operand: (_) @argument) @call

(function_declaration
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters result: (_)? @returns body: (_)? @body
) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration name: (_)? @self type: (_) @owner))
  name: (_) @name parameters: (_) @parameters result: (_)? @returns body: (_)? @body
) @method
(method_elem name: (_) @name parameters: (_) @parameters result: (_)? @returns) @function
(func_literal parameters: (_) @parameters result: (_)? @returns body: (_) @body) @closure
(function_type parameters: (_) @parameters result: (_)? @returns) @closure

[
  (block) (if_statement) (for_statement) (expression_switch_statement)
  (expression_case) (default_case) (communication_case)
] @scope
