[(identifier) (type_identifier) (self) (shorthand_field_identifier)] @use
[(scoped_identifier) (scoped_type_identifier)] @path
[(attribute_item) (inner_attribute_item) (lifetime) (label) (visibility_modifier) (where_clause) (metavariable)] @skip
[(string_literal) (raw_string_literal)] @string
[(integer_literal) (float_literal) (char_literal) (boolean_literal)] @literal.usize
[(tuple_expression) (tuple_type)] @tuple
(array_expression) @list.Vec
(await_expression) @await

[
  (parenthesized_expression) (reference_expression) (unary_expression) (async_block) (unsafe_block) (const_block)
  (else_clause) (reference_type) (pointer_type) (dynamic_type) (abstract_type) (bracketed_type)
  (higher_ranked_trait_bound) (shorthand_field_initializer)
] @inner
(qualified_type type: (_) @value) @inner
(binary_expression left: (_) @value operator: ["+" "-"]) @inner
(array_type element: (_) @value) @builtin.Vec
(type_cast_expression value: (_) @value type: (_) @annotation) @cast
(field_initializer field: (_) @name value: (_) @value) @keyword

[(generic_type) (generic_type_with_turbofish) (generic_function)] @applied
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(closure_expression parameters: (_) @parameters return_type: (_)? @returns body: (_) @result) @closure
(function_type parameters: (_) @parameters return_type: (_)? @returns) @closure
(parameter pattern: (_) @name type: (_) @annotation) @parameter
(field_declaration name: (_) @name type: (_) @annotation) @field

(function_item
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters return_type: (_)? @returns body: (_) @body
) @function
(function_signature_item
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters return_type: (_)? @returns
) @function
(struct_item name: (_) @name type_parameters: (_)? @generics body: (_)? @body) @type.struct
(union_item name: (_) @name type_parameters: (_)? @generics body: (_) @body) @type.union
(enum_item name: (_) @name type_parameters: (_)? @generics body: (_) @body) @type.enum
(trait_item name: (_) @name type_parameters: (_)? @generics bounds: (_)? @supertraits body: (_) @body) @type.trait
(impl_item type_parameters: (_)? @generics trait: (_)? @implements type: (_) @owner body: (_)? @body) @extension
(type_item name: (_) @name type_parameters: (_)? @generics type: (_) @value) @alias
(associated_type name: (_) @name bounds: (_)? @bounds) @associated
(const_item name: (_) @name type: (_) @annotation value: (_)? @value) @variable
(static_item name: (_) @name type: (_) @annotation value: (_)? @value) @variable
(mod_item name: (_) @name body: (_)? @body) @namespace
