"""Run the Dify tools, which turn parameters into calls of the core, and results into messages."""
