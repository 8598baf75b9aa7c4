; Declarations

(package_clause name: (_) @name body: (_)? @body) @package
(package_object name: (_) @name body: (_)? @body) @package
(class_definition name: (_) @name type_parameters: (_)? @generics body: (_)? @body) @type.class
(trait_definition name: (_) @name type_parameters: (_)? @generics body: (_)? @body) @type.trait
(object_definition name: (_) @name body: (_)? @body) @type.object
(enum_definition name: (_) @name type_parameters: (_)? @generics body: (_)? @body) @type.enum
(full_enum_case name: (_) @name type_parameters: (_)? @generics) @type.class
(simple_enum_case name: (_) @name) @constant
(type_definition name: (_) @name type_parameters: (_)? @generics type: (_)? @value) @alias
(class_parameters) @primary

(function_definition name: (_) @name return_type: (_)? @returns body: (_) @result) @function
(function_declaration name: (_) @name return_type: (_)? @returns) @function
(parameter name: (_) @name type: (_) @annotation default_value: (_)? @value) @parameter
(class_parameter name: (_) @name type: (_)? @annotation default_value: (_)? @value) @parameter
(val_definition pattern: (_) @name type: (_)? @annotation value: (_) @value) @variable
(var_definition pattern: (_) @name type: (_)? @annotation value: (_) @value) @variable
(val_declaration name: (_) @name type: (_) @annotation) @variable
(var_declaration name: (_) @name type: (_) @annotation) @variable
(given_definition name: (_) @name return_type: (_) @annotation body: (_)? @value) @variable
(annotation name: (_) @name arguments: (_)? @arguments) @decorator

; Expressions

[(identifier) (field_expression) (stable_identifier) (type_identifier) (stable_type_identifier)] @use
(call_expression function: (_) @callee arguments: (_) @arguments) @call
[(block) (indented_block)] @block
(if_expression consequence: (_) @value alternative: (_)? @value) @either
(try_expression body: (_) @value) @inner
(ascription_expression . (_) @value (_) @annotation .) @cast
(return_expression) @return
(throw_expression) @thrown
(tuple_expression) @tuple
(string) @string
(null_literal) @null
[(integer_literal) (floating_point_literal) (boolean_literal) (character_literal)] @literal.Int
[(parenthesized_expression) (lazy_parameter_type) (repeated_parameter_type)] @inner
[(export_declaration) (access_qualifier)] @skip

; Types

(generic_type type: (_) @receiver type_arguments: (_) @arguments) @index
(tuple_type) @tuple
(compound_type) @group
