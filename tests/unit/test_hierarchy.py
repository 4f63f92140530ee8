import copy
import json
import pickle

import pytest

from scripts.parity.generated import sample
from seamcut import (
    Chunk,
    ChunkerConfig,
    HierarchicalChunkingResult,
    HierarchyBuilder,
    chunk_hierarchical,
    chunk_markdown,
)

GUIDE = """Read this first.

# Boats

Two kinds.

## Sail/Oar

Quiet.

### Rigging

Rope.

## Motor

Loud.

# Charts

Paper.
"""


def by_heading(**settings):
    sizes = {"min_chunk_size": 1, "overlap_size": 0}
    return ChunkerConfig(strategy_override="markdown_header", **sizes, **settings)


def ids(nodes):
    return [node.metadata["chunk_id"] for node in nodes]


def sections(tree):
    return [node for node in tree.chunks if node.heading and not node.metadata["is_leaf"]]


def shape(tree):
    """Each node's depth, and a leaf's last line or another node's path."""
    return [
        (m["hierarchy_level"], node.content.split("\n")[-1] if m["is_leaf"] else m["header_path"])
        for node in tree.chunks
        for m in [node.metadata]
    ]


def test_the_tree_has_the_document_its_sections_and_the_chunks():
    tree = chunk_hierarchical(GUIDE, by_heading())
    assert shape(tree) == [
        (0, ""),
        (1, "Read this first."),
        (1, "/Boats"),
        (2, "Two kinds."),
        (2, "/Boats/Sail∕Oar"),
        (3, "Quiet."),
        (3, "/Boats/Sail∕Oar/Rigging"),
        (4, "Rope."),
        (2, "/Boats/Motor"),
        (3, "Loud."),
        (1, "/Charts"),
        (2, "Paper."),
    ]
    assert tree.strategy_used == "markdown_header"
    assert tree.get_chunk(tree.root_id).content == GUIDE.strip()
    sail = tree.chunks[4]
    assert sail.content == "## Sail/Oar\n\nQuiet.\n\n### Rigging\n\nRope."
    assert (sail.heading, sail.heading_level) == ("Sail/Oar", 2)


def test_navigation():
    tree = chunk_hierarchical(GUIDE, by_heading())
    root, preamble, boats, kinds, sail, _, rigging, rope, motor, _, charts, _ = tree.chunks
    (rope_id, sail_id) = ids([rope, sail])
    assert tree.get_chunk(rope_id) is rope
    assert tree.get_parent(rope_id) is rigging
    assert tree.get_ancestors(rope_id) == [rigging, sail, boats, root]
    assert tree.get_siblings(sail_id) == [kinds, sail, motor]
    assert tree.get_children(tree.root_id) == tree.get_by_level(1) == [preamble, boats, charts]
    assert tree.get_parent(tree.root_id) is None
    assert tree.get_siblings(tree.root_id) == [root]
    assert tree.get_children(rope_id) == tree.get_by_level(9) == []


def test_an_unknown_id_finds_nothing():
    tree = chunk_hierarchical(GUIDE)
    assert tree.get_chunk("x") is tree.get_parent("x") is None
    assert tree.get_children("x") == tree.get_ancestors("x") == tree.get_siblings("x") == []


@pytest.mark.parametrize("with_root", [True, False])
def test_the_tree_dict_holds_every_node(with_root):
    def walk(node):
        return [node["id"], *(found for child in node["children"] for found in walk(child))]

    tree = chunk_hierarchical(GUIDE, by_heading(include_document_summary=with_root))
    found = walk(json.loads(json.dumps(tree.to_tree_dict())))
    assert found == ([] if with_root else [None]) + ids(tree.chunks)


def test_without_the_document_node_the_top_nodes_are_siblings_and_ids_stay():
    rooted = chunk_hierarchical(GUIDE, by_heading())
    tree = chunk_hierarchical(GUIDE, by_heading(include_document_summary=False))
    assert ids(tree.chunks) == ids(rooted.chunks[1:])
    assert ids(tree.get_siblings(tree.root_id)) == ids(tree.get_by_level(0))
    assert ids(tree.get_by_level(0)) == ids(rooted.get_by_level(1))


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_blank_text_gives_an_empty_tree(text):
    tree = chunk_hierarchical(text)
    assert (tree.chunks, tree.root_id, tree.get_flat_chunks()) == ([], "", [])
    assert tree.to_tree_dict() == {}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_twin_sections_stay_apart_and_a_long_section_stays_one(line_end):
    twin = "## Notes\n\n" + "The same sentence.\n\n" * 6 + "```\n## Notes\n```\n\n"
    text = f"\ufeff# Log\n\n{twin}{twin}".replace("\n", line_end)
    tree = chunk_hierarchical(text, by_heading(max_chunk_size=40))
    _, first, second = sections(tree)
    assert first.content == second.content == twin.strip()
    assert len(tree.get_children(first.metadata["chunk_id"])) > 2
    assert len(set(ids(tree.chunks))) == len(tree.chunks)


