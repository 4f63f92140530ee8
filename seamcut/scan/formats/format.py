"""Define what the scanner needs to know of a format that is not Markdown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from seamcut.scan.outline import Outline


class FormatError(ValueError):
    """Reports that a text is not valid. The scanner then warns, and reads it as `PLAIN`."""

    def __init__(self, problem: str, at: int) -> None:
        super().__init__(problem)
        self.at = at


@dataclass(frozen=True, eq=False)
class Format:
    # Fills the outline's blocks and headings from an offset on.
    read: Callable[[Outline, int], None]
    shows: Callable[[str], bool] | None = None  # Tells the format by the start of a text.
    setting: str = ""  # If there is one, the format is read only when this setting is on.
    name: str = "text"  # For messages.
    # If not, all that is hidden or a heading is what `read` says: no dialect's pass follows, and
    # no inline markup or list is looked for.
    is_like_markdown: bool = True
    # What a stream's next round needs of the text before the second offset, to read it rightly from
    # the first. With this, `read` sets `unclosed` to where later text could change its findings.
    history: Callable[[Outline, int, int], str] | None = None
    is_read_whole: bool = False  # It cannot be read from its midst, so a stream holds all of it.
    is_markup: bool = False  # Most of it is hidden, so it is cut and sized by what is seen.


PLAIN = Format(lambda outline, at: None, is_like_markdown=False)
