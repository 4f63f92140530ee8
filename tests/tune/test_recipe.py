"""A model's pooling and prompts, on a tiny model in which each word has a vector of its own."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from seamcut.cli import main
from seamcut.tune import load_embedder

WORDS = ["[CLS]", "[SEP]", "ask", "text", "cat", "dog", "?"]
POOLING, CONFIG = "1_Pooling/config.json", "config_sentence_transformers.json"


def message(*fields):
    """Encode a protocol buffer from pairs of a field's number and its value."""

    def number(n):
        return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + number(n >> 7)

    def field(key, value):
        if isinstance(value, int):
            return number(key << 3) + number(value)
        data = value.encode() if isinstance(value, str) else value
        return number(key << 3 | 2) + number(len(data)) + data

    return b"".join(field(*pair) for pair in fields)


def export(finished=False):
    """An ONNX model that gives each token a one-hot vector and, if `finished`, their maximum."""

    def port(name, kind, *axes):
        shape = message(*((1, message((2, axis))) for axis in axes))
        return message((1, name), (2, message((1, message((1, kind), (2, shape))))))

    size = len(WORDS)
    table = message(
        (1, size), (1, size), (2, 1), (8, "table"), (9, np.eye(size, dtype="<f4").tobytes())
    )
    graph = [
        (1, message((1, "table"), (1, "input_ids"), (2, "states"), (4, "Gather"))),
        *[(2, "tiny"), (5, table), (11, port("input_ids", 7, "texts", "tokens"))],
        (12, port("states", 1, "texts", "tokens", "size")),
    ]
    if finished:
        axes, keep = (
            message((1, "axes"), (8, 1), (20, 7)),
            message((1, "keepdims"), (3, 0), (20, 2)),
        )
        node = (1, "states"), (2, "sentence_embedding"), (4, "ReduceMax"), (5, axes), (5, keep)
        graph += [(1, message(*node)), (12, port("sentence_embedding", 1, "texts", "size"))]
    return message((1, 8), (7, message(*graph)), (8, message((2, 13))))


def files(more):
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": None,
        "decoder": None,
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 1]},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "?"},
    }
    every = {"tokenizer.json": tokenizer, "model.onnx": export(), **more}
    return {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in every.items()}