def test_a_section_keeps_the_level_that_its_heading_has():
    tree = chunk_hierarchical("## Two\n\nText.\n\n##### Five\n\nText.", by_heading())
    assert [node.heading_level for node in sections(tree)] == [2, 5]


def test_an_edit_renames_only_the_chunk_that_it_touches():
    before = chunk_hierarchical(GUIDE, by_heading())
    edited = GUIDE.replace("Quiet.", "Quiet,\nand slow.").replace("## Motor", "## Raft\n\n## Motor")
    after = chunk_hierarchical(edited, by_heading())
    gone = [node for node in before.chunks if not after.get_chunk(node.metadata["chunk_id"])]
    assert [node.content for node in gone] == ["## Sail/Oar\n\nQuiet."]


def test_the_chunks_given_are_not_changed():
    chunks = chunk_markdown(GUIDE, by_heading())
    saved = copy.deepcopy(chunks)
    tree = HierarchyBuilder().build(chunks, GUIDE)
    assert chunks == saved
    assert [leaf.chunk_hash for leaf in tree.get_flat_chunks()] == [c.chunk_hash for c in saved]


def test_chunks_with_only_a_header_path_are_arranged_too():
    paths = ["/__preamble__", "/A", "/A/B", []]
    chunks = [Chunk(f"text {n}\ud800", n, n, {"header_path": p}) for n, p in enumerate(paths, 1)]
    tree = HierarchyBuilder().build(chunks, "")
    assert [level for level, _ in shape(tree)] == [0, 1, 1, 2, 2, 3, 1]
    assert sections(tree)[0].content == "text 2\ud800\n\ntext 3\ud800"


def test_a_tree_can_be_stored_and_navigated_again():
    tree = chunk_hierarchical(GUIDE, by_heading())
    nodes = [Chunk.from_json(node.to_json()) for node in tree.chunks]
    restored = HierarchicalChunkingResult(nodes, tree.root_id, tree.strategy_used)
    assert restored == pickle.loads(pickle.dumps(tree))
    assert restored.to_tree_dict() == tree.to_tree_dict()


def test_ids_that_close_a_loop_do_not_hang_navigation():
    node = Chunk("a", 1, 1, {"chunk_id": "a", "parent_id": "a", "children_ids": ["a"]})
    tree = HierarchicalChunkingResult([node], "a", "structural")
    assert tree.get_ancestors("a") == [node]
    assert tree.to_tree_dict()["children"] == []


@pytest.mark.parametrize("strategy", [None, "markdown_header", "paragraph", "fixed_size"])
def test_no_text_is_lost_at_any_level(strategy):
    sizes = {"max_chunk_size": 150, "min_chunk_size": 30, "overlap_size": 10}
    config = ChunkerConfig(strategy_override=strategy, **sizes)
    for seed in range(150):
        text = sample(seed).text
        tree = chunk_hierarchical(text, config)
        places = [
            [(c.content, c.start_line, c.end_line) for c in chunks]
            for chunks in (tree.get_flat_chunks(), chunk_markdown(text, config))
        ]
        assert places[0] == places[1], seed
        assert len(set(ids(tree.chunks))) == len(tree.chunks), seed
        for node, node_id in zip(tree.chunks, ids(tree.chunks), strict=True):
            children = tree.get_children(node_id)
            assert node.metadata["is_leaf"] == (not children), seed
            assert node.metadata["hierarchy_level"] == len(tree.get_ancestors(node_id)), seed
            assert all(child.content in node.content for child in children), seed
            assert all(child.metadata["parent_id"] == node_id for child in children), seed


def test_block_ids_are_stripped_at_every_level():
    config = ChunkerConfig(strip_obsidian_block_ids=True)
    tree = chunk_hierarchical("# Boats\n\nTwo kinds. ^a1b2", config)
    assert [node.content for node in tree.chunks] == ["# Boats\n\nTwo kinds."] * 3


def test_offsets_into_another_text_lose_nothing():
    tree = HierarchyBuilder().build(chunk_markdown(GUIDE), "\n" * 50 + GUIDE)
    assert tree.chunks[0].content == GUIDE.strip()
