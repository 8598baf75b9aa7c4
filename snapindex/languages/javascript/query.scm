; Nodes whose role needs no more than their type. The others have a `visit_` method, which is quicker than a match.

[(regex_pattern) (statement_identifier)] @skip

[(null) (undefined)] @null
(number) @literal.Number
[(true) (false)] @literal.Boolean
(regex) @literal.RegExp
(super) @super
(await_expression) @await
(string_fragment) @fragment

[(for_statement) (switch_body) (class_static_block)] @scope

[
  (parenthesized_expression)
  (non_null_expression)
  (template_substitution)
  (computed_property_name)
  (type_annotation)
  (type_predicate_annotation)
  (asserts_annotation)
  (opting_type_annotation)
  (omitting_type_annotation)
  (adding_type_annotation)
  (parenthesized_type)
  (readonly_type)
  (optional_type)
  (flow_maybe_type)
  (constraint)
  (default_type)
] @inner

(intersection_type) @group
(tuple_type) @tuple
