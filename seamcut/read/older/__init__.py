"""Read DOC, XLS, PPT and RTF. Each is mended before anydoc converts it, since anydoc drops what
raises, lowers or hides a run of text."""

from __future__ import annotations

from typing import NamedTuple

from seamcut.read.symbols import as_script, symbols_of

HIDDEN_TEXT = "hidden text is left out; to read it, unhide it"


class Look(NamedTuple):
    """What changes the meaning of a run's characters."""

    shift: int = 0  # Above 0 if it is raised, and below 0 if it is lowered.
    font: str = ""
    is_hidden: bool = False
    is_deleted: bool = False  # By a tracked change.

    @property
    def changes_text(self) -> bool:
        return bool(self.shift or self.is_hidden or symbols_of(self.font))

    def shown(self, text: str, before: str = "") -> str:
        """Return the characters that a reader sees. `before` is the one that they follow."""
        if table := symbols_of(self.font):  # Such a font draws "m" as it draws U+F06D.
            text = "".join(table.get(ord(c) | 0xF000 if c <= "\xff" else ord(c), c) for c in text)
        return as_script(text, self.shift > 0, before) if self.shift and text else text
