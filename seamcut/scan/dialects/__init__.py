"""The table of dialects. Where two claim one line, the earlier row has it.

A row's `survey` and `finish` see what those of earlier rows have added to the outline.
"""

from seamcut.scan.dialects import (
    admonitions,
    block_ids,
    boxes,
    captions,
    clauses,
    comments,
    controls,
    data_uris,
    details,
    footnotes,
    front_matter,
    heading_tags,
    html_tables,
    math,
    mdx,
    mdx_imports,
    page_marks,
    tabs,
    topics,
    wiki,
)

DIALECTS = (
    front_matter.DIALECT,
    math.DIALECT,
    mdx.DIALECT,
    html_tables.DIALECT,
    boxes.DIALECT,
    details.DIALECT,
    admonitions.DIALECT,
    tabs.DIALECT,
    wiki.DIALECT,
    topics.DIALECT,
    clauses.DIALECT,
    comments.DIALECT,
    footnotes.DIALECT,
    controls.DIALECT,
    page_marks.DIALECT,
    heading_tags.DIALECT,
    captions.DIALECT,
    data_uris.DIALECT,
    mdx_imports.DIALECT,
    block_ids.DIALECT,
)
# Those that go by wording and not by marks, and so count in a text that a reader has laid out.
IN_PLAIN_WORDS = (
    topics.DIALECT,
    clauses.DIALECT,
    controls.DIALECT,
    page_marks.DIALECT,
    captions.DIALECT,
)