@pytest.fixture
def model(tmp_path):
    def make(more):
        for name, data in files(more).items():
            (path := tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return tmp_path / "model"

    return make


def unit(*numbers):
    return pytest.approx(np.array(numbers) / np.linalg.norm(numbers), abs=1e-6)


def modules(*kinds):
    return [{"path": f"{n}_{kind}", "type": f"st.models.{kind}"} for n, kind in enumerate(kinds)]


@pytest.mark.parametrize("form", ["new", "list", "old"])
@pytest.mark.parametrize(
    ("mode", "old", "expected"),
    [
        ("cls", "cls_token", [1, 0, 0, 0, 0, 0, 0]),
        ("max", "max_tokens", [1, 1, 0, 0, 1, 1, 0]),
        ("mean", "mean_tokens", [1, 1, 0, 0, 2, 1, 0]),
        ("mean_sqrt_len_tokens", "mean_sqrt_len_tokens", [1, 1, 0, 0, 2, 1, 0]),
        ("weightedmean", "weightedmean_tokens", [1, 5, 0, 0, 5, 4, 0]),
        ("lasttoken", "lasttoken", [0, 1, 0, 0, 0, 0, 0]),
    ],
)
def test_each_pooling_is_obeyed_in_each_form(model, form, mode, old, expected, caplog):
    pooling = {
        "new": {"pooling_mode": mode},
        "list": {"pooling_mode": [mode]},
        "old": {"pooling_mode_cls_token": False, f"pooling_mode_{old}": True},
    }
    assert load_embedder(model({POOLING: pooling[form]}))(["cat cat dog"])[0] == unit(*expected)
    assert caplog.messages == []


def test_poolings_are_joined_and_found_where_the_modules_say(model):
    folder = model(
        {
            "modules.json": modules("Transformer", "Normalize", "Pooling"),
            "2_Pooling/config.json": {"pooling_mode": ["cls", "mean"]},
            CONFIG: {"truncate_dim": 12},
            "sentence_bert_config.json": {"do_lower_case": True},
        }
    )
    assert load_embedder(folder)(["CAT"])[0] == unit(3, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1)


def test_an_export_that_names_no_pooling_is_averaged_with_a_warning(model, caplog):
    assert load_embedder(model({}))(["cat cat"])[0] == unit(1, 1, 0, 0, 2, 0, 0)
    assert "name no pooling" in caplog.text


def test_a_finished_export_is_used_as_it_is(model):
    more = {"model.onnx": export(True), "modules.json": modules("Transformer", "Pooling", "Dense")}
    assert load_embedder(model(more))(["cat cat"])[0] == unit(1, 1, 0, 0, 1, 0, 0)


@pytest.mark.parametrize(
    ("config", "question", "document"),
    [
        ({"prompts": {"query": "ask ", "document": "text "}}, [1, 0], [0, 1]),
        ({"prompts": {"query": "ask ", "document": "", "passage": "text "}}, [1, 0], [0, 1]),
        ({"prompts": {"query": "ask ", "sorting": "text "}}, [1, 0], [0, 0]),
        ({"prompts": {"any": "text "}, "default_prompt_name": "any"}, [0, 1], [0, 1]),
        ({"prompts": {"query": "", "document": ""}, "default_prompt_name": None}, [0, 0], [0, 0]),
    ],
)
def test_questions_and_documents_get_their_prompts(model, config, question, document):
    embed = load_embedder(model({CONFIG: config}))
    assert embed(["cat"], query=True)[0] == unit(1, 1, *question, 1, 0, 0)
    assert embed(["cat"])[0] == unit(1, 1, *document, 1, 0, 0)


def test_a_prompt_that_is_not_pooled_does_not_share_a_cached_vector(model, tmp_path):
    folder = model({POOLING: {"include_prompt": False}, CONFIG: {"prompts": {"query": "ask "}}})
    embed = load_embedder(folder, tmp_path / "vectors.db")
    assert embed(["cat"], query=True)[0] == unit(0, 1, 0, 0, 1, 0, 0)
    assert embed(["ask cat"])[0] == unit(1, 1, 1, 0, 1, 0, 0)


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({POOLING: {"pooling_mode": "attention"}}, "pooling attention is not one of"),
        ({POOLING: {"pooling_mode_latent": True}}, "pooling latent is not one of"),
        ({"modules.json": modules("Transformer", "Dense")}, "its module Dense"),
        ({"modules.json": modules("Transformer", "Pooling")}, "1_Pooling/config.json, which is"),
        ({"modules.json": ["Pooling"]}, "no list of modules"),
        ({CONFIG: {"prompts": {"s2p": "ask "}}}, r"which of its prompts \(s2p\)"),
        ({CONFIG: {"prompts": ["ask "]}}, "not texts by name"),
        (
            {
                "model.onnx": export(True),
                POOLING: {"include_prompt": False},
                CONFIG: {"prompts": {"query": "ask "}},
            },
            "include_prompt",
        ),
    ],
)
def test_what_cannot_be_obeyed_is_refused(model, more, why):
    with pytest.raises(ValueError, match=f"cannot load the model .*{why}"):
        load_embedder(model(more))


def test_search_gives_the_question_its_prompt(model, tmp_path, capfd):
    folder = model({CONFIG: {"prompts": {"query": "ask ", "document": "text "}}})
    (page := tmp_path / "a.md").write_text("cat")
    assert main(["search", "cat", str(page), "--no-title", "--model", str(folder)]) == 0
    assert json.loads(capfd.readouterr().out)["score"] == 0.75


class Hub(BaseHTTPRequestHandler):
    """Serves a model that pools by its first token. `server.faults` gives a file a status."""

    def do_HEAD(self):
        name = self.path.partition("/resolve/")[2].partition("/")[2]
        data = files({POOLING: {"pooling_mode": "cls"}}).get(name, b"")
        self.send_response(self.server.faults.get(name, 200 if data else 404))
        if data or not self.server.is_mirror:
            self.send_header("X-Repo-Commit", "a" * 40)
        if not data and not self.server.is_mirror:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:

        def search(**more):
            """In a process of its own, since the hub's client reads its address on import."""
            address = f"http://127.0.0.1:{server.server_port}"
            more |= {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path), "NO_PROXY": "127.0.0.1"}
            command = [sys.executable, "-m", "seamcut", "search", "cat", "-", "--model", "my/tiny"]
            return subprocess.run(
                command, input="dog", env=os.environ | more, capture_output=True, text=True
            )

        server.faults, server.is_mirror, server.search = {}, False, search
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_an_outage_is_an_error_until_the_cache_knows_every_file(hub):
    hub.faults = {POOLING: 403}
    failed = hub.search()
    assert (failed.returncode, failed.stdout) == (2, "")
    assert f"the hub cannot be asked for its {POOLING}" in failed.stderr
    assert hub.search(HF_HUB_OFFLINE="1").returncode == 2
    hub.faults = {}
    assert json.loads(hub.search().stdout)["score"] == 1  # By the mean it would be 2/3.
    assert json.loads(hub.search(HF_HUB_OFFLINE="1").stdout)["score"] == 1


def test_a_mirrors_plain_404_is_a_missing_file(hub):
    hub.is_mirror = True
    assert json.loads(hub.search().stdout)["score"] == 1
