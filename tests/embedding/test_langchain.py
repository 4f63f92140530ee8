import json

import pytest

from seamcut import ChunkerConfig, chunk_markdown, chunk_parent_child
from tests.embedding.models import WORDPIECE, recounter
from tests.embedding.samples import GUIDE, IMAGE, REPEATED, word_vector

pytest.importorskip("langchain_text_splitters")

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_core.stores import InMemoryByteStore, InMemoryStore
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import TextSplitter

from seamcut.integrations.langchain import SeamcutTextSplitter, split_passages


class Words(Embeddings):
    def embed_documents(self, texts):
        return [*map(word_vector, texts)]

    def embed_query(self, text):
        return word_vector(text)


def test_a_retrieval_pipeline():
    splitter = SeamcutTextSplitter(chunk_size=100, include_context=True)
    assert isinstance(splitter, TextSplitter)
    source = Document(GUIDE, metadata={"source": "guide.md", "content_type": "text/markdown"})
    store, manager = InMemoryVectorStore(Words()), InMemoryRecordManager("guide")
    for is_first in (True, False):
        parts = splitter.transform_documents([source])
        counts = index(parts, manager, store, cleanup="full", key_encoder="sha256")
        assert counts["num_added"] == len(parts) * is_first
    [hit] = store.as_retriever(search_kwargs={"k": 1}).invoke("printers tray for envelopes")
    assert "Printers" in hit.page_content
    assert "| lower | envelopes |" in GUIDE[hit.metadata["start_index"] : hit.metadata["end_index"]]
    assert json.loads(hit.metadata["section_path"]) == ["Manual", "Printers"]
    assert source.metadata.items() <= hit.metadata.items()
    assert {type(value) for part in parts for value in part.metadata.values()} <= {str, int}


@pytest.mark.parametrize("text", [GUIDE, REPEATED])
def test_offsets_are_exact(text):
    config = ChunkerConfig(max_chunk_size=100, min_chunk_size=10, overlap_size=0)
    splitter, chunks = SeamcutTextSplitter(config), chunk_markdown(text, config)
    found = [(d.metadata["start_index"], d.page_content) for d in splitter.create_documents([text])]
    assert found == [(c.start_offset, text[c.start_offset : c.end_offset]) for c in chunks]
    assert splitter.split_text(text) == [content for _, content in found]


def test_langchains_own_options():
    splitter = SeamcutTextSplitter(chunk_size=100, chunk_overlap=20, add_start_index=False)
    first, second, *_ = splitter.create_documents([GUIDE], [{"tags": []}])
    assert "start_index" not in first.metadata
    assert first.page_content.endswith(second.metadata["previous_content"])
    assert first.metadata["tags"] is not second.metadata["tags"]


def test_token_limits_bound_the_page_content():
    count = recounter(WORDPIECE)
    by_name = SeamcutTextSplitter(max_tokens=24, tokenizer=f"huggingface:{WORDPIECE}")
    texts = SeamcutTextSplitter(chunk_size=24, length_function=count).split_text(GUIDE)
    assert texts == by_name.split_text(GUIDE)
    assert 12 < max(map(count, texts)) <= 24


def test_a_chunk_with_nothing_to_embed_is_left_out():
    assert SeamcutTextSplitter(include_context=True).split_text(IMAGE) == []
    assert SeamcutTextSplitter().split_text(IMAGE) == [IMAGE]


def test_bad_settings():
    with pytest.raises(ValueError, match="did you mean max_tokens"):
        SeamcutTextSplitter(max_token=5)
    with pytest.raises(ValueError, match="include_context must be on"):
        SeamcutTextSplitter(max_tokens=50, include_context=False)


def test_every_argument_of_the_base_class_is_taken():
    splitter = SeamcutTextSplitter(keep_separator=False, strip_whitespace=False)
    assert splitter.split_text(" One. Two. \n") == [" One. Two. \n"]


def test_a_length_function_needs_no_size():
    def words(text):
        return len(text.split())

    assert SeamcutTextSplitter(length_function=words).config.max_tokens == 4000
    assert SeamcutTextSplitter({"max_tokens": 9}, length_function=words).config.max_tokens == 9


@pytest.mark.parametrize("kind", ["MultiVectorRetriever", "ParentDocumentRetriever"])
def test_a_parent_retriever_returns_the_passage(kind):
    build = getattr(pytest.importorskip("langchain_classic.retrievers"), kind)
    stores = {"byte_store": InMemoryByteStore()}
    if kind == "ParentDocumentRetriever":
        stores = {"docstore": InMemoryStore(), "child_splitter": SeamcutTextSplitter()}
    vectors = InMemoryVectorStore(Words())
    retriever = build(vectorstore=vectors, id_key="parent", search_kwargs={"k": 2}, **stores)
    for _ in range(2):
        source = Document(GUIDE, metadata={"source": "guide.md"})
        parents, children = split_passages([source], id_key="parent", parent_size=100)
        retriever.docstore.mset(parents)
        vectors.add_documents(children)
        assert len(vectors.store) == len(children)
    [hit] = retriever.invoke("map for the free places")
    assert "https://example.org/map" in hit.page_content
    assert hit.metadata["source"] == "guide.md"
    assert GUIDE[hit.metadata["start_index"] : hit.metadata["end_index"]].startswith("## Parking")


@pytest.mark.parametrize("options", [{}, {"parent_mode": "paragraph", "child_size": 40}])
def test_passages_are_the_librarys_strings(options):
    parents, children = split_passages([Document(GUIDE)], parent_size=100, **options)
    found = [
        {
            "parent_content": parent.page_content,
            "child_contents": [c.page_content for c in children if c.metadata["doc_id"] == key],
        }
        for key, parent in parents
    ]
    expected = chunk_parent_child(GUIDE, 100, **{"parent_mode": "passage", **options})
    assert found == [family.to_dict() for family in expected]


def test_ids_tell_places_and_sources_apart_and_none_comes_twice():
    one, other = (Document(REPEATED + "\ud83d", metadata={"source": name}) for name in "ab")
    alone, _ = split_passages([one], parent_size=100)
    assert len(alone) == len(chunk_parent_child(one.page_content, 100, parent_mode="passage"))
    parents, children = split_passages([one, other, one, Document("")], parent_size=100)
    assert len(parents) == 2 * len(alone)
    assert len({child.id for child in children}) == len(children)
