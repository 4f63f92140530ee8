"""Read JSON, JSON Lines and YAML, in a file or a fence, as one block with its records."""

from __future__ import annotations

from collections.abc import Callable

from seamcut.scan.blocks import FENCE, fence_opener
from seamcut.scan.formats.escapes import show_escapes
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.scan.records import Records
from seamcut.text import Range, lazy_pattern, skip_whitespace, trim_end

Parser = Callable[[str, int, int], Records]

DATA = BlockKind("data", "code", verbatim=True)

_QUOTE = lazy_pattern("''")  # So YAML writes one between single quotes.


def _json(text: str, start: int, end: int) -> Records:
    from seamcut.scan.formats.json_records import json_records

    return json_records(text, start, end)


def _yaml(text: str, start: int, end: int, quoted: list[Range] | None = None) -> Records:
    from seamcut.scan.formats.yaml_records import yaml_records

    return yaml_records(text, start, end, quoted)


_PARSERS: dict[str, Parser] = {  # By the language of a fence.
    **dict.fromkeys(("json", "jsonc", "geojson", "jsonl", "ndjson"), _json),
    **dict.fromkeys(("yaml", "yml"), _yaml),
}


def add_block(outline: Outline, start: int, records: Records) -> None:
    text = outline.text
    if skip_whitespace(text, start) < len(text):
        outline.blocks.append(Block(start, trim_end(text, start, len(text)), DATA, records=records))


def _read_json(outline: Outline, start: int) -> None:
    text = outline.text
    end = len(text) if outline.is_end else max(text.rfind("\n"), start)  # A stream's whole lines.
    records = _json(text, skip_whitespace(text, start), end)
    add_block(outline, start, records)
    outline.hidden, outline.unclosed = show_escapes(outline, start, len(text)), end


def _last_lines(outline: Outline, near: int, until: int) -> str:
    return outline.text[outline.text.rfind("\n", 0, near) + 1 : until]


def _read_yaml(outline: Outline, start: int) -> None:
    text = outline.text
    quoted: list[Range] = []
    add_block(outline, start, _yaml(text, start, len(text), quoted))
    for first, last in quoted:
        if text[last - 1] == '"':
            outline.hidden += show_escapes(outline, first, last)
        else:
            for twice in _QUOTE.finditer(text, text.index("'", first) + 1, last - 1):
                outline.hidden += outline.replaced(*twice.span(), "'")


def fence_parser(text: str, block: Block) -> Parser | None:
    """Return the parser for the block, if it is a fence of JSON or YAML."""
    return _PARSERS.get(fence_opener(text, block)[2].lower()) if block.kind is FENCE else None


def escapes_of_fenced_file(outline: Outline) -> list[Range]:
    """Return the escapes of a JSON file that a converter has put in one fence. Those in any other
    fence stay, since the text may be about them."""
    if len(outline.blocks) != 1 or not (outline.is_start and outline.is_end):
        return []
    text, (block,) = outline.text, outline.blocks
    is_first = skip_whitespace(text, outline.resume.offset) >= block.start
    is_all = is_first and skip_whitespace(text, block.end) == len(text)
    if not is_all or fence_parser(text, block) is not _json:
        return []
    edges = show_escapes(outline, block.head_end, block.end)
    return list(zip(edges[::2], edges[1::2], strict=True))


def records_of(outline: Outline, block: Block) -> Records | None:
    """Return a block's records, parsing a fence when first asked. One that does not parse, such as
    an excerpt in a manual, has none and is cut as code."""
    text = outline.text
    resume = outline.resume
    if block.records is None and (parse := fence_parser(text, block)):
        end = block.kind.rows.body_end(text, block)
        is_whole = block.closed or outline.is_end
        is_whole &= not (resume.has_dropped_records and block.start < resume.offset)
        start = min(block.head_end + 1, end) if is_whole else end
        try:
            block.records = parse(text, start, end)
        except FormatError:
            block.records = Records(end)
    return block.records if block.records and block.records.keys else None


JSON = Format(_read_json, name="JSON", is_like_markdown=False, is_read_whole=True)
JSON_LINES = Format(_read_json, name="JSON Lines", is_like_markdown=False, history=_last_lines)
YAML = Format(_read_yaml, name="YAML", is_like_markdown=False, is_read_whole=True)
