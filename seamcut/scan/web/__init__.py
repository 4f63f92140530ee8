"""What HTML means wherever it stands, in a page or in Markdown: tags, formulas and fields."""
