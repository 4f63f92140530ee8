"""Building, checking and running the Dify plugin package."""
