; Declarations

(namespace_definition name: (_)? @name body: (_)? @body) @namespace
[(require_expression) (require_once_expression) (include_expression) (include_once_expression)] @include

(class_declaration name: (_) @name (base_clause (_) @extends)? body: (_) @body) @type.class
(class_declaration (class_interface_clause (_) @implements)) @type.class
(anonymous_class (base_clause (_) @extends)? body: (_) @body) @type.class
(anonymous_class (class_interface_clause (_) @implements)) @type.class
(interface_declaration name: (_) @name body: (_) @body) @type.interface
(interface_declaration (base_clause (_) @extends)) @type.interface
(trait_declaration name: (_) @name body: (_) @body) @type.trait
(enum_declaration name: (_) @name body: (_) @body @cases) @type.enum
(enum_declaration (class_interface_clause (_) @implements)) @type.enum
(enum_case name: (_) @name) @constant

(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @returns body: (_) @body) @function
(method_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @returns body: (_)? @body) @function
(anonymous_function parameters: (_) @parameters return_type: (_)? @returns body: (_) @body) @closure
(arrow_function parameters: (_) @parameters return_type: (_)? @returns body: (_) @result) @closure

(simple_parameter type: (_)? @annotation name: (_) @name) @parameter
(variadic_parameter type: (_)? @annotation name: (_) @name) @parameter
(property_promotion_parameter type: (_)? @annotation name: (_) @name) @parameter
(property_declaration type: (_)? @annotation) @properties

; Statements

(assignment_expression left: (_) @target right: (_) @value) @assign
(reference_assignment_expression left: (_) @target right: (_) @value) @assign
(augmented_assignment_expression left: (_) @target operator: "??=" right: (_) @value) @assign
(catch_clause type: (_) @annotation name: (_)? @name) @caught
(switch_block (_) @branch) @choice
(while_statement body: (_) @branch) @choice
(for_statement body: (_) @branch) @choice
(return_statement) @return
[(text) (text_interpolation) (declare_directive) (goto_statement) (named_label_statement)] @skip

; Expressions

[(name) (qualified_name) (relative_name)] @use
(function_call_expression function: (_) @callee arguments: (_) @arguments) @call
(member_call_expression object: (_) @receiver name: (_) @name arguments: (_) @arguments) @call
(nullsafe_member_call_expression object: (_) @receiver name: (_) @name arguments: (_) @arguments) @call
(scoped_call_expression scope: (_) @class name: (_) @name arguments: (_) @arguments) @call
(member_access_expression object: (_) @receiver name: (_) @name) @property
(nullsafe_member_access_expression object: (_) @receiver name: (_) @name) @property
(scoped_property_access_expression scope: (_) @class name: (_) @name) @property
(class_constant_access_expression . (_) @class (_) @name .) @property
(subscript_expression) @index
(match_expression body: (_) @value) @inner
(match_block) @either
[(parenthesized_expression) (clone_expression) (match_conditional_expression) (match_default_expression)] @inner
(null) @null
(throw_expression) @thrown
[(string) (encapsed_string) (heredoc_body) (nowdoc_body)] @quoted
(heredoc value: (_) @value) @inner
(nowdoc value: (_) @value) @inner
(nowdoc_string) @fragment

; Types

[(named_type) (optional_type)] @inner
[(union_type) (type_list)] @either
(intersection_type) @group
