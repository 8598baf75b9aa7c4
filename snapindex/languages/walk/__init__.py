"""The extractor that all programming languages share.

A language subclasses `Extractor` and writes a query file. The walk starts at the root and visits every named node.
Where a pattern is rooted at the node, the root's capture names a role, and the method `on_<role>` gets the node and
the pattern's other captures. A method `visit_<node type>` handles a node without the query. Each visit records the
uses in the node and returns its expression, an index into `Code.exprs` where 0 stands for one that is unknown.

`Extractor` is built up a file at a time: `Recorder`, `Walker`, `Watched`, `Expressions`, `Variables`.
"""
