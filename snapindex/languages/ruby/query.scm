(self) @self
(nil) @null
[(integer) (float) (true) (false)] @literal.Object
[(string_content) (heredoc_content) (escape_sequence)] @fragment
[(interpolation) (superclass) (pattern) (in)] @inner
[(array) (string_array) (symbol_array) (right_assignment_list)] @tuple
(chained_string) @joined
(hash) @list.Hash
[(comment) (uninterpreted) (undef)] @skip
[(body_statement) (block_body) (then) (else) (begin) (parenthesized_statements)] @sequence
[(string) (bare_string) (bare_symbol) (delimited_symbol)] @text

(conditional consequence: (_) @value alternative: (_) @value) @either
(binary left: (_) @value operator: ["||" "or"] right: (_) @value) @either

[(if) (unless) (elsif) (if_modifier) (unless_modifier) (while) (until) (while_modifier) (until_modifier)] @condition
[(case) (case_match)] @cases

(class name: (_) @name superclass: (_)? @extends body: (_)? @body) @constant_scope.class
(module name: (_) @name body: (_)? @body) @constant_scope.module
(method name: (_) @name parameters: (_)? @parameters body: (_)? @result) @method
(singleton_method object: (_) @object name: (_) @name parameters: (_)? @parameters body: (_)? @result) @method

(optional_parameter name: (_) @name value: (_) @value) @parameter
(keyword_parameter name: (_) @name value: (_)? @value) @parameter
[(splat_parameter name: (_) @name) (hash_splat_parameter name: (_) @name) (block_parameter name: (_) @name)] @parameter
(destructured_parameter) @name @parameter
