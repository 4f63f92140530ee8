"""The Dify tools. They turn parameters into calls of the core, and results into messages."""
