"""Find the headings of a text that marks none."""
