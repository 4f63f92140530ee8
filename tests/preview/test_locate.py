import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.preview.locate import tile

LINES = [
    "# A",
    "## B",
    "### C",
    "",
    "",
    "same",
    "😀 text",
    "  - item",
    "```",
    "| a |",
    "|---|",
    "x:",
]


@pytest.mark.parametrize(
    ("text", "options", "lost"),
    [
        (
            "# Title\nLost.\n\nSteps:\n- mix the flour and the water well",
            {"strategy_override": "list_aware"},
            ["# Title\nLost."],
        ),
        ("### 😀\r\nLost too.\r\n## A\r\n## B", {}, ["### 😀\r\nLost too."]),
        ("### A\n### B\n### C", {}, ["### A\n### B\n### C"]),
        ("~~~\nx = a ^b\n~~~", {"strip_obsidian_block_ids": True}, ["^b"]),
        ("| a |\n|---|\n| $$x$$ |\n| b |", {}, []),  # Repeated, not lost.
    ],
)
def test_what_v2_drops_is_found(text, options, lost):
    pieces = tile(text, chunk_markdown(text, ChunkerConfig(engine="v2", **options)))
    assert [text[start:end].strip() for start, end, chunk in pieces if chunk is None] == lost


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(LINES), min_size=1, max_size=40),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([{}, {"engine": "v2"}, {"strategy_override": "fixed_size"}]),
)
def test_pieces_cover_the_text_once_and_show_every_chunk(lines, line_end, options):
    text = line_end.join([*lines, "end"])
    chunks = chunk_markdown(text, ChunkerConfig(40, 5, 5, **options))
    pieces = tile(text, chunks)
    assert "".join(text[start:end] for start, end, _ in pieces) == text
    shown = {piece.chunk for piece in pieces}
    assert shown - {None} == set(range(len(chunks)))
    assert None not in shown or options == {"engine": "v2"}


def test_a_long_repeat_does_not_lose_the_place():
    # The lone "$$" pairs with a far one, so v2 gives the blocks between them twice.
    blocks = "".join(f"Step {n}.\n\n```\n{f'run({n})' * 30}\n```\n\n" for n in range(150))
    text = f"Costs $$\n\n{blocks}or $$\n\n" * 2
    chunks = chunk_markdown(text, ChunkerConfig(300, 30, 0, engine="v2"))
    assert sum(chunk.size for chunk in chunks) > 1.5 * len(text)
    pieces = tile(text, chunks)
    assert [piece.chunk for piece in pieces if piece.chunk is None] == []
    assert len(pieces) == len(chunks)
