"""Define what a reader hands to the engine: a text, and what its file knows of it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from seamcut.config.checks import invalid, quoted
from seamcut.text import lazy_pattern, tidy_title

FilePath = str | os.PathLike[str]
LAID_OUT = "laid-out"  # The format of a text that is plain but for its `elements`.

# Python has one for each byte of a file's name that is not UTF-8, and no model's client sends it.
_SURROGATE = lazy_pattern("[\ud800-\udfff]")
# What stands for a space in a name, and the extension that a converter has left in it.
_JOINT = lazy_pattern(r"(?i)(?<=[^_])(?:_+|%20)(?=[^_])|(?<=.)\.(?:pdf|docx?|xlsx?|pptx?|html?)\Z")


@dataclass(slots=True)
class Page:
    """One page's stretch of the text. What lies between two pages is the mark of their break."""

    start: int
    end: int
    number: int  # From 1, or 0 if it is not known.
    is_recognised: bool = field(default=False, kw_only=True)  # OCR read some of its text.


class Element(NamedTuple):
    """Whole lines that are written as Markdown writes a heading, a pipe table, a fence or an
    image."""

    kind: Literal["heading", "table", "listing", "image"]
    start: int
    end: int
    level: int = 0  # A heading's.
    is_guessed: bool = False  # The file does not mark it.


@dataclass(frozen=True)
class Document:
    """A text, with the structure that its reader knows. The engine guesses only what is left out.

    Structure is given as offsets, so a text that has any must have LF line ends.
    """

    text: str
    format: str = ""  # The syntax of `text`, such as "markdown" or "csv". Empty if unknown.
    name: str = ""  # The file's.
    title: str | None = None  # It heads the context of every chunk.
    pages: tuple[Page, ...] = ()
    elements: tuple[Element, ...] = ()  # In order. Markdown needs only guesses and images.
    warnings: tuple[str, ...] = ()  # What the reader left out or could not read.

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"text must be a str, got {type(self.text).__name__}")
        if not isinstance(self.title, str | None):
            raise invalid("title", "a string", quoted(self.title))

    @property
    def has_structure(self) -> bool:
        return bool(self.pages or self.elements) or self.format == LAID_OUT

    def heading(self, from_name: bool, is_code: bool = False) -> str:
        """Return the given title or else, if `from_name`, the file's name less its extension.

        The name is written as words, since a search takes `report_2023` for one. A program is
        asked for by its very name.
        """
        if self.title and self.title.strip():
            return tidy_title(self.title)
        if not from_name or self.name == "-":
            return ""
        stem = _SURROGATE.sub("\ufffd", os.path.splitext(os.path.basename(self.name))[0])
        return tidy_title(stem if is_code else _JOINT.sub(" ", stem))
