"""Give a document in other shapes: trees, parents and children, pairs, strings and records."""
