"""Make a `Document` of a file's bytes. `formats.py` has the one table of what can be read."""
