(block_literal (parameter_list)? @parameters (compound_statement) @body) @closure
(method_type (type_name) @value) @inner
(generic_specifier . (type_identifier) @receiver (type_name) @argument) @index
(typedefed_specifier (protocol_reference_list (identifier) @value)) @group
(catch_clause) @scope
(type_name (type_identifier) @annotation (pointer_declarator (identifier) @name)) @variable
