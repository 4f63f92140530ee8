"""The tool `chunk`, over stdio."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from scripts.plugin.host import MAX_LINE_BYTES, Host
from seamcut import Chunk, ChunkerConfig, chunk_markdown
from seamcut.shapes.render import chunk_line
from seamcut.size import token_limit
from tests.plugin.schemas import TOOLS, call, error, result, variables

PROSE = "".join(f"Sentence number {n} tells a little more about the pump. " for n in range(60))
TABLE = "| Part | Price |\n|---|---|\n" + "".join(f"| p{n} | {n} |\n" for n in range(100))
GUIDE = f"# Pump\n\n## Care\n\n{PROSE}\n\n## Parts\n\n{TABLE}"
DEFAULTS = ChunkerConfig(
    max_chunk_size=1024, min_chunk_size=128, overlap_size=0, keep_table_dashes=True
)
PARAMETERS = {parameter["name"]: parameter for parameter in TOOLS["chunk"]["parameters"]}
FORM = {name: parameter.get("default") for name, parameter in PARAMETERS.items()}


def chunk(plugin, **parameters):
    return result(plugin, "chunk", **{"input_text": GUIDE, **parameters})


@pytest.mark.parametrize(
    "unset",
    [{}, FORM, dict.fromkeys(FORM), dict.fromkeys(FORM, "")],
    ids=["absent", "form", "null", "empty"],
)
def test_a_good_call_gives_the_librarys_embedding_texts(plugin, unset):
    expected = [c.text_for_embedding for c in chunk_markdown(GUIDE, DEFAULTS)]
    assert variables(plugin, "chunk", **unset | {"input_text": GUIDE}) == {"result": expected}
    assert len(expected) > 3
    assert all("Pump" in text for text in expected)


def test_context_can_be_off_and_records_on(plugin):
    out = variables(plugin, "chunk", input_text=GUIDE, include_context=False, include_records=True)
    chunks = chunk_markdown(GUIDE, DEFAULTS)
    assert out["result"] == [c.content for c in chunks]
    assert [Chunk.from_dict(record) for record in out["records"]] == chunks


def test_values_may_arrive_as_floats_and_strings(plugin):
    expected = chunk(plugin, max_chunk_size=300, hard_limit=True, include_context=False)
    assert max(map(len, expected)) <= 300
    assert chunk(plugin, max_chunk_size=300.0, hard_limit="true", include_context="no") == expected
    assert chunk(plugin, max_chunk_size="300", hard_limit=1, include_context="False") == expected


def test_a_table_is_whole_unless_the_limit_is_hard(plugin):
    assert any(TABLE.strip() in text for text in chunk(plugin, max_chunk_size=400))
    pieces = [text for text in chunk(plugin, max_chunk_size=300, hard_limit=True) if "| p" in text]
    assert len(pieces) > 3
    assert all("| Part | Price |\n|---|---|\n" in text for text in pieces)


def test_a_short_chunk_joins_a_neighbour(plugin):
    text = "".join(f"## Step {n}\n\nTurn the valve {n} times.\n\n" for n in range(12))
    sizes = {"input_text": text, "max_chunk_size": 300, "strategy": "structural"}
    assert len(chunk(plugin, min_chunk_size=150, **sizes)) < len(
        chunk(plugin, min_chunk_size=1, **sizes)
    )


@pytest.mark.parametrize("hard_limit", [False, True])
def test_overlap_leads_the_content(plugin, hard_limit):
    sizes = {"max_chunk_size": 400, "chunk_overlap": 80, "hard_limit": hard_limit}
    texts = chunk(plugin, input_text=PROSE, include_context=False, **sizes)
    assert all(later[:20] in earlier for earlier, later in pairwise(texts))
    assert not hard_limit or max(map(len, texts)) <= 400


@pytest.mark.parametrize("option", PARAMETERS["strategy"]["options"], ids=lambda o: o["value"])
def test_each_strategy_reaches_the_core(plugin, option):
    out = variables(plugin, "chunk", input_text=GUIDE, strategy=option["value"], include_records=1)
    assert {record["metadata"]["strategy"] for record in out["records"]} == {option["value"]}


@pytest.mark.parametrize(
    "rules",
    [
        r'[{"pattern": "^Article \\d", "action": "split_before"}]',
        r'{"pattern": "^Article \\d", "action": "split_before"}',
        "- pattern: ^Article \\d\n  action: split_before",
    ],
)
def test_custom_rules_as_json_or_yaml(plugin, rules):
    articles = [f"Article {n}. Members pay their dues in March." for n in range(3)]
    text = "\n".join(articles)
    assert chunk(plugin, input_text=text, custom_rules=rules, infer_headings=False) == articles
    titled = [article.replace(". ", "\n\n") for article in articles]
    assert chunk(plugin, input_text=text, custom_rules=rules) == titled


def test_a_runaway_pattern_is_stopped_and_named(plugin):
    rules = json.dumps([{"pattern": "(a|aa)+$", "action": "keep_together"}])
    assert "(a|aa)+$" in error(plugin, "chunk", input_text="a" * 80 + "!", custom_rules=rules)


@pytest.mark.parametrize("tokenizer", [None, "bytes"])
def test_bytes_are_counted_with_no_tokenizer(plugin, tokenizer):
    text = "# Насос\n\n" + "Насос качает воду из скважины. " * 80
    texts = chunk(plugin, input_text=text, max_tokens=200, tokenizer=tokenizer, chunk_overlap=30)
    assert 100 < max(len(text.encode()) for text in texts) <= 200


def test_a_named_tokenizer_bounds_every_string(plugin):
    pytest.importorskip("tokenizers")
    limit = {"max_tokens": 64, "tokenizer": "huggingface:sentence-transformers/all-MiniLM-L6-v2"}
    count = token_limit(ChunkerConfig(**limit)).count
    assert 48 < max(map(count, chunk(plugin, chunk_overlap=10, **limit))) <= 64


def test_with_no_internet_a_tokenizer_is_an_error(unpacked, plugin_python, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    with closing(Host(unpacked, plugin_python, offline)) as host:
        message = error(host, "chunk", input_text="a", max_tokens=9, tokenizer="huggingface:gpt2")
    assert "huggingface:gpt2" in message
    assert "no internet" in message


@pytest.mark.parametrize(
    "changed",
    [
        {"max_chunk_size": 20},
        {"min_chunk_size": 5000},
        {"chunk_overlap": 2000},
        {"max_tokens": 40},
        {"max_tokens": 8192},
        {"tokenizer": "bytes"},
    ],
    ids=str,
)
def test_a_default_gives_way_to_the_one_setting_changed(plugin, changed):
    assert chunk(plugin, **FORM | {"input_text": GUIDE} | changed) == chunk(plugin, **changed)


def test_a_long_overlap_gives_way_to_a_hard_limit_left_at_its_default(plugin):
    options = {"hard_limit": True, "include_context": False}
    texts = chunk(plugin, chunk_overlap=2000, **options)
    assert max(map(len, texts)) <= 1024
    assert sum(map(len, texts)) > sum(map(len, chunk(plugin, **options)))


def test_a_files_name_marks_it_as_source_code(plugin, upload):
    program = "# The pump\nrate = 1\n\n# The vent\nangle = 2"
    file = upload("settings.py", program.encode())
    assert result(plugin, "chunk", file=file, title_from_name=False) == [program]
    (lines,) = plugin.call("chunk", file=file, output="file", title_from_name=False).files.values()
    assert json.loads(lines)["text_for_embedding"] == program


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_chunk_size": 0}, "max_chunk_size must be positive, got 0"),
        ({"max_chunk_size": "big"}, "max_chunk_size must be a whole number, got 'big'"),
        ({"max_chunk_size": 99.5}, "max_chunk_size must be a whole number"),
        ({"max_chunk_size": "nan"}, "max_chunk_size must be a whole number"),
        ({"min_chunk_size": True}, "min_chunk_size must be a whole number"),
        ({"chunk_overlap": -1}, "chunk_overlap must be non-negative"),
        ({"chunk_overlap": 100, "max_chunk_size": 100}, "chunk_overlap must be less than max_"),
        ({"strategy": "best"}, "strategy must be one of auto, "),
        ({"output": "zip"}, "output must be one of variable, file"),
        ({"hard_limit": "perhaps"}, "hard_limit must be true or false"),
        ({"input_text": ["a"]}, "input_text must be a string"),
        ({"max_tokens": -5}, "max_tokens must be positive"),
        ({"tokenizer": "tiktoken:cl100k_base"}, "max_tokens must be set"),
        ({"max_tokens": 99, "tokenizer": "manifest.yaml"}, "a name, not a path"),
        ({"max_tokens": 99, "tokenizer": "huggingface:../tools"}, "a name, not a path"),
        ({"custom_rules": "^Article"}, "custom_rules must be a list"),
        ({"custom_rules": r'[{"pattern": "\d"}]'}, "write a backslash twice"),
        ({"custom_rules": "&a [*a]"}, "aliases (*name) repeat too much"),
        ({"custom_rules": "[{pattern: (, action: split_before}]"}, "valid regular expression"),
    ],
    ids=str,
)
def test_a_bad_parameter_is_raised_and_named(plugin, parameters, message):
    assert message in error(plugin, "chunk", **{"input_text": GUIDE, **parameters})


def test_an_error_that_quotes_a_huge_value_fits_one_line(plugin):
    message = error(plugin, "chunk", input_text="a", strategy="x" * 6_000_000)
    assert message.startswith("strategy must be one of")
    assert len(message) < 3000


def test_a_lone_surrogate_is_replaced(plugin):
    rules = r'[{"pattern": "(\ud800", "action": "split_before"}]'
    assert "(\ufffd" in error(plugin, "chunk", input_text="a", custom_rules=rules)


@pytest.mark.parametrize("include_context", [True, False])
def test_a_chunk_with_nothing_to_embed_stays_out_of_the_result(plugin, include_context):
    text = f"{PROSE}\n\n![](data:image/png;base64,{'iVBOR' * 2000})\n\n{PROSE}"
    options = {"hard_limit": True, "include_records": True, "include_context": include_context}
    out = variables(plugin, "chunk", input_text=text, **options)
    visible = [record for record in out["records"] if record["text_for_embedding"]]
    assert len(out["result"]) == len(visible) < len(out["records"])


def _fence(size):
    return "```\n" + ("x" * 999 + "\n") * (size // 1001) + "x" * (size % 1001) + "\n```"


def test_the_line_limit_is_met_closely_and_never_passed(plugin):
    text = _fence(MAX_LINE_BYTES - 600)
    whole = {"include_context": False, "max_block_size": 0}
    assert chunk(plugin, input_text=text, **whole) == [text]
    message = error(plugin, "chunk", input_text=_fence(MAX_LINE_BYTES - 100), **whole)
    assert "result is too large" in message


def test_the_line_is_measured_in_escaped_bytes(plugin):
    assert "result is too large" in error(plugin, "chunk", input_text='界" ' * 950_000)


def test_records_too_large_send_no_result(plugin):
    message = error(plugin, "chunk", input_text=_fence(3_000_000), include_records=True)
    assert "records is too large" in message


def test_a_file_holds_the_command_lines_records(plugin, upload):
    reply = call(plugin, "chunk", file=upload("泵 guide.md", GUIDE.encode()), output="file")
    lines = b"".join(chunk_line(c, "泵 guide.md") for c in chunk_markdown(GUIDE, DEFAULTS))
    assert (reply.error, reply.variables) == (None, {})
    assert reply.files == {"泵 guide.chunks.jsonl": lines}


def test_large_output_comes_in_parts_while_others_are_served(plugin, upload):
    text = f"# Pump\n\n{PROSE}\n\n" * 4600
    file = upload("large.md", text.encode())
    served = []
    with ThreadPoolExecutor(1) as threads:
        started = time.monotonic()
        large = threads.submit(call, plugin, "chunk", file=file, output="file")
        while not large.done():
            note = f"Note {len(served)}."
            assert chunk(plugin, input_text=note) == [note]
            served.append(time.monotonic())
            time.sleep(0.05)
    # Shares of the call's own length, so that a slow machine does not fail this.
    for times in (plugin.heartbeats, served):
        during = [started, *(t for t in times if started < t < served[-1]), served[-1]]
        assert max(b - a for a, b in pairwise(during)) < (served[-1] - started) / 3
    parts = large.result().files
    assert list(parts) == ["large.chunks.001.jsonl", "large.chunks.002.jsonl"]
    assert max(map(len, parts.values())) <= 30 * 2**20
    records = [json.loads(line) for part in parts.values() for line in part.splitlines()]
    assert "".join("".join(r["content"] for r in records).split()) == "".join(text.split())


def test_one_chunk_over_the_file_limit_is_an_error(plugin):
    whole = {"input_text": _fence(16_000_000), "max_block_size": 0}
    assert "hard_limit" in error(plugin, "chunk", output="file", **whole)


def test_a_blank_document_gives_no_file(plugin):
    assert "empty or blank" in error(plugin, "chunk", input_text=" \n", output="file")
