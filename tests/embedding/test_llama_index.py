import asyncio
import pickle
from itertools import pairwise

import pytest

from seamcut import ChunkerConfig, chunk_markdown, chunk_parent_child
from tests.embedding.models import WORDPIECE, recounter
from tests.embedding.samples import GUIDE, REPEATED, word_vector

pytest.importorskip("llama_index.core")

from llama_index.core import Document, StorageContext, VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.retrievers import AutoMergingRetriever, RecursiveRetriever
from llama_index.core.schema import MetadataMode
from llama_index.core.vector_stores.utils import metadata_dict_to_node, node_to_metadata_dict

from seamcut.integrations.llama_index import SeamcutNodeParser, split_passages


class Words(BaseEmbedding):
    def _get_text_embedding(self, text):
        return word_vector(text)

    _get_query_embedding = _get_text_embedding

    async def _aget_query_embedding(self, query):
        return word_vector(query)


def guide():
    return Document(text=GUIDE, id_="guide", metadata={"file_name": "guide.md"})


def test_a_retrieval_pipeline():
    parser = SeamcutNodeParser(max_chunk_size=100)
    index = VectorStoreIndex.from_documents(
        [guide()], transformations=[parser], embed_model=Words()
    )
    [hit] = index.as_retriever(similarity_top_k=1).retrieve("printers tray for envelopes")
    node = hit.node
    assert "| lower | envelopes |" in node.text
    for mode in (MetadataMode.EMBED, MetadataMode.LLM):
        shown = f"file_name: guide.md\nheader_path: /Manual/Printers\n\n{node.text}"
        assert node.get_content(mode) == shown
    as_stored = node_to_metadata_dict(node, flat_metadata=True)
    assert metadata_dict_to_node(as_stored).metadata == node.metadata
    index.delete_ref_doc("guide", delete_from_docstore=True)
    assert not index.docstore.docs


def test_offsets_and_relationships():
    config = ChunkerConfig(max_chunk_size=100, min_chunk_size=10, overlap_size=0)
    documents = [guide(), Document(text=REPEATED, embedding=[1.0])]
    nodes = asyncio.run(SeamcutNodeParser(config).aget_nodes_from_documents(documents))
    for document in documents:
        own = [node for node in nodes if node.ref_doc_id == document.id_]
        assert [(n.start_char_idx, n.end_char_idx, n.text, n.embedding) for n in own] == [
            (c.start_offset, c.end_offset, c.content, None)
            for c in chunk_markdown(document.text, config)
        ]
        assert own[0].prev_node is own[-1].next_node is None
        for before, after in pairwise(own):
            assert (before.next_node.node_id, after.prev_node.node_id) == (after.id_, before.id_)


def test_under_a_token_limit_exactly_the_counted_text_is_embedded():
    config = ChunkerConfig(max_tokens=24, tokenizer=f"huggingface:{WORDPIECE}")
    embedded = [n.get_content(MetadataMode.EMBED) for n in SeamcutNodeParser(config)([guide()])]
    assert embedded == [chunk.text_for_embedding for chunk in chunk_markdown(GUIDE, config)]
    assert max(map(recounter(WORDPIECE), embedded)) <= 24


def test_nodes_of_nodes_still_point_to_the_document():
    nodes = SeamcutNodeParser(max_chunk_size=100)(SeamcutNodeParser()([guide()]))
    assert len(nodes) > 2
    assert {node.ref_doc_id for node in nodes} == {"guide"}


def test_llama_indexs_own_options():
    parser = SeamcutNodeParser(
        chunk_size=100,
        include_metadata=False,
        include_prev_next_rel=False,
        id_func=lambda number, document: f"{document.id_}-{number}",
    )
    node = parser([guide()])[1]
    assert (node.id_, node.metadata, node.prev_node) == ("guide-1", {}, None)


def test_the_pipelines_cache_tells_settings_apart():
    cache = IngestionCache()

    def count(size):
        steps = [SeamcutNodeParser(max_chunk_size=size)]
        return len(IngestionPipeline(transformations=steps, cache=cache).run(documents=[guide()]))

    assert count(4000) == 1 < count(100)


def test_it_survives_json_and_pickle():
    parser = SeamcutNodeParser(max_tokens=24, tokenizer=f"huggingface:{WORDPIECE}")
    for copy in (SeamcutNodeParser.from_json(parser.to_json()), pickle.loads(pickle.dumps(parser))):
        assert [node.text for node in copy([guide()])] == [node.text for node in parser([guide()])]


def test_from_defaults_is_the_constructor():
    assert SeamcutNodeParser.from_defaults(chunk_size=100).settings["max_chunk_size"] == 100


def recursive(search, parents):
    by_id = {parent.node_id: parent for parent in parents}
    return RecursiveRetriever("root", retriever_dict={"root": search}, node_dict=by_id)


def merging(search, parents):
    storage = StorageContext.from_defaults()
    storage.docstore.add_documents(parents)
    return AutoMergingRetriever(search, storage, simple_ratio_thresh=0)


@pytest.mark.parametrize("build", [recursive, merging])
@pytest.mark.parametrize("hits", [1, 2])
def test_a_parent_retriever_returns_the_passage(build, hits):
    parents, children = split_passages([guide()], parent_size=100)
    # As a vector store that keeps the nodes gives them back.
    children = [metadata_dict_to_node(node_to_metadata_dict(child)) for child in children]
    search = VectorStoreIndex(children, embed_model=Words()).as_retriever(similarity_top_k=hits)
    [hit] = build(search, parents).retrieve("map for the free places")
    assert hit.node.get_content(MetadataMode.LLM) == f"file_name: guide.md\n\n{parents[-1].text}"
    assert "https://example.org/map" in hit.text
    assert GUIDE[hit.node.start_char_idx : hit.node.end_char_idx].startswith("## Parking")
    assert hit.node.ref_doc_id == "guide"


def test_children_are_embedded_as_exactly_the_librarys_strings():
    source = guide()
    source.embedding = [1.0]
    parents, children = split_passages([source], parent_size=100)
    by_id = {child.node_id: child.get_content(MetadataMode.EMBED) for child in children}
    found = [
        {"parent_content": p.text, "child_contents": [by_id[c.node_id] for c in p.child_nodes]}
        for p in parents
    ]
    assert found == [f.to_dict() for f in chunk_parent_child(GUIDE, 100, parent_mode="passage")]
    assert {(child.embedding, child.ref_doc_id) for child in children} == {(None, "guide")}
    assert [*by_id] == [child.node_id for child in split_passages([source], parent_size=100)[1]]
