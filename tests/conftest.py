"""The generators that the property tests share. Their grammar is in tests/property/markdown.py."""

import random
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.property import markdown
from tests.property.cases import SETTINGS_BYTES, SIZES, Case, settings_from
from tests.property.markdown import Dice

settings.register_profile(
    "seeded",
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# pytest tests/property --hypothesis-profile=explore tries new examples, and more of them.
settings.register_profile(
    "explore", settings.get_profile("seeded"), max_examples=1000, derandomize=False
)
settings.load_profile("seeded")


@pytest.fixture
def no_ocr(monkeypatch):
    """As if the extra were not installed."""
    monkeypatch.setitem(sys.modules, "rapidocr", None)


def even_bytes(size):
    """Hypothesis's own bytes are mostly zeros, which would leave most options untried."""
    return st.integers(0, 2**32).map(lambda seed: random.Random(seed).randbytes(size * bool(seed)))


def made_by(make):
    """What a rule of the grammar makes."""
    return even_bytes(48).map(lambda data: make(Dice(data)))


def any_settings(sizes=SIZES):
    return even_bytes(SETTINGS_BYTES).map(lambda data: settings_from(data, sizes))


blocks = made_by(markdown.block)
scraps = even_bytes(20).map(markdown.scraps)
line_ends = st.sampled_from(["\n", "\n", "\r\n", "\r"])
openings = st.sampled_from(["", "", "", "\ufeff", "\n\n", *markdown.FRONT_MATTER])
# Mostly real Markdown, with broken syntax and arbitrary characters between.
parts = st.integers(0, 7).flatmap(lambda n: {6: scraps, 7: st.text(max_size=20)}.get(n, blocks))


@st.composite
def documents(draw):
    gap = draw(st.sampled_from(["\n\n", "\n\n", "\n", "\n \n\n"]))
    body = gap.join(draw(st.lists(parts, min_size=2, max_size=6)))
    text = draw(openings) + body + draw(st.sampled_from(["\n", "", "\n\n "]))
    return text.replace("\n", draw(line_ends))


@st.composite
def cases(draw):
    return Case(draw(documents()), draw(any_settings())).brief()


@st.composite
def cases_around(draw, make):
    """A case with no hard limit, and the span of a block that was put in it on purpose."""
    first, rest = draw(st.sampled_from([("", ""), ("", ""), ("> ", "> "), ("- a\n\n  ", "  ")]))
    body = first + draw(made_by(make)).replace("\n", f"\n{rest}")
    before = "".join(f"{block}\n\n" for block in draw(st.lists(blocks, max_size=1)))
    before = draw(openings) + before + draw(st.sampled_from(["Like this:\n\n", "# Title\n"]))
    after = "\n\n" + "\n\n".join(draw(st.lists(parts, max_size=1)))
    ending = draw(line_ends)
    lead, before, body, after = (
        piece.replace("\n", ending) for piece in (first, before, body, after)
    )
    case = Case(before + body + after, draw(any_settings(SIZES[:8])))
    free = case.without("hard_limit", "max_tokens", "max_block_size", "target_chunk_size")
    return free, (len(before) + len(lead), len(before) + len(body))
