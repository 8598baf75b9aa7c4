; Declarations

(package_header (identifier) @name) @package
(class_declaration (type_identifier) @name (type_parameters)? @generics [(class_body) (enum_class_body)]? @body) @type.class
(object_declaration (type_identifier) @name (class_body)? @body) @type.object
(companion_object (type_identifier)? @name (class_body)? @body) @type.object
(object_literal (class_body)? @body) @type.object
(primary_constructor) @primary
(enum_entry (simple_identifier) @name (value_arguments)? @arguments (class_body)? @body) @constant
(type_alias (type_identifier) @name (type_parameters)? @generics (_) @value .) @alias
(function_declaration (simple_identifier) @name) @function
(type_parameter (type_identifier) @name (user_type)? @bound) @generic

; Expressions

[(simple_identifier) (interpolated_identifier)] @use
(assignment . (_) @target (_) @value .) @assign
(as_expression . (_) @value (_) @annotation .) @cast
[(elvis_expression) (try_expression)] @either
[(conjunction_expression) (disjunction_expression)] @logic
[(additive_expression) (multiplicative_expression)] @arithmetic
(collection_literal) @tuple
(string_literal) @quoted
(null_literal) @null
[(integer_literal) (real_literal) (boolean_literal) (character_literal)] @literal.Int
[(parenthesized_expression) (postfix_expression) (interpolated_expression) (control_structure_body)
 (function_body)] @inner
[(label) (type_identifier)] @skip

; Types

[(nullable_type) (parenthesized_type) (receiver_type) (type_projection)] @inner_type
