"""How good a seam is. Lower is better, and this order is the whole preference."""

SECTION = 0  # Before a heading. Among these, the shallowest wins.
TOPIC = 1  # Before a question, or a title that is not marked as a heading.
BLOCK = 2
AFTERWORD = 3  # Between code or a formula and the short text that follows it.
ITEM = 4
NESTED = 5  # Inside an item, a quote or an admonition.
DEEP = 6
ROW = 7  # Between the rows or lines of a block that is too large.
EXPLANATION = 8  # Between a short paragraph and the code or formula that follows it.
SOFT_BOND = 9  # Kept together if a seam between blocks allows, but no reason to cut a paragraph.
CLOSED_LINE = 10  # Plain text often has one paragraph a line.
SENTENCE = 11
DOUBTFUL_SENTENCE = 12
LINE = 13
CLAUSE = 14
WORD = 15
INLINE = 16  # Inside a link, inline code or a tag.
STRONG_BOND = 17
GRAPHEME = 18
NO_SEAM = 19
