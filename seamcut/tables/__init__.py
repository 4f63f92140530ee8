"""Find the rows, cells, header and bands of a table in any format."""
