import json

import pytest

from seamcut import Chunk, ChunkerConfig, chunk_with_metrics
from seamcut.results import ChunkingMetrics, ChunkingResult


def chunks_of(*sizes):
    return [Chunk("x" * size, n + 1, n + 1, {"chunk_index": n}) for n, size in enumerate(sizes)]


def test_a_result_survives_json():
    result = ChunkingResult(chunks_of(3, 5), "auto", 0.25, total_chars=9, total_lines=2)
    data = json.loads(json.dumps(result.to_dict()))
    assert data["chunk_count"] == result.chunk_count == 2
    assert ChunkingResult.from_dict(data) == result


def test_a_result_needs_only_its_chunks():
    assert ChunkingResult.from_dict({"chunks": []}) == ChunkingResult([], "unknown")


@pytest.mark.parametrize("data", [None, [], {}, {"chunks": "text"}])
def test_other_data_is_refused(data):
    with pytest.raises(ValueError, match="a list of chunks"):
        ChunkingResult.from_dict(data)


def test_metrics_use_the_population_deviation_and_strict_bounds():
    metrics = ChunkingMetrics.from_chunks(iter(chunks_of(2, 4, 4, 4, 5, 5, 7, 9)), 4, 7)
    assert metrics.to_dict() == {
        "total_chunks": 8,
        "avg_chunk_size": 5.0,
        "std_dev_size": 2.0,
        "min_size": 2,
        "max_size": 9,
        "undersize_count": 1,
        "oversize_count": 1,
    }


def test_the_bounds_default_to_those_of_the_config():
    metrics = ChunkingMetrics.from_chunks(chunks_of(511, 512, 4096, 4097))
    assert (metrics.undersize_count, metrics.oversize_count) == (1, 1)


def test_no_chunks_give_zeros():
    assert set(ChunkingMetrics.from_chunks([]).to_dict().values()) == {0}


def test_under_a_token_limit_the_bounds_are_in_tokens():
    config = ChunkerConfig(max_tokens=1500, min_chunk_size=50, tokenizer=lambda t: len(t.split()))
    _, large = chunk_with_metrics("greenhouse " * 1000, config)
    assert (large.max_size > config.max_chunk_size, large.oversize_count) == (True, 0)
    _, small = chunk_with_metrics("greenhouse " * 20, config)
    assert (small.min_size > config.min_chunk_size, small.undersize_count) == (True, 1)
