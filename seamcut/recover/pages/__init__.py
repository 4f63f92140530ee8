"""Find the pages of bare text, their printed numbers and their furniture."""
