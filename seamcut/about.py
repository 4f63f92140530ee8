"""What a caller says about a document, beside its text."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import PurePath

from seamcut.config.checks import invalid, quoted
from seamcut.scan.formats.format import FilePath as FilePath
from seamcut.scan.titles import tidy_title

# Python has one for each byte of a file's name that is not UTF-8, and no model's client sends it.
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class About:
    """`name` is the file's. `title` heads the context of every chunk."""

    name: FilePath | None = None
    title: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.title, str | None):
            raise invalid("title", "a string", quoted(self.title))

    def heading(self, from_name: bool) -> str:
        """The title that was given or else, if `from_name`, the file's name less its extension."""
        if self.title and self.title.strip():
            return tidy_title(self.title)
        if not from_name or not self.name or self.name == "-":
            return ""
        return tidy_title(_SURROGATE.sub("\ufffd", PurePath(self.name).stem))


UNNAMED = About()
