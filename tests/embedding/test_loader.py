import json
import os
import uuid

import pytest

from seamcut.cli import main
from tests.convert.files import BODY, locked_pdf, pdf
from tests.embedding.library import NEW, OLD, edit, example, fill
from tests.embedding.samples import IMAGE, REPEATED

pytest.importorskip("langchain_text_splitters")

from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import RecursiveCharacterTextSplitter

from seamcut.integrations.langchain import LoadError, SeamcutLoader


@pytest.fixture
def folder(tmp_path):
    return fill(tmp_path / "docs")


@pytest.fixture
def sync():
    store = InMemoryVectorStore(DeterministicFakeEmbedding(size=4))
    records = InMemoryRecordManager("docs")

    def run(loader, cleanup="full"):
        done = index(
            loader, records, store, cleanup=cleanup, source_id_key="source", key_encoder="sha256"
        )
        return done["num_added"], done["num_deleted"]

    return run


def sources(*arguments, **options):
    return [
        *dict.fromkeys(d.metadata["source"] for d in SeamcutLoader(*arguments, **options).load())
    ]


@pytest.mark.filterwarnings("ignore:Using SHA-1")
def test_the_manuals_recipe(folder, monkeypatch):
    pytest.importorskip("langchain_qdrant")
    monkeypatch.chdir(folder.parent)
    ask, question = example("sync_and_ask")["sync_and_ask"], "When does the boat depart?"
    first, hits = ask("docs", question)
    assert first["num_added"] > 30 and OLD in hits[0].page_content
    edit(folder)
    second, hits = ask("docs", question)
    assert 1 <= second["num_added"] <= 2 and 1 <= second["num_deleted"] <= 2
    assert NEW in hits[0].page_content and hits[0].metadata["source"] == "island.md"
    assert not any(OLD in hit.page_content for hit in hits)
    third, hits = ask("docs", "How should the pump's seals be looked after?")
    assert third["num_added"] == third["num_deleted"] == 0
    assert "more/manual.pdf" in [
        hit.metadata["source"] for hit in hits if "page_end" in hit.metadata
    ]


def test_the_chunks_are_the_commands(folder, capfd):
    (folder / "dump.md").write_text("```\n" + "a line of a log\n" * 3000 + "```")
    assert main(["chunk", str(folder)]) == 0
    rows = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    documents = SeamcutLoader(folder).load()
    assert [(d.page_content, d.metadata.get("page_end")) for d in documents] == [
        (row["text_for_embedding"], row["metadata"].get("page_end")) for row in rows
    ]
    assert {type(value) for d in documents for value in d.metadata.values()} == {str, int}
    plain = SeamcutLoader(folder, include_context=False).load()
    assert [d.page_content for d in plain] == [row["content"] for row in rows]


def test_files_are_chosen_and_named(folder, caplog):
    (folder / "parts.csv").write_text("part,shelf\ngasket,S4\n")
    assert sources(folder, exclude="more") == ["care.docx", "island.md"]
    assert "all_formats=True would read 1 more (.csv)" in caplog.text
    assert "parts.csv" in sources(folder, all_formats=True)
    assert sources(folder, include="*.pdf") == sources(folder / "**/*.pdf") == ["more/manual.pdf"]
    assert sources(folder / "more/guide.md") == ["guide.md"]
    assert sources(folder / "more/guide.md", root=folder) == ["more/guide.md"]
    assert sources([folder / "more/*.md", folder / "care.docx"]) == ["more/guide.md", "care.docx"]


