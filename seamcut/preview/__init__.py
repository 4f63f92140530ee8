"""A page that shows where a document is cut."""
