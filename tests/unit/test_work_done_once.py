"""Costs that a job does not need, counted in calls and bytes."""

import tracemalloc
from unittest.mock import patch

from seamcut import chunk_parent_child, pipeline
from seamcut.cli import main
from seamcut.shapes.render import json_line
from seamcut.tables.pipes import PipeRows

TABLE = "# Beds\n\n| Bed | Litres |\n|---|---|" + "".join(
    f"\n| Bed {n} | {n} |" for n in range(200)
)


def test_a_json_line_holds_no_spare_memory():
    json_line({})
    tracemalloc.start()
    try:
        lines = [json_line({"row": n}) for n in range(1000)]
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 200 * len(lines)


def test_passages_and_their_children_share_a_tables_header():
    with patch.object(PipeRows, "head", autospec=True, side_effect=PipeRows.head) as head:
        assert len(chunk_parent_child(TABLE, parent_mode="passage")) > 1
    assert head.call_count == 1


def test_a_preview_scans_its_document_once(tmp_path):
    (path := tmp_path / "beds.md").write_text(TABLE)
    with patch.object(pipeline, "scan", wraps=pipeline.scan) as scan:
        assert main(["preview", str(path), "--output", str(tmp_path / "page.html")]) == 0
    assert [call.args[0].text for call in scan.call_args_list].count(TABLE) == 1