def test_a_name_that_is_not_utf8_gives_valid_text(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.md")).write_text(BODY)
    assert sources(tmp_path) == ["caf\\xe9.md"]


def test_ids_survive_an_edit_and_a_move(folder, monkeypatch, sync):
    before = {d.id for d in SeamcutLoader(folder, chunk_size=1000).load()}
    assert sync(SeamcutLoader(folder, chunk_size=1000)) == (len(before), 0)
    edit(folder)
    monkeypatch.chdir(folder.rename(folder.with_name("moved")) / "more")
    loader = SeamcutLoader("..", chunk_size=1000)
    assert len(before - {d.id for d in loader.load()}) == 1 < len(before) / 30
    assert sync(loader) == (1, 1)


def test_all_metadata_has_places_and_leaves_the_ids_alone(folder):
    path = folder / "island.md"
    documents = SeamcutLoader(path, include_context=False, all_metadata=True).load()
    places = [slice(d.metadata["start_index"], d.metadata["end_index"]) for d in documents]
    assert [path.read_text()[place] for place in places] == [d.page_content for d in documents]
    usual = SeamcutLoader(path, include_context=False).load()
    assert [d.id for d in documents] == [d.id for d in usual]


def test_equal_texts_are_all_indexed(tmp_path, sync):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "same.md").write_text(REPEATED)
    (tmp_path / "picture.md").write_text(IMAGE)
    documents = SeamcutLoader(tmp_path, chunk_size=30).load()
    assert len({d.page_content for d in documents}) == 1
    assert len({uuid.UUID(d.id) for d in documents}) == 80
    assert sync(documents) == (80, 0)


def test_a_bad_file_stops_the_run_before_anything_is_deleted(folder, sync):
    sync(SeamcutLoader(folder))
    good = (path := folder / "more/manual.pdf").read_bytes()
    path.write_bytes(locked_pdf())
    assert next(SeamcutLoader(folder).lazy_load()).metadata["source"] == "care.docx"
    with pytest.raises(
        LoadError, match=r"^\S+manual\.pdf: this is a PDF file, but it is encrypted"
    ):
        sync(SeamcutLoader(folder))
    errors = []
    assert sync(SeamcutLoader(folder, on_error=errors.append), "scoped_full") == (0, 0)
    assert [str(error).split(": ")[0] for error in errors] == [str(path)]
    path.write_bytes(good)
    assert sync(SeamcutLoader(folder)) == (0, 0)


def test_a_broken_link_and_a_limit_name_their_files(folder):
    (folder / "gone.md").symlink_to("nowhere")
    errors = []
    assert "island.md" not in sources(folder, max_chunks=5, chunk_size=1000, on_error=errors.append)
    assert str(errors[0]) == f"{folder / 'gone.md'}: No such file or directory"
    assert str(errors[1]).startswith(f"{folder / 'island.md'}: the document makes more")


@pytest.mark.parametrize(
    ("path", "why"),
    [("typo", "No such file"), ("*.md", "no file matches"), ("", "see all_formats, include and")],
)
def test_a_path_with_no_files_is_never_skipped(tmp_path, path, why):
    with pytest.raises(LoadError, match=why):
        SeamcutLoader(tmp_path / path, on_error=print).load()


@pytest.mark.parametrize(
    "options",
    [
        {"exlude": "a"},
        {"on_error": "skip"},
        {"encoding": "runes"},
        {"strategy_override": "semantic"},
    ],
)
def test_a_bad_option_fails_at_once(options):
    with pytest.raises(ValueError, match=r"exlude|on_error|runes|semantic"):
        SeamcutLoader("docs", **options)


def test_warnings_are_logged_and_kept(tmp_path, caplog):
    (tmp_path / "a.docx").write_bytes(pdf([BODY]))
    (loader := SeamcutLoader(tmp_path)).load()
    [warning] = loader.warnings["a.docx"]
    assert f"a.docx: {warning}" in caplog.text


def test_chunks_are_cut_again_only_on_request(tmp_path):
    (tmp_path / "a.md").write_text("```\n" + "a line of code\n" * 400 + "```")
    loader = SeamcutLoader(tmp_path)
    assert len(loader.load_and_split()) == 1
    assert len(loader.load_and_split(RecursiveCharacterTextSplitter())) > 1


def test_docling_json_is_cut_as_a_document(tmp_path):
    document = pytest.importorskip("docling_core.types.doc").DoclingDocument(name="a")
    document.add_text("text", BODY)
    document.save_as_json(tmp_path / "a.json")
    [loaded] = SeamcutLoader(tmp_path / "a.json").load()
    assert BODY in loaded.page_content and "schema_name" not in loaded.page_content
