; Names, calls and assignments are too frequent for a match each: extract.py and its bases visit them.

(function_definition
  "async"? @async
  name: (_) @name
  type_parameters: (_)? @generics
  parameters: (_) @parameters
  return_type: (_)? @returns
  body: (_) @body) @function

(class_definition name: (_) @name type_parameters: (_)? @generics body: (_) @body) @type
(class_definition superclasses: (argument_list (_) @extends)) @type
(lambda parameters: (_)? @parameters body: (_) @result) @closure

(type_alias_statement
  left: (type [(identifier) @name (generic_type (identifier) @name (type_parameter) @generics)])
  right: (_) @value) @alias

(return_statement) @return
(await) @await
[(parenthesized_expression) (type)] @inner
(union_type) @either
[(tuple) (expression_list)] @tuple
(concatenated_string) @joined
(member_type) @member
(list) @list.list
(set) @list.set
(none) @null
[(comment) (integer) (float) (true) (false) (ellipsis) (future_import_statement)] @skip
