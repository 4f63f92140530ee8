"""What the native tools share, and the three besides `chunk`, over stdio."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scripts.plugin.host import ProviderError
from seamcut import chunk_parent_child
from seamcut.cli import main
from tests.convert import files, other_files
from tests.plugin.schemas import MODEL, NATIVE, call, error, result
from tests.plugin.visible import lost_words
from tools.support.form import Form

FAQ = """\
# Насос

## Как часто менять фильтр?

Фильтр меняют раз в полгода, а при мутной воде чаще. Перед заменой перекройте кран.

## Почему насос шумит?

Чаще всего в корпус попал воздух. Откройте клапан и дождитесь ровной струи воды.
"""
TOPICS = ("pump", "cheese", "violin")
ESSAY = " ".join(f"Fact {n} about the {topic} is plain." for topic in TOPICS for n in range(20))
each_tool = pytest.mark.parametrize("tool", NATIVE)


@each_tool
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_gives_what_its_text_gives(plugin, upload, tool, encoding):
    file = upload("faq.md", FAQ.replace("\n", "\r\n").encode(encoding))
    reply = call(plugin, tool, file=file, input_text="")
    assert reply.variables == {"result": result(plugin, tool, input_text=FAQ, file=None)}
    said = {"utf-16": "Read faq.md as utf-16.\n", "cp1251": "Read faq.md as windows-1251.\n"}
    assert reply.text == said.get(encoding, "")


@each_tool
def test_a_named_encoding_ends_the_guessing(plugin, upload, tool):
    file = upload("faq.md", FAQ.encode("cp855"))  # Detection never gives this one.
    reply = call(plugin, tool, file=file, encoding=" IBM855")
    assert reply.variables == {"result": result(plugin, tool, input_text=FAQ)}
    assert reply.text == ""
    wrong = error(plugin, tool, file=file, encoding="utf-8")
    assert re.search("faq.md: line 1 is not valid utf-8 .* the parameter `encoding`", wrong)
    assert "encoding must be auto or" in error(plugin, tool, file=file, encoding="utf-9")


@pytest.mark.parametrize(
    ("tool", "settings"), [*((tool, {}) for tool in NATIVE), ("chunk", {"output": "file"})]
)
def test_a_warning_is_in_the_text_output(plugin, upload, tool, settings):
    file = upload("stock.csv", b'part,count\nbolt,"4\nnut,5\n')
    reply = call(plugin, tool, file=file, **settings)
    assert "stock.csv: not valid CSV (a quote is never closed at line 2)" in reply.text


def test_the_start_of_a_long_file_is_not_taken_for_a_broken_one(plugin, upload):
    file = upload("walks.json", json.dumps([{"name": "Canal walk " * 50}] * 2000).encode())
    assert call(plugin, "chunk", file=file).text == ""


@each_tool
def test_both_inputs_or_neither(plugin, upload, tool):
    assert "both" in error(plugin, tool, input_text=FAQ, file=upload("faq.md", FAQ.encode()))
    assert "no file" in error(plugin, tool)
    assert "no file" in error(plugin, tool, input_text="", file=None)


@each_tool
def test_blank_input(plugin, upload, tool):
    assert "input_text is empty or blank" in error(plugin, tool, input_text=" \n\t\n")
    assert "empty.md is empty or blank" in error(plugin, tool, file=upload("empty.md", b""))
    assert "no text to embed" in error(plugin, tool, input_text="<!-- to do -->")


@each_tool
def test_a_failed_download_names_files_url(plugin, upload, tool):
    file = upload("faq.md", FAQ.encode())
    # On a stock server, where it is unset, the address is relative.
    for url in (file["url"] + ".gone?sign=secret", "/files/1/file-preview?sign=secret"):
        message = error(plugin, tool, file=file | {"url": url})
        assert "faq.md" in message
        assert "INTERNAL_FILES_URL" in message
        assert "secret" not in message


def test_what_is_not_one_file_is_refused(plugin, upload):
    pdf = upload("report.pdf", b"%PDF-1.7\n")
    assert "one Dify file variable" in error(plugin, "chunk", file="README.md")
    assert "one Dify file variable" in error(plugin, "chunk", file=[pdf, pdf])


@pytest.mark.parametrize("tool", ["chunk_parent_child", "chunk_qa"])
def test_a_result_too_large_names_the_way_out(plugin, tool):
    text = FAQ + ("```\n" + "\x01" * 300 + "\n```\n\n") * 3200  # JSON takes six bytes for each.
    message = error(plugin, tool, input_text=text)
    assert "result is too large" in message
    assert "Split it" in message
    fits = float(re.search(r"about ([\d.]+) MB", message)[1]) * 10**6
    assert result(plugin, tool, input_text=text[: int(fits)])
    assert "too large" in error(plugin, tool, input_text=text[: int(fits * 1.15)])


def test_building_stops_once_the_limit_is_passed(plugin):
    runaway = '[{"pattern": "^b(a|aa)+$", "action": "keep_together"}]'  # It fails if it is reached.
    text = ("```\n" + "\x01" * 900 + "\n```\n\n") * 1200 + "b" + "a" * 80 + "!"
    assert "result is too large" in error(plugin, "chunk", input_text=text, custom_rules=runaway)


def test_a_hopeless_document_is_refused_before_it_is_paid_for(plugin):
    asked = []
    message = error(plugin, "chunk_semantic", asked.append, input_text=f"{ESSAY}\n\n" * 3300)
    assert "result is too large" in message
    assert asked == []


def test_a_large_document_that_is_mostly_images_is_not_refused(plugin):
    text = f"{ESSAY}\n\n![](data:image/png;base64,{'iVBOR' * 1_320_000})"
    (only,) = result(plugin, "chunk", input_text=text, max_chunk_size=10**7)
    assert only.startswith(ESSAY)


def test_calls_at_the_same_time_get_their_own_results(plugin):
    def ask(number):
        return result(plugin, NATIVE[number % 4], input_text=f"# Call {number}\n\n{ESSAY}")

    with ThreadPoolExecutor(20) as threads:
        assert list(threads.map(ask, range(20))) == [ask(number) for number in range(20)]


LINK = '<a href="https://a.test/pumps/and/their/filters">the plan</a>'
GUIDE = (f"<p>{ESSAY} See {LINK}.</p>\n\n".replace("plain.", f"in {LINK}.") * 2).encode()
STOCK = [["Part", "Count"], *([f"Bolt {n}", n] for n in range(400))]
SAMPLES = {
    "guide.md": lambda: GUIDE,
    "guide.html": lambda: GUIDE,
    "manual.pdf": files.manual,
    "care.docx": files.docx,
    "care.pptx": files.pptx,
    "stock.xlsx": lambda: files.xlsx(Stock=STOCK),
    "stock.xls": other_files.xls,
    "book.epub": other_files.epub,
    "note.msg": other_files.msg,
    "note.eml": lambda: other_files.eml(attached=[("care.docx", files.docx())]),
    "sums.ipynb": lambda: files.notebook({"cell_type": "markdown", "source": ESSAY}),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_preset_of_the_command_gives_the_strings_of_a_new_node(plugin, upload, tmp_path, name):
    (path := tmp_path / name).write_bytes(SAMPLES[name]())

    def printed(command):
        assert main([command, str(path), "--preset", "dify", "-o", str(tmp_path / "out")]) == 0
        return [*map(json.loads, (tmp_path / "out").read_text().splitlines())]

    def sent(tool):
        defaults = Form(f"tools/{tool}.py").defaults
        return result(plugin, tool, **defaults | {"file": upload(name, path.read_bytes())})

    assert [record["text_for_embedding"] for record in printed("chunk")] == sent("chunk")
    pairs = [{key: pair[key] for key in ("question", "answer")} for pair in printed("qa")]
    assert pairs == sent("chunk_qa")["qa_chunks"]
    keys = "parent_content", "child_contents"
    families = [{key: family[key] for key in keys} for family in printed("parent-child")]
    assert families == sent("chunk_parent_child")["parent_child_chunks"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"parent_mode": "full-doc"},
        {"max_split_level": 1},
        {"parent_size": 90},
        {"child_size": 50},
    ],
    ids=str,
)
def test_parent_child_gives_the_librarys_parents(plugin, settings):
    parents = chunk_parent_child(FAQ + ESSAY, **settings)
    assert not settings or parents != chunk_parent_child(FAQ + ESSAY)
    assert result(plugin, "chunk_parent_child", input_text=FAQ + ESSAY, **settings) == {
        "parent_mode": settings.get("parent_mode", "paragraph"),
        "parent_child_chunks": [
            {
                "parent_content": parent.text_for_embedding,
                "child_contents": [child.text_for_embedding for child in children],
            }
            for parent, children in parents
        ],
    }


def test_parent_child_sizes_left_empty_give_way(plugin):
    assert result(plugin, "chunk_parent_child", input_text=FAQ, parent_size=100, child_size=None)
    assert result(plugin, "chunk_parent_child", input_text=FAQ, parent_size="", child_size=5000)
    message = error(plugin, "chunk_parent_child", input_text=FAQ, parent_size=100, child_size=384)
    assert "child_size must be at most parent_size" in message


def test_a_new_node_makes_passages_and_one_that_names_no_mode_keeps_sections(plugin):
    def sent(**settings):
        return result(plugin, "chunk_parent_child", **settings | {"input_text": ESSAY})

    def made(mode):
        parents = [family.to_dict() for family in chunk_parent_child(ESSAY, parent_mode=mode)]
        return {"parent_mode": "paragraph", "parent_child_chunks": parents}

    defaults = Form("tools/chunk_parent_child.py").defaults
    assert sent(**defaults) == made("passage") != made("paragraph")
    assert sent() == sent(parent_mode=None, parent_size=4096, child_size=384) == made("paragraph")


def test_qa_gives_the_pairs(plugin):
    pairs = result(plugin, "chunk_qa", input_text=FAQ)["qa_chunks"]
    assert pairs[-1] == {
        "question": "Почему насос шумит?",
        "answer": f"Насос\n\n{FAQ.splitlines()[-1]}",
    }


def test_qa_takes_the_names_of_columns_and_says_when_it_finds_no_pair(plugin):
    text = "| Topic | Reply |\n| --- | --- |\n| Opening | In May. |"
    assert "no question and answer pair" in call(plugin, "chunk_qa", input_text=text).text
    reply = call(
        plugin, "chunk_qa", input_text=text, question_column="Topic", answer_column="Reply"
    )
    assert reply.variables["result"]["qa_chunks"] == [{"question": "Opening", "answer": "In May."}]
    assert reply.text == ""


def test_qa_reads_csv_as_a_file_and_as_text(plugin, upload):
    text = "Вопрос;Ответ\r\nЧасы работы;С девяти, без обеда.\r\n"
    expected = [{"question": "Часы работы", "answer": "С девяти, без обеда."}]
    for given in {"input_text": text}, {"file": upload("faq.csv", text.encode("utf-8-sig"))}:
        assert result(plugin, "chunk_qa", include_context=False, **given)["qa_chunks"] == expected


def _by_topic(texts):
    return [[float(topic in text) for topic in TOPICS] for text in texts]


def test_semantic_cuts_where_the_model_sees_a_new_topic(plugin):
    texts = result(plugin, "chunk_semantic", _by_topic, input_text=ESSAY)
    assert [{t for t in TOPICS if t in text} for text in texts] == [{t} for t in TOPICS]
    assert " ".join(texts) == ESSAY
    short = result(plugin, "chunk_semantic", _by_topic, input_text=ESSAY, max_chunk_size=300)
    assert max(map(len, short)) <= 300


def test_semantic_halves_a_refused_batch_and_seldom_tries_more(plugin):
    sizes = []

    def at_most_ten(texts):
        sizes.append(len(texts))
        if len(texts) > 10:
            raise ProviderError("batch size is invalid")
        return _by_topic(texts)

    texts = result(plugin, "chunk_semantic", at_most_ten, input_text=ESSAY)
    assert texts == result(plugin, "chunk_semantic", _by_topic, input_text=ESSAY)
    assert sizes[:3] == [32, 16, 8]
    assert sizes[3:] == [8, 16, 8, 8, 8, 8, 12, 6, 6]


def _failing(sizes, message, requests):
    """A model that fails those of its requests whose numbers are given."""

    def embed(texts):
        sizes.append(len(texts))
        if len(sizes) in requests:
            raise ProviderError(message)
        return _by_topic(texts)

    return embed


@pytest.mark.parametrize("message", ["[acme] Rate Limit Error", "status code 503"])
def test_semantic_sends_the_same_batch_after_a_passing_error(plugin, message):
    sizes, started = [], time.monotonic()
    texts = result(plugin, "chunk_semantic", _failing(sizes, message, {1}), input_text=ESSAY)
    assert time.monotonic() - started > 0.5
    assert sizes == [32, 32, 28]
    assert texts == result(plugin, "chunk_semantic", _by_topic, input_text=ESSAY)


@pytest.mark.parametrize("message", ["a fault", "429: request too large"])
def test_semantic_lets_a_halved_batch_grow_back(plugin, message):
    sizes = []
    text = " ".join(f"Fact {n} is plain." for n in range(200))
    assert result(plugin, "chunk_semantic", _failing(sizes, message, {1}), input_text=text)
    assert sizes[:5] == [32, 16, 16, 32, 32]


def test_semantic_gives_up_with_the_providers_message(plugin):
    sizes = []

    def refuse(texts):
        sizes.append(len(texts))
        raise ProviderError("quota used up")

    assert "words failed: quota used up" in error(
        plugin, "chunk_semantic", refuse, input_text=ESSAY
    )
    assert sizes == [32, 16, 8, 4, 2, 1, 1, 1]
    assert "0 vectors for 1" in error(plugin, "chunk_semantic", lambda _: [], input_text=ESSAY)


@pytest.mark.parametrize("model", [None, {}, "gpt", MODEL | {"model_type": "llm"}], ids=str)
def test_semantic_needs_an_embedding_model(plugin, model):
    message = error(plugin, "chunk_semantic", input_text=ESSAY, model=model)
    assert message.startswith("model must be a text embedding model")


def _strings(tool, value):
    if tool == "chunk_parent_child":
        return [
            text for parent in value["parent_child_chunks"] for text in parent["child_contents"]
        ]
    if tool == "chunk_qa":
        return [text for pair in value["qa_chunks"] for text in pair.values()]
    return value


@pytest.mark.skipif("SEAMCUT_SHARED" not in os.environ, reason="needs the corpus")
def test_no_visible_text_of_the_corpus_is_lost(plugin):
    paths = sorted(Path(os.environ["SEAMCUT_SHARED"], "corpus").rglob("*.md"))
    assert paths
    lost = {}
    for path in paths:
        text = path.read_text(encoding="utf-8")
        for tool in NATIVE[:3]:
            words = lost_words(text, _strings(tool, result(plugin, tool, input_text=text)))
            if words.keys() - ({"Q", "A"} if tool == "chunk_qa" else set()):  # Labels are dropped.
                lost[path.name, tool] = words
    assert lost == {}
