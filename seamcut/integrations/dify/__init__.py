"""Keep a Dify knowledge base in step with files, through its service API."""
