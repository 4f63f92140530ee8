"""Compare the v2 engine with dify-markdown-chunker: for two scripts and for tests/baseline."""
