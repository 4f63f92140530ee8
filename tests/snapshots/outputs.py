"""Write out what the native engine makes of a fixture, in a form that reads well in a diff."""

import json
from pathlib import Path

from seamcut import chunk_parent_child, chunk_qa
from seamcut.shapes.strings import cut_strings
from tests.property import checks
from tests.property.cases import STRATEGIES, Case

HERE = Path(__file__).parent
FIXTURES = {
    path.stem: path
    for folder in (HERE.parent / "baseline" / "fixtures", HERE / "fixtures")
    for path in sorted(folder.glob("*.md"))
}


def _sized(size, **settings):
    return {"max_chunk_size": size, "min_chunk_size": size // 8, "overlap_size": 0, **settings}


SETTINGS = {
    **{f"auto, {size}": _sized(size) for size in (120, 300, 1000)},
    **{f"{name}, 300": _sized(300, strategy_override=name) for name in STRATEGIES[1:]},
    "hard limit, 200": _sized(200, hard_limit=True),
    "250 bytes as tokens": _sized(1000, max_tokens=250),
    "options, 500": _sized(
        500,
        overlap_size=30,
        target_chunk_size=350,
        group_related_tables=True,
        strip_obsidian_block_ids=True,
        max_split_level=2,
    ),
}
_CHECKED_ELSEWHERE = ("chunk_index", "total_chunks", "strategy", "section_path")


def _quoted(value):
    return json.dumps(value, ensure_ascii=False)


def _with_content_named(text, content):
    """The offsets fix the content, so only its ends are shown."""
    ends = content if len(content) < 44 else f"{content[:20]}…{content[-20:]}"
    return _quoted(text.replace(content, f"⟦{ends}⟧"))


def _lines(chunk, indent=""):
    metadata = {k: v for k, v in chunk.metadata.items() if k not in _CHECKED_ELSEWHERE}
    place = f"{chunk.start_offset}-{chunk.end_offset} lines {chunk.start_line}-{chunk.end_line}"
    yield f"{indent}{place} {' '.join(f'{k}={_quoted(v)}' for k, v in metadata.items())}"
    yield f"{indent}  {_with_content_named(chunk.text_for_embedding, chunk.content)}"


def _parts(text):
    for name, settings in SETTINGS.items():
        case = Case(text, settings)
        # A refreshed snapshot must not be able to bless lost text or a broken limit.
        for check in (*checks.OF_ONE_RUN, *checks.OF_BLOCKS):
            check(case)
        yield name, [line for chunk in case.chunks for line in _lines(chunk)]

    passages = cut_strings(text, Case(text, _sized(400, overlap_size=40)).config)
    yield "strings for Dify, 400", [_with_content_named(s, chunk.content) for chunk, s in passages]
    families = []
    for parent, children in chunk_parent_child(text, 600, 250):
        families += _lines(parent)
        families += (line for child in children for line in _lines(child, "    "))
    yield "parents 600, children 250", families
    yield "questions", [_quoted(pair) for pair in chunk_qa(text)]


def output_of(fixture):
    text = FIXTURES[fixture].read_bytes().decode()
    return "\n".join(f"## {name}\n" + "\n".join([*lines, ""]) for name, lines in _parts(text))
