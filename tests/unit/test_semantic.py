"""The semantic strategy with a real model, on model-written text."""

import io
import tracemalloc
from itertools import permutations

import pytest

from seamcut import MarkdownChunker, chunk_markdown
from tests.unit.support import EN, EN2, contents, doc, holder, sized

BREAD = (
    "Sourdough bread rises because wild yeast ferments the flour. The baker feeds the starter "
    "with flour and water each morning. Kneading the dough builds gluten. The loaf proofs in a "
    "basket overnight. A hot oven full of steam gives the bread a crisp crust. Let the loaf cool "
    "before slicing it."
)
STARS = (
    "A massive star ends its life in a supernova. The core of the star collapses into a neutron "
    "star or a black hole. Astronomers watch such explosions with large telescopes. The light may "
    "come from a galaxy millions of light years away. The remnant glows as a nebula for ages."
)
LOANS = (
    "A mortgage is a loan that is secured on a house. The bank sets the interest rate by the "
    "borrower's credit score. Monthly payments cover both interest and principal. A larger deposit "
    "makes the loan cheaper. Borrowers often refinance when rates fall. Missed payments can lead "
    "the lender to foreclose. Most mortgages run for thirty years."
)
FOOTBALL = (
    "The striker scored twice in the first half of the match. The goalkeeper then saved a penalty. "
    "The referee sent off a defender for a late tackle. Fans in the stadium cheered the home team. "
    "The win takes the club to the top of the football league."
)
TOPICS = (BREAD, STARS, LOANS, FOOTBALL)


@pytest.fixture(scope="module")
def embed():
    pytest.importorskip("onnxruntime")
    from seamcut.tune import load_embedder

    return load_embedder()


def chunker(embed, size=2000, **settings):
    config = sized(size, **{"strategy_override": "semantic", "min_chunk_size": 60, **settings})
    return MarkdownChunker(config, embed=embed)


@pytest.mark.parametrize("gap", [" ", "\n\n"], ids=["one paragraph", "paragraphs"])
@pytest.mark.parametrize("topics", list(permutations(TOPICS))[::7], ids=lambda t: t[0][:9])
def test_cuts_fall_where_the_topic_changes(embed, topics, gap):
    assert contents(chunker(embed).chunk(gap.join(topics))) == list(topics)


def test_a_paragraph_break_within_a_topic_is_no_cut(embed):
    text = f"{BREAD} {STARS}".replace(". The loaf", ".\n\nThe loaf")
    assert [chunk.content[:9] for chunk in chunker(embed).chunk(text)] == ["Sourdough", "A massive"]


def test_the_sizes_bind(embed):
    text = " ".join(TOPICS)
    small = chunker(embed, 200).chunk(text)
    assert all(chunk.size <= 200 and chunk.content.endswith(".") for chunk in small)
    large = chunker(embed, min_chunk_size=450).chunk(text)
    assert contents(large) == [f"{BREAD} {STARS}", f"{LOANS} {FOOTBALL}"]


def test_a_change_of_topic_inside_a_block_is_no_cut(embed):
    block = "```\n" + f"{STARS} {LOANS}".replace(". ", ".\n\n") + "\n```"
    assert holder(chunker(embed, 400).chunk(doc(BREAD, block, FOOTBALL)), block).is_oversize


def test_a_file_streams_to_the_same_cuts(embed, tmp_path):
    text = " ".join(TOPICS)
    (tmp_path / "topics.txt").write_text(text)
    assert contents(chunker(embed).chunk_file_streaming(tmp_path / "topics.txt")) == list(TOPICS)
    assert contents(chunker(embed).chunk_stream(io.StringIO(text))) == list(TOPICS)


def test_calls_are_batched_and_no_sentence_is_sent_twice():
    calls = []

    def record(texts):
        calls.append(texts)
        return [[1.0, len(text)] for text in texts]

    chunker(record, 300).chunk(" ".join(f"Bed {n} is watered." for n in range(300)))
    sent = [text for call in calls for text in call]
    assert len(sent) == len(set(sent)) == 300
    assert len(calls) <= 20


def test_remembered_vectors_take_little_memory():
    sentences, width = 1000, 256
    text = " ".join(f"Bed {n} is watered." for n in range(sentences))
    cutter = chunker(lambda texts: [[len(text), *[1] * (width - 1)] for text in texts], 300)
    tracemalloc.start()
    try:
        cutter.chunk(text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 16 * sentences * width  # A list of floats takes 32 bytes for each.


def test_with_no_embedder_the_error_says_so():
    with pytest.raises(ValueError, match="needs an embedder"):
        chunk_markdown(EN, sized(100, strategy_override="semantic"))


@pytest.mark.parametrize(
    "broken",
    [
        lambda texts: [[1.0]],
        lambda texts: [[float("nan")] for _ in texts],
        lambda texts: [[1.0] * len(text) for text in texts],
    ],
    ids=["too few", "not finite", "ragged"],
)
def test_bad_vectors_are_an_error(broken):
    with pytest.raises(ValueError, match="embed"):
        chunker(broken, 100).chunk(doc(EN, EN2))


def test_the_embedders_own_error_reaches_the_caller():
    def refuse(texts):
        raise ConnectionError("quota spent")

    with pytest.raises(ConnectionError, match="quota spent"):
        chunker(refuse, 100).chunk(doc(EN, EN2))
