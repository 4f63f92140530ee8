"""What a caller says about a document, beside its text."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath

from seamcut.config.checks import invalid, quoted
from seamcut.scan.formats.format import FilePath as FilePath
from seamcut.scan.titles import tidy_title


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
        has_name = from_name and self.name and self.name != "-"
        return tidy_title(PurePath(self.name or "").stem) if has_name else ""


UNNAMED = About()
