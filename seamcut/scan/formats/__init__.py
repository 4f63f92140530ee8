"""Scan the text formats that are not Markdown."""
