"""The table of dialects. Where two claim one line, the earlier row has it.

A row's `survey` and `finish` see what those of earlier rows have added to the outline.
"""

from seamcut.recover import continued_tables, hyphens, leaders, speakers
from seamcut.recover.headings import outlining as inferred_headings
from seamcut.recover.pages import furniture as running_lines
from seamcut.scan.dialects import (
    admonitions,
    block_ids,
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
    tabs,
    wiki,
)
from seamcut.scan.dialects import boxes as containers
from seamcut.scan.dialects import page_marks as pages
from seamcut.scan.dialects import topics as labels

DIALECTS = (
    front_matter.DIALECT,
    math.DIALECT,
    mdx.DIALECT,
    html_tables.DIALECT,
    containers.DIALECT,
    details.DIALECT,
    admonitions.DIALECT,
    tabs.DIALECT,
    wiki.DIALECT,
    labels.DIALECT,
    clauses.DIALECT,
    comments.DIALECT,
    footnotes.DIALECT,
    controls.DIALECT,
    pages.DIALECT,
    heading_tags.DIALECT,
    running_lines.DIALECT,
    inferred_headings.DIALECT,
    hyphens.DIALECT,
    leaders.DIALECT,
    continued_tables.DIALECT,
    captions.DIALECT,
    data_uris.DIALECT,
    mdx_imports.DIALECT,
    block_ids.DIALECT,
    speakers.DIALECT,
)
