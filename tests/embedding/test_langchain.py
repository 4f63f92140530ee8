import json

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from tests.embedding.models import WORDPIECE, recounter
from tests.embedding.samples import GUIDE, IMAGE, REPEATED, word_vector

pytest.importorskip("langchain_text_splitters")

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import TextSplitter

from seamcut.integrations.langchain import SeamcutTextSplitter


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
