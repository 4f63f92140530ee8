"""Build a page that shows where a document is cut."""
