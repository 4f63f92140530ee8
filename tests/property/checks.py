"""What must hold of native chunks. The tests and the fuzzer both run these."""

from __future__ import annotations

import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from seamcut import Chunk, StreamingConfig, analyze_markdown
from seamcut.shapes.nesting import cut_nested
from seamcut.shapes.strings import cut_strings
from tests.property.cases import Case, embed, scan, with_lf

Span = tuple[int, int]

_LINE_END = re.compile(r"\r\n|\r|\n")
_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+(?=[ \t]*(?![^\r\n]))")
_HEADER_PATH = re.compile(r"(/[^/]+)*")
_ATOMIC = {  # The kinds of block that each setting lets pass the maximum.
    "preserve_atomic_blocks": ("fence", "table", "html_table"),
    "group_related_tables": ("table", "html_table"),
    "preserve_latex_blocks": ("math",),
}


def span(chunk: Chunk) -> Span:
    assert chunk.start_offset is not None and chunk.end_offset is not None, "no offsets"
    return chunk.start_offset, chunk.end_offset


def _line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _LINE_END.finditer(text))]


def _bytes(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def _is_limited(case: Case) -> bool:
    return bool(case.config.hard_limit or case.config.max_tokens or case.config.max_block_size)


def _is_blank(text: str) -> bool:
    return not text.removeprefix("\ufeff").strip()


def _without_ids(text: str) -> str:
    """With spaces in their place, so that offsets hold."""
    return _BLOCK_ID.sub(lambda match: " " * len(match[0]), text)


def _cover(case: Case, chunks: Sequence[Chunk], parent: Chunk | None = None) -> None:
    text, may_overlap = case.text, case.strategy == "fixed_size"
    at, stop = whole = span(parent) if parent else (0, len(text))
    if case.config.strip_obsidian_block_ids:  # An id alone makes no chunk.
        text = _without_ids(text)
    at += at == 0 and text.startswith("\ufeff")
    for start, end in map(span, chunks):
        assert whole[0] <= start < end <= stop, f"{start}..{end} is outside {whole}"
        assert may_overlap or start >= at, f"repeated: {text[start:at]!r}"
        assert not text[at:start].strip(), f"lost: {text[at:start]!r}"
        at = max(at, end)
    assert not text[at:stop].strip(), f"lost: {text[at:stop]!r}"


def nothing_is_lost_or_repeated(case: Case) -> None:
    _cover(case, case.chunks)


def offsets_are_exact(case: Case) -> None:
    for chunk in case.chunks:
        source = with_lf(case.text[slice(*span(chunk))])
        if case.config.strip_obsidian_block_ids and "^" in case.text:
            remaining = iter(source)
            assert all(char in remaining for char in chunk.content), "content was invented"
            kept = iter(chunk.content)
            prose = "".join(_without_ids(case.text)[slice(*span(chunk))].split())
            assert all(char in kept for char in prose), f"{source!r} lost more than its ids"
        else:
            assert chunk.content == source, f"{chunk.content!r} is not {source!r}"


def chunks_are_numbered(case: Case) -> None:
    for index, chunk in enumerate(case.chunks):
        found = [chunk.metadata[key] for key in ("chunk_index", "total_chunks", "strategy")]
        assert found == [index, len(case.chunks), case.strategy], f"chunk {index} has {found}"


def limits_hold(case: Case) -> None:
    config = case.config
    for chunk in case.chunks:
        if config.hard_limit:
            assert chunk.size <= config.max_chunk_size, f"{chunk.size} characters"
        if config.max_tokens:
            size = _bytes(chunk.text_for_embedding)
            assert size <= config.max_tokens, f"{size} tokens"


def oversize_is_explained(case: Case) -> None:
    config, text = case.config, with_lf(case.text)
    if config.max_tokens:  # Sizes are then in tokens, and every block is cut to fit.
        assert not any(chunk.is_oversize for chunk in case.chunks), "oversize under a token limit"
        return
    for chunk in case.chunks:
        is_over = chunk.size > config.max_chunk_size
        if not config.strip_obsidian_block_ids:
            assert is_over or not chunk.is_oversize, "a chunk that fits is called oversize"
        if not is_over:
            continue
        assert chunk.metadata.get("oversize_reason"), f"no reason for {chunk.content!r}"
        start, end = (len(with_lf(case.text[:at])) for at in span(chunk))
        if chunk.metadata["oversize_reason"] == "custom_rule":
            kept = [r["pattern"] for r in config.custom_rules if r["action"] == "keep_together"]
            trimmed = re.match(r"[^\S\n]*", text[end:])[0]  # A match may end in spaces.
            lines = f"{chunk.content}{trimmed}\n"
            assert any(re.search(p, lines, re.M) for p in kept), "no rule applies"
            continue
        kinds = {kind for key, kinds in _ATOMIC.items() if getattr(config, key) for kind in kinds}
        atomic = [
            block
            for block in scan(text).blocks
            if block.kind.name in kinds and block.start < end and start < block.end
        ]
        assert atomic, f"nothing atomic in {chunk.content!r}"
        smallest = min(block.end - block.start for block in atomic)
        assert smallest <= (config.max_block_size or smallest), "a block beyond its bound is whole"
        around = text[start : atomic[0].start], text[atomic[-1].end : end]
        company = sum(len(part.strip()) for part in around)
        assert company <= config.max_chunk_size, f"{company} characters beside an oversize block"


def spans_are_whole(case: Case, spans: Iterable[Span]) -> None:
    """No chunk begins or ends between the first and last visible characters of a span."""
    edges = sorted(edge for chunk in case.chunks for edge in span(chunk))
    for start, end in spans:
        block = case.text[start:end]
        first, last = end - len(block.removeprefix("\ufeff").lstrip()), start + len(block.rstrip())
        inside = edges[bisect_right(edges, first) : bisect_right(edges, last - 1)]
        assert not inside, f"cut at {inside[0] - start} of {block!r}"


def _blocks_are_whole(case: Case, kind: str, is_asked_for: bool) -> None:
    if is_asked_for and not _is_limited(case) and case.strategy != "fixed_size":
        starts = [*_line_starts(case.text), len(case.text)]
        blocks = getattr(analyze_markdown(case.text, case.config), kind)
        spans_are_whole(case, ((starts[b.start_line - 1], starts[b.end_line]) for b in blocks))


def code_is_whole(case: Case) -> None:
    _blocks_are_whole(case, "code_blocks", case.config.preserve_atomic_blocks)


def tables_are_whole(case: Case) -> None:
    _blocks_are_whole(case, "tables", case.config.preserve_atomic_blocks)


def formulas_are_whole(case: Case) -> None:
    _blocks_are_whole(case, "latex_blocks", case.config.preserve_latex_blocks)


def overlap_is_capped(case: Case) -> None:
    config = case.config
    for earlier, later in pairwise(case.chunks):
        for overlap, source in (
            (later.metadata.get("previous_content", ""), earlier),
            (earlier.metadata.get("next_content", ""), later),
        ):
            cap = min(config.overlap_size, config.overlap_cap_ratio * source.size)
            assert len(overlap) <= cap, f"{overlap!r} is longer than {cap}"


def overlap_is_in_metadata(case: Case) -> None:
    chunks = case.chunks
    if case.strategy == "fixed_size" or not case.config.overlap_size:
        keys = {key for chunk in chunks for key in chunk.metadata}
        assert not keys & {"previous_content", "next_content"}, "overlap that was not asked for"
    if case.strategy == "fixed_size" or not chunks:
        return
    assert "previous_content" not in chunks[0].metadata, "overlap before the first chunk"
    assert "next_content" not in chunks[-1].metadata, "overlap after the last chunk"
    for earlier, later in pairwise(chunks):
        assert span(earlier)[1] <= span(later)[0], "contents overlap"
        tail = later.metadata.get("previous_content", "")
        head = earlier.metadata.get("next_content", "")
        assert earlier.content.rstrip().endswith(tail.rstrip()), f"{tail!r} is no tail"
        assert later.content.lstrip().startswith(head.lstrip()), f"{head!r} is no head"


def start_lines_never_decrease(case: Case) -> None:
    lines = [chunk.start_line for chunk in case.chunks]
    assert lines == sorted(lines), f"start lines {lines}"


def no_chunk_is_blank(case: Case) -> None:
    for chunk in case.chunks:
        assert chunk.content.strip(), f"blank chunk of {case.text[slice(*span(chunk))]!r}"


def lines_are_covered(case: Case) -> None:
    if _is_blank(case.text):
        assert not case.chunks, "chunks of blank text"
        return
    starts = _line_starts(case.text)
    covered: set[int] = set()
    for chunk in case.chunks:
        covered.update(range(chunk.start_line, chunk.end_line + 1))
        start, end = span(chunk)
        first, last = bisect_right(starts, start), bisect_right(starts, end - 1)
        assert chunk.start_line <= first <= last <= chunk.end_line, f"{chunk} is at {first}-{last}"
    wrong = covered ^ set(range(1, len(starts) + 1))
    assert not wrong, f"lines {sorted(wrong)} are missed or invented"


def content_is_a_substring(case: Case) -> None:
    if case.config.strip_obsidian_block_ids:
        return
    source, at = with_lf(case.text), 0
    for chunk in case.chunks:
        at = source.find(with_lf(chunk.content), at)
        assert at >= 0, f"{chunk.content!r} is not in the source, or is out of order"


def header_paths_are_well_formed(case: Case) -> None:
    for chunk in case.chunks:
        path, titles = chunk.metadata["header_path"], chunk.metadata["section_path"]
        assert isinstance(path, str) and _HEADER_PATH.fullmatch(path), f"header_path {path!r}"
        joined = "".join("/" + title.replace("/", "∕") for title in titles)
        assert path == joined or (path == "/__preamble__" and not titles), f"{path!r}, {titles}"


def _same(found: Sequence[dict[str, Any]], expected: Sequence[dict[str, Any]]) -> None:
    for index, (one, other) in enumerate(zip(found, expected, strict=False)):
        for key in sorted(one.keys() | other.keys(), key=lambda key: "offset" not in key):
            a, b = one.get(key), other.get(key)
            assert a == b, f"chunk {index} has {key} {a!r:.300}, not {b!r:.300}"
    assert len(found) == len(expected), f"{len(found)} chunks, not {len(expected)}"


def _records(chunks: Iterable[Chunk], *ignored: str) -> list[dict[str, Any]]:
    fields = (
        "start_offset",
        "end_offset",
        "content",
        "start_line",
        "end_line",
        "text_for_embedding",
    )
    records = [{name: getattr(c, name) for name in fields} | c.metadata for c in chunks]
    return [{k: v for k, v in record.items() if k not in ignored} for record in records]


def line_ends_do_not_matter(case: Case) -> None:
    text = with_lf(case.text)
    expected, *others = (
        _records(
            case.chunker.chunk(text.replace("\n", ending), name=case.name),
            "start_offset",
            "end_offset",
        )
        for ending in ("\n", "\r\n", "\r")
    )
    for found in others:
        _same(found, expected)


def streamed(case: Case, **sizes: Any) -> Case:
    """The case with the chunks that a stream gives."""
    stream, twin = io.StringIO(case.text, newline=""), case.using()
    twin.chunks = list(case.chunker.chunk_stream(stream, StreamingConfig(**sizes), name=case.name))
    return twin


def stream_equals_batch(case: Case) -> None:
    if case.config.use_adaptive_sizing and len(case.text) > 64:  # It judges the first buffer.
        case = case.without("use_adaptive_sizing")
    buffer_size = (64, 1000, 4099, 100_000)[len(case.text) % 4]
    found = streamed(case, buffer_size=buffer_size).chunks
    _same(_records(found), _records(case.chunks, "total_chunks"))


def cramped_stream_loses_nothing(case: Case) -> None:
    """With too little memory a stream may cut elsewhere, but it owes the rest."""
    cramped = streamed(case, max_memory_mb=1)
    for check in OF_ANY_CUT:
        check(cramped)


def children_cover_their_parents(case: Case) -> None:
    if case.strategy in ("semantic", "fixed_size"):
        return
    child = case.without("target_chunk_size", "strategy_override").using(
        max_chunk_size=case.config.max_chunk_size // 3 + 1, overlap_size=0
    )
    families = cut_nested(case.document, case.config, child.config)
    _same(_records(parent for parent, _ in families), _records(case.chunks))
    for parent, children in families:
        _cover(case, children, parent)
    child.chunks = [chunk for _, children in families for chunk in children]
    for check in (offsets_are_exact, limits_hold, no_chunk_is_blank):
        check(child)


def passages_stay_within_limits(case: Case) -> None:
    config = case.config
    is_markup = scan("", name=case.name).facts.is_markup
    for include_context in (True, False):
        passages = cut_strings(
            case.text, config, include_context=include_context, embed=embed, name=case.name
        )
        _cover(case, [chunk for chunk, _ in passages])
        for chunk, text in passages:
            assert text or not chunk.text_for_embedding, f"no passage for {chunk.content!r}"
            if config.max_tokens:
                assert _bytes(text) <= config.max_tokens, f"too many tokens in {text!r}"
            if text and not include_context:
                assert is_markup or text.endswith(chunk.content), f"{text!r} lacks its content"
                is_bars = (
                    is_markup and config.max_chunk_size < 30
                )  # Those of empty cells go together.
                assert not config.hard_limit or is_bars or len(text) <= config.max_chunk_size, (
                    f"{text!r}"
                )


OF_ANY_CUT = (
    nothing_is_lost_or_repeated,
    offsets_are_exact,
    limits_hold,
    overlap_is_capped,
    overlap_is_in_metadata,
    start_lines_never_decrease,
    no_chunk_is_blank,
    lines_are_covered,
    content_is_a_substring,
    header_paths_are_well_formed,
)
OF_ONE_RUN = (*OF_ANY_CUT, chunks_are_numbered, oversize_is_explained)
OF_BLOCKS = (code_is_whole, tables_are_whole, formulas_are_whole)
# Each of these cuts the text again.
OF_FURTHER_RUNS = (
    line_ends_do_not_matter,
    stream_equals_batch,
    children_cover_their_parents,
    passages_stay_within_limits,
)
