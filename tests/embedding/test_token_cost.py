"""How much text the tokenizer is given, and what a wrong estimate may not change."""

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.size import TokenLimit, token_limit
from seamcut.size.counters import count_bytes
from seamcut.size.estimate import Estimator
from tests.embedding.models import BPE, UNIGRAM, WORDPIECE, recounter

SENTENCES = {
    "English": "Ferry {} leaves the harbour at noon, and it comes back before the evening tide. ",
    "Russian": "Паром {} выходит из гавани в полдень и возвращается до вечернего прилива. ",
    "Chinese": "第{}号渡轮中午离开港口，并在傍晚涨潮之前返回。",
}


def document(sentence, sections=12):
    def paragraph(n):
        return "".join(sentence.format(n * 7 + k) for k in range(1 + n % 3))

    return "\n\n".join(
        f"## Route {s}\n\n" + "\n\n".join(paragraph(s * 20 + n) for n in range(20))
        for s in range(sections)
    )


def recording(count):
    seen = []

    def counted(text):
        seen.append(text)
        return count(text)

    return counted, seen


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("model", [WORDPIECE, BPE, UNIGRAM])
def test_the_tokenizer_reads_the_text_little_more_than_once(model, language):
    count, seen = recording(recounter(model))
    text = document(SENTENCES[language])
    chunks = chunk_markdown(text, ChunkerConfig(max_tokens=256, tokenizer=count))
    counts = [recounter(model)(chunk.text_for_embedding) for chunk in chunks]
    assert sum(map(len, seen)) < 1.7 * len(text)
    assert [chunk.metadata["token_count"] for chunk in chunks] == counts
    assert max(counts) <= 256
    assert sum(counts) / len(counts) > 0.6 * 256


def test_bytes_are_estimated_exactly():
    text = "Plain,  2 words\n\té Ω ж ع स — か 你 한 🙂 \ud800"
    assert Estimator(count_bytes)(text) == pytest.approx(count_bytes(text))


def test_an_estimate_does_not_depend_on_earlier_ones():
    texts = [*SENTENCES.values()]
    shared = Estimator(recounter(BPE))
    assert [*map(shared, texts)] == [Estimator(recounter(BPE))(text) for text in texts]


def test_only_the_classes_in_a_text_are_priced_and_each_once():
    count, seen = recording(len)
    estimate = Estimator(count)
    estimate("plain words")
    estimate("more plain words")
    assert len(seen) == 2


def test_a_context_is_counted_once_and_a_short_one_never():
    count, seen = recording(len)
    limit = TokenLimit(100, count)
    for text in ("short", "long " * 20, "щи") * 3:
        assert limit.is_within(text, 50) == (len(text) <= 50)
    assert [seen.count(text) for text in ("short", "long " * 20, "щи")] == [0, 1, 1]


def test_a_short_context_is_counted_by_a_function_that_asks_more_than_a_token_a_character():
    assert not TokenLimit(100, lambda text: 20 * len(text)).is_within("short", 50)


@pytest.mark.parametrize("strategy", ["auto", "fixed_size"])
def test_chunks_are_full_though_the_estimate_is_far_too_high(strategy):
    config = ChunkerConfig(
        max_tokens=200,
        tokenizer=lambda text: len(text) - 4 * text.count("zzzzz"),
        strategy_override=strategy,
    )
    chunks = chunk_markdown("zzzzz " * 2000, config)
    assert min(chunk.metadata["token_count"] for chunk in chunks[:-2]) > 100


def test_a_block_that_fits_stays_whole_though_the_estimate_is_far_too_low():
    block = "```\n" + "z = 1\n" * 16 + "```"  # 184 tokens.
    config = ChunkerConfig(max_tokens=200, tokenizer=lambda text: len(text) + 5 * text.count("z"))
    chunks = chunk_markdown(f"{block}\n\n{'z' * 90}\n\n" * 3, config)
    assert sum(block in chunk.content for chunk in chunks) == 3


@pytest.mark.parametrize("parallelism", ["true", "false"])
def test_the_quicker_call_gives_the_same_count(parallelism, monkeypatch):
    monkeypatch.setenv("TOKENIZERS_PARALLELISM", parallelism)
    limit = token_limit(ChunkerConfig(max_tokens=64, tokenizer=f"huggingface:{WORDPIECE}"))
    texts = ["", "[SEP]", "word " * 900, *SENTENCES.values()]
    assert [*map(limit.count, texts)] == [*map(recounter(WORDPIECE), texts)]
