"""What a format that is not Markdown declares."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass

from seamcut.scan.outline import Outline

FilePath = str | os.PathLike[str]

SAMPLE = 4000  # How much of a text's start may show its format.


@dataclass(frozen=True, eq=False)
class Format:
    extensions: str  # With spaces between them.
    # Fills the outline's blocks and headings from an offset on. The dialects' passes follow.
    read: Callable[[Outline, int], None]
    shows: Callable[[str], bool] | None = None  # Is a nameless text with this start of the format?
    setting: str = ""  # If there is one, the format is read only when this setting is on.
