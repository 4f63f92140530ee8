"""Texts that are not Markdown."""
