"""Say in a sentence what is wrong with a chunk, and what would mend it."""

from __future__ import annotations

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.preview.sizes import Scale

_CUT_IT = "To cut it, use --hard-limit or a lower --max-block-size."
_V2_CUT_IT = "The v2 engine cannot cut it. Use the native engine with --hard-limit."
# By `oversize_reason`: what stays whole, and the remedy in the native engine.
_KEPT_WHOLE = {
    "code_block_integrity": ("a code block", _CUT_IT),
    "table_integrity": ("a table", _CUT_IT),
    "latex_integrity": ("a formula", _CUT_IT),
    "related_code_group": ("a group of code blocks", _CUT_IT),
    "custom_rule": ("a match of --keep-together", "Narrow the pattern, or use --hard-limit."),
}


def warning_for(chunk: Chunk, scale: Scale, config: ChunkerConfig, count: int) -> str:
    """Return a chunk's warning, or "". `count` is the number of chunks in the document."""
    size = scale.measure(chunk)
    if size > scale.limit:
        reason = chunk.metadata.get("oversize_reason", "")
        what, remedy = _KEPT_WHOLE.get(reason, ("a stretch of text", _CUT_IT))
        remedy = _V2_CUT_IT if config.engine == "v2" else remedy
        excess = f"{size - scale.limit:,} {scale.unit}"
        return f"This chunk is {excess} over the limit, because {what} stays whole. {remedy}"
    if not chunk.text_for_embedding:
        return (
            "A reader would see no text here, so there is nothing to embed. "
            "Skip chunks whose text_for_embedding is empty."
        )
    if scale.is_crumb(size, count):
        return (
            "This chunk is under a tenth of the limit, and may say too little to be found. "
            "A higher --min-chunk-size or another --strategy may join it to a neighbour."
        )
    return ""
