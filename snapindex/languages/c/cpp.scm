(this) @self
(auto) @skip
(template_type name: (_) @receiver arguments: (_) @arguments) @index
(template_function name: (_) @receiver arguments: (_) @arguments) @index
(new_expression type: (_) @callee arguments: (_)? @arguments) @call
(alias_declaration name: (_) @name type: (_) @value) @alias
(for_range_loop type: (_) @annotation declarator: (_) @name right: (_) @value) @loop
(lambda_expression declarator: (_ parameters: (_) @parameters)? body: (_) @body) @closure
[(if_statement) (while_statement) (catch_clause)] @scope
(co_await_expression) @inner
[(type_parameter_declaration (type_identifier) @name) (variadic_type_parameter_declaration (type_identifier) @name)] @generic
(optional_type_parameter_declaration name: (_) @name default_type: (_) @value) @generic
