"""Plain data that every layer shares: facts, links, nodes, edges, ids and errors."""
