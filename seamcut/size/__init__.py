"""How large a text is to the embedding model."""
