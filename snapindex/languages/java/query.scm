; Declarations

(package_declaration [(identifier) (scoped_identifier)] @name) @package
(module_declaration) @skip

(class_declaration name: (_) @name type_parameters: (_)? @generics
  superclass: (superclass (_) @extends)? body: (_) @body) @type.class
(class_declaration interfaces: (_ (type_list (_) @implements))) @type.class
(interface_declaration name: (_) @name type_parameters: (_)? @generics body: (_) @body) @type.interface
(interface_declaration (extends_interfaces (type_list (_) @extends))) @type.interface
(enum_declaration name: (_) @name body: (_) @body @constants) @type.enum
(enum_declaration interfaces: (_ (type_list (_) @implements))) @type.enum
(record_declaration name: (_) @name type_parameters: (_)? @generics body: (_) @body) @type.record
(record_declaration interfaces: (_ (type_list (_) @implements))) @type.record
(annotation_type_declaration name: (_) @name body: (_) @body) @type.annotation
(enum_constant name: (_) @name arguments: (_)? @arguments body: (_)? @body) @constant

(method_declaration type_parameters: (_)? @generics type: (_) @returns name: (_) @name
  parameters: (_) @parameters body: (_)? @body) @function
(annotation_type_element_declaration type: (_) @returns name: (_) @name @implicit) @function
(constructor_declaration type_parameters: (_)? @generics name: (_) @name parameters: (_) @parameters
  body: (_) @body) @constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @constructor
(lambda_expression parameters: (_) @parameters body: (block) @body) @closure
(lambda_expression parameters: (_) @parameters body: (expression) @result) @closure

(type_parameter (type_identifier) @name) @generic
(type_parameter (type_bound (_) @bound)) @generic
(formal_parameter type: (_) @annotation name: (_) @name) @parameter
(spread_parameter (_) @annotation . (variable_declarator name: (_) @name @variadic)) @parameter
(receiver_parameter) @skip

(field_declaration type: (_) @annotation) @variables
(constant_declaration type: (_) @annotation) @variables
(local_variable_declaration type: (_) @annotation) @variables
(resource type: (_) @annotation name: (_) @name value: (_) @value) @variable
(catch_formal_parameter (catch_type) @annotation name: (_) @name) @variable
(instanceof_expression right: (_) @annotation name: (_) @name) @variable
(type_pattern (_) @annotation . (identifier) @name) @variable
(record_pattern_component (_) @annotation . (identifier) @name) @variable

(annotation name: (_) @name arguments: (_) @arguments) @decorator
(marker_annotation name: (_) @name) @decorator
(element_value_pair key: (_) @name value: (_) @value) @keyword
(element_value_array_initializer) @tuple

; Statements

[(block) (constructor_body) (for_statement) (catch_clause) (try_with_resources_statement)] @scope
(switch_expression body: (_) @value) @inner
(switch_block) @either
(switch_rule (_) @result .) @scope
(expression_statement) @inner
(throw_statement) @thrown
(enhanced_for_statement type: (_) @annotation name: (_) @name value: (_) @value) @loop
(assignment_expression left: (_) @target right: (_) @value) @assign
(return_statement) @return
[(break_statement) (continue_statement)] @skip

; Expressions

(method_invocation object: (_)? @receiver type_arguments: (_)? @type_arguments name: (_) @name
  arguments: (_) @arguments) @call
(explicit_constructor_invocation constructor: (super) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee arguments: (_) @arguments (class_body)? @body) @new
(this) @self
(super) @super
(null_literal) @null
[(decimal_integer_literal) (decimal_floating_point_literal) (character_literal) (true) (false)] @literal.primitive
(string_literal) @quoted
(binary_expression operator: "+") @joined
(cast_expression type: (_) @annotation value: (_) @value) @cast
(ternary_expression consequence: (_) @value alternative: (_) @value) @either
(array_access) @index
(array_creation_expression type: (_) @value) @array
(parenthesized_expression) @inner

; Types

[(scoped_type_identifier) (scoped_identifier)] @member
(generic_type . (_) @receiver (type_arguments) @arguments) @index
(array_type element: (_) @value) @builtin.Array
[(annotated_type) (wildcard)] @inner
(catch_type) @either
[(integral_type) (floating_point_type) (boolean_type) (void_type)] @builtin.primitive
