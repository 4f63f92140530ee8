"""Read HTML: whole pages, and the tags, formulas and fields that Markdown may hold too."""
