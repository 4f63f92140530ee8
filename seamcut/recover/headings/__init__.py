"""Bare text, as a PDF or Word extractor gives it: its pages, and the lines that are its titles."""
