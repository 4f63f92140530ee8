import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from seamcut.search.model_files import DEFAULT
from seamcut.tune import load_embedder

TEXTS = ["The cat sleeps on the sofa.", "A kitten naps on a couch.", "Interest rates rose again."]


@pytest.fixture(scope="module")
def embed():
    return load_embedder()


@pytest.fixture
def folder(tmp_path):
    for file in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hf_hub_download(DEFAULT, file), tmp_path)
    return tmp_path


def test_like_meanings_get_like_unit_vectors(embed):
    cat, kitten, rates = embed(TEXTS)
    assert cat @ cat == pytest.approx(1, abs=1e-5)
    assert cat @ kitten > cat @ rates + 0.3


def test_a_vector_does_not_depend_on_its_batch(embed):
    vectors = embed(["word " * 2000, "", "half an emoji \ud83d", *TEXTS * 12])
    assert np.array_equal(vectors[-1], embed(TEXTS[-1:])[0])


def test_a_folder_loads_and_its_pooling_is_obeyed(embed, folder):
    assert np.array_equal(load_embedder(folder)(TEXTS), embed(TEXTS))
    cache = folder / "vectors.db"
    load_embedder(folder, cache)(TEXTS)
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert not np.allclose(load_embedder(folder, cache)(TEXTS), embed(TEXTS), atol=0.01)


@pytest.mark.parametrize(
    ("sentence", "tokenizer", "config", "asked", "expected"),
    [
        (8, 12, {"max_position_embeddings": 16}, None, 8),
        (None, 12, {"max_position_embeddings": 16}, None, 12),
        (None, int(1e30), {"max_position_embeddings": 16}, None, 16),
        (40, None, {"max_position_embeddings": 16, "model_type": "xlm-roberta"}, None, 14),
        (8, None, {}, 20, 20),
        (8, None, {"max_position_embeddings": 16}, 20, 16),
        (None, None, {}, None, 512),
    ],
)
def test_a_model_reads_what_its_files_say(
    embed, folder, sentence, tokenizer, config, asked, expected
):
    (folder / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": sentence}))
    (folder / "tokenizer_config.json").write_text(json.dumps({"model_max_length": tokenizer}))
    (folder / "config.json").write_text(json.dumps(config))
    vectors = load_embedder(folder, max_tokens=asked)(["word " * 600])
    assert np.array_equal(vectors, embed(["word " * (expected - 2)]))


def test_the_cache_is_read_by_the_next_run_of_that_model_only(embed, folder):
    cache = folder / "new" / "vectors.db"
    load_embedder(cache=cache)(TEXTS)
    with closing(sqlite3.connect(cache)) as db, db:
        assert db.execute("update vectors set v = zeroblob(length(v))").rowcount == len(TEXTS)
    assert not load_embedder(cache=cache)(TEXTS).any()
    assert np.array_equal(load_embedder(folder, cache)(TEXTS), embed(TEXTS))


def test_what_cannot_be_loaded_is_named(folder):
    with pytest.raises(ValueError, match=r"tokenizer\.json as a vector cache"):
        load_embedder(folder, folder / "tokenizer.json")
    with pytest.raises(ValueError, match="max_tokens"):
        load_embedder(folder, max_tokens=0)
    for broken in ("{", "[]"):
        (folder / "config.json").write_text(broken)
        with pytest.raises(ValueError, match=r"cannot load the model .*config\.json"):
            load_embedder(folder)
    (folder / "config.json").unlink()
    (folder / "model_quantized.onnx").write_text("not a model")
    with pytest.raises(ValueError, match="cannot load the model"):
        load_embedder(folder)
    (folder / "model_quantized.onnx").unlink()
    with pytest.raises(ValueError, match=r"found no .*model\.onnx"):
        load_embedder(folder)
