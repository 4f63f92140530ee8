"""Tell users where parity with v2 cost them text. The message holds none of that text."""

from __future__ import annotations

import logging

logger = logging.getLogger("seamcut.v2")
PLACES_SHOWN = 5


def warn_of(losses: list[str]) -> None:
    """Log one warning for a document's losses, if it has any."""
    if not losses:
        return
    hidden = len(losses) - PLACES_SHOWN
    logger.warning(
        "the v2 engine dropped text, as dify-markdown-chunker v2 does: %s%s. "
        'The native engine (engine="native") keeps all of it.',
        "; ".join(losses[:PLACES_SHOWN]),
        f"; and {hidden} more" if hidden > 0 else "",
    )
