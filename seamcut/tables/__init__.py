"""Rows, cells and bands, and the one rule for what a table's header is."""
