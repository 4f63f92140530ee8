"""Strip Obsidian's `^id` from the end of a line."""

import re

from seamcut.scan.dialect import Dialect
from seamcut.text import lazy_pattern

DIALECT = Dialect(
    example="Wasps rob weak hives. ^wasps",
    setting="strip_obsidian_block_ids",
    strips=lazy_pattern(r"(?:(?<![ \t])[ \t]+|^)\^[A-Za-z0-9-]+(?=[ \t]*$)", re.M),
)
