"""Say what a text is: its blocks, sections, line roles and hidden ranges.

`scan(document)` gives the `Outline`. This package alone knows syntax; later stages read what
it found.
"""

from seamcut.scan.outline import Block, BlockKind, Outline, Section
from seamcut.scan.scanner import scan

__all__ = ["Block", "BlockKind", "Outline", "Section", "scan"]
