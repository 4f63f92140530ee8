"""The table of dialects. Where two claim one line, the earlier row has it.

A row's `finish` sees what those of earlier rows have added to the outline.
"""

from seamcut.scan.dialects import (
    admonitions,
    block_ids,
    captions,
    clauses,
    comments,
    containers,
    controls,
    data_uris,
    details,
    footnotes,
    front_matter,
    html_tables,
    labels,
    math,
    mdx,
    mdx_imports,
    pages,
    speakers,
    tabs,
    wiki,
)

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
    captions.DIALECT,
    data_uris.DIALECT,
    mdx_imports.DIALECT,
    block_ids.DIALECT,
    speakers.DIALECT,
)
