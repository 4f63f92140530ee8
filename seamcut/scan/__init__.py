"""Say what a text is: its blocks, sections, line roles and hidden ranges.

`scan(with_lf(text))` gives the `Outline`. This package alone knows syntax; later stages read what
it found.
"""

from seamcut.scan.outline import Block, BlockKind, Origin, Outline, Section
from seamcut.scan.scanner import scan

__all__ = ["Block", "BlockKind", "Origin", "Outline", "Section", "scan"]
