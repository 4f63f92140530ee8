import pytest

from tests.convert.files import BODY, locked_pdf, pdf
from tests.embedding.library import NEW, edit, example, fill
from tests.embedding.samples import word_vector

pytest.importorskip("llama_index.core")

from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.schema import MetadataMode
from llama_index.core.vector_stores import SimpleVectorStore
from llama_index.core.vector_stores.utils import metadata_dict_to_node, node_to_metadata_dict

from seamcut.integrations.llama_index import LoadError, SeamcutNodeParser, SeamcutReader


@pytest.fixture
def folder(tmp_path):
    return fill(tmp_path / "docs")


@pytest.fixture
def embedded():
    return []


@pytest.fixture
def model(embedded):
    class Recorded(MockEmbedding):
        def _get_text_embedding(self, text):
            embedded.append(text)
            return word_vector(text)

        def _get_query_embedding(self, query):
            return word_vector(query)

    return Recorded(embed_dim=256)


@pytest.fixture
def pipeline(model):
    return example("make_pipeline")["make_pipeline"](model, SimpleVectorStore())


def stored(pipeline):
    return set(pipeline.vector_store.data.text_id_to_ref_doc_id.values())


def test_the_manuals_pipeline_embeds_what_changed(folder, pipeline, embedded, tmp_path):
    sync, reader = example("sync")["sync"], SeamcutReader(max_chunk_size=1000)
    sync(folder, pipeline)
    assert embedded == [document.text for document in reader.load_data(folder)]
    pipeline.persist(str(tmp_path / "kept"))
    pipeline.load(str(tmp_path / "kept"))
    edit(folder)
    (folder / "care.docx").unlink()
    embedded.clear()
    sync(folder, pipeline)
    assert [NEW in text for text in embedded] == [True]
    assert stored(pipeline) == {d.id_ for d in reader.load_data(folder)}
    assert set(pipeline.docstore.docs) == stored(pipeline)
    assert sync(folder, pipeline) == []


def test_a_chunk_on_a_new_page_is_replaced(tmp_path, pipeline):
    for pages in ([[BODY]], [[], [BODY]]):
        (tmp_path / "a.pdf").write_bytes(pdf(*pages))
        pipeline.run(documents=SeamcutReader().load_data(tmp_path))
        [metadata] = pipeline.vector_store.data.metadata_dict.values()
        assert metadata["page_end"] == len(pages)


def test_an_index_answers_with_the_source_and_page(folder, model):
    documents, parser = (
        SeamcutReader(chunk_size=500).load_data(folder),
        SeamcutNodeParser(chunk_size=50),
    )
    index = VectorStoreIndex.from_documents(documents, transformations=[parser], embed_model=model)
    assert [node.text for node in index.docstore.docs.values()] == [d.text for d in documents]
    [hit] = index.as_retriever(similarity_top_k=1).retrieve("Spare parts")
    node = metadata_dict_to_node(node_to_metadata_dict(hit.node, flat_metadata=True))
    cited = "source: more/manual.pdf\npage_start: 5\npage_end: 5\n\n"
    assert node.get_content(MetadataMode.LLM) == cited + hit.text


def test_without_context_the_path_is_embedded(folder):
    reader = SeamcutReader(chunk_size=100, include_context=False)
    last = reader.load_data(folder / "more/guide.md")[-1]
    assert last.get_content(MetadataMode.EMBED) == f"header_path: /Manual/Parking\n\n{last.text}"


def directory(folder, **options):
    readers = dict.fromkeys((".md", ".pdf", ".docx"), SeamcutReader(chunk_size=1000, **options))
    return SimpleDirectoryReader(
        folder, recursive=True, file_extractor=readers, raise_on_error=True
    ).load_data()


def test_as_a_file_extractor_it_survives_an_edit_and_a_move(folder, pipeline, embedded):
    documents = directory(folder, root=folder)
    pipeline.run(documents=documents)
    assert embedded == [document.text for document in documents]
    assert documents[0].metadata["file_name"] == "care.docx"
    edit(moved := folder.rename(folder.with_name("moved")))
    assert len(pipeline.run(documents=directory(moved, root=moved))) == 1
    assert len(stored(pipeline)) == len(documents)


def test_as_a_file_extractor_it_tells_equal_files_apart(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "same.md").write_text(BODY)
    assert len({document.id_ for document in directory(tmp_path)}) == 2


def test_files_are_read_in_turn_with_their_warnings(tmp_path):
    (tmp_path / "a.docx").write_bytes(pdf([BODY]))
    (tmp_path / "b.pdf").write_bytes(locked_pdf())
    documents = (reader := SeamcutReader()).lazy_load_data(tmp_path, {"team": "pumps"})
    assert next(documents).metadata["team"] == "pumps"
    assert "PDF" in reader.warnings["a.docx"][0]
    with pytest.raises(LoadError, match=r"b\.pdf: .*encrypted"):
        next(documents)
