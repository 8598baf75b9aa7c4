; Declarations

(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @name) @namespace

(class_declaration name: (_) @name (type_parameter_list)? @generics body: (_)? @body) @type.class
(struct_declaration name: (_) @name (type_parameter_list)? @generics body: (_)? @body) @type.struct
(record_declaration name: (_) @name (type_parameter_list)? @generics body: (_)? @body) @type.record
(interface_declaration name: (_) @name (type_parameter_list)? @generics body: (_)? @body) @type.interface
(enum_declaration name: (_) @name body: (_) @body) @type.enum
(enum_member_declaration name: (_) @name) @constant
(parameter_list) @primary

(method_declaration returns: (_) @returns name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters
  body: [(block) @body (arrow_expression_clause) @result]?) @function
(local_function_statement type: (_) @returns name: (_) @name type_parameters: (_)? @generics
  parameters: (_) @parameters body: [(block) @body (arrow_expression_clause) @result]?) @function
(constructor_declaration name: (_) @name parameters: (_) @parameters (constructor_initializer)? @body
  body: (_) @body) @constructor
(property_declaration type: (_) @returns name: (_) @name accessors: (_)? @body value: (_)? @value) @property
(event_declaration type: (_) @returns name: (_) @name accessors: (_) @body) @property
(indexer_declaration type: (_) @returns parameters: (_) @parameters
  [(accessor_list) @body (arrow_expression_clause) @result]) @special_member.indexer
(operator_declaration type: (_) @returns operator: _ @name parameters: (_) @parameters body: (_) @body) @special_member
(conversion_operator_declaration type: (_) @name parameters: (_) @parameters body: (_) @body) @special_member
(destructor_declaration name: (_) @name body: (_) @body) @special_member
(anonymous_method_expression parameters: (_)? @parameters (block) @body) @closure

(type_parameter name: (_) @name) @generic
(parameter type: (_)? @annotation name: (_) @name) @parameter
(attribute name: (_) @name (attribute_argument_list)? @arguments) @decorator

; Statements

[(block) (for_statement) (using_statement) (catch_clause) (switch_section)] @scope
(foreach_statement left: (declaration_expression (parenthesized_variable_designation) @name) right: (_) @value) @loop
(foreach_statement type: (_)? @annotation left: (_) @name right: (_) @value) @loop
(assignment_expression left: (declaration_expression (parenthesized_variable_designation) @name)
  right: _ @value) @deconstruct
(assignment_expression left: (_) @target right: _ @value) @assign
(catch_declaration type: (_) @annotation name: (_)? @name) @pattern
(declaration_expression type: (_) @annotation name: (_) @name) @pattern
(declaration_pattern type: (_) @annotation name: (_)? @name) @pattern
(recursive_pattern type: (_)? @annotation name: (_)? @name) @pattern
(return_statement) @return
[(goto_statement) (implicit_type) (preproc_region) (preproc_pragma) (preproc_define)] @skip

; Expressions

[(identifier) (generic_name)] @use
[(member_access_expression) (qualified_name)] @member
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
(constructor_initializer "base" @callee (argument_list) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_)? @arguments initializer: (_)? @initializer) @new
(implicit_object_creation_expression (argument_list) @arguments (initializer_expression)? @initializer) @new
(array_creation_expression type: (_) @annotation (initializer_expression)? @value) @cast
(implicit_array_creation_expression (initializer_expression) @value) @inner
[(initializer_expression) (collection_expression)] @array
(element_access_expression expression: _ @receiver subscript: (_) @arguments) @index
(cast_expression type: (_) @annotation value: _ @value) @cast
(as_expression left: _ @value right: (_) @annotation) @cast
(default_expression type: (_) @annotation) @cast
(typeof_expression type: (_) @annotation) @cast
(conditional_expression consequence: _ @value alternative: _ @value) @either
(binary_expression operator: "??") @either
(binary_expression operator: "+") @joined
(switch_expression (switch_expression_arm) @value) @either
(await_expression) @await
(tuple_expression) @tuple
(null_literal) @null
[(integer_literal) (real_literal) (boolean_literal) (character_literal)] @literal.int
(throw_expression) @thrown
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @quoted
[(parenthesized_expression) (postfix_unary_expression) (arrow_expression_clause) (collection_element)
 (expression_element)] @either

; Types

(array_type type: (_) @value) @array_type
[(nullable_type) (ref_type) (pointer_type)] @inner
(tuple_type) @tuple
