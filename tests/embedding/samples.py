"""A document for the pipelines, and an embedding that needs no model."""

import re
import zlib

GUIDE = (
    "# Manual\n\n## Backups\n\nCopies are made nightly, and are kept for a month.\n\n"
    "## Printers\n\nHold the green button until the light blinks twice.\n\n"
    "| tray | paper |\n|---|---|\n| upper | letters |\n| lower | envelopes |\n\n"
    "## Parking\n\nSee the [map](https://example.org/map) for the free places.\n"
)
# Each section begins as the one before ends, which defeats offsets found by search.
REPEATED = "Left blank on purpose.\n\n" * 40
IMAGE = "![](data:image/png;base64," + "QUJD" * 200 + ")"


def word_vector(text):
    vector = [0.0] * 256
    for word in re.findall(r"\w+", text.lower()):
        vector[zlib.crc32(word.encode()) % 256] += 1
    return vector
