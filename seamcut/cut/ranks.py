"""How good a seam is. Lower is better, and this order is the whole preference."""

SECTION = 0  # Before a heading. Among these, the shallowest wins.
TOPIC = 1  # Before a question, or a title that is not marked as a heading.
BLOCK = 2
AFTERWORD = 3  # Between code or a formula and the short text that follows it.
ITEM = 4
NESTED = 5  # Inside an item, a quote or an admonition.
DEEP = 6
ROW = 7  # Between the rows or lines of a block that is too large.
SOFT_BOND = 8  # Kept together if a seam between blocks allows, but no reason to cut a paragraph.
CLOSED_LINE = 9  # Plain text often has one paragraph a line.
SENTENCE = 10
DOUBTFUL_SENTENCE = 11
LINE = 12
CLAUSE = 13
WORD = 14
INLINE = 15  # Inside a link, inline code or a tag.
STRONG_BOND = 16
GRAPHEME = 17
NO_SEAM = 18
