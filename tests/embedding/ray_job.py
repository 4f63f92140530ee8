"""Run by test_ray.py in a process of its own, with a scratch folder as its argument."""

import io
import os
import re
import sys
from pathlib import Path

import pypdfium2
import pytest

from seamcut import ChunkerConfig, TokenizerSpec, chunk_file, chunk_markdown, use_embedding_sets
from tests.convert.files import BODY, MAKERS, locked_pdf, pdf, pptx
from tests.embedding.local_ray import local_ray
from tests.embedding.models import WORDPIECE
from tests.embedding.samples import GUIDE

FOLDER = Path(sys.argv[1])
SPEC = TokenizerSpec("huggingface", WORDPIECE, 24)


def record_loads():
    from seamcut.size import counters

    load = counters._load

    def recorded(*arguments):
        with (FOLDER / "loads").open("a") as file:
            print(os.getpid(), file=file)
        return load(*arguments)

    counters._load = recorded


def check_rows(ray, adapter):
    texts = {n: ["", "No heading.", GUIDE, f"Привет {n}.\n\n{GUIDE}"][n % 4] for n in range(24)}
    items = [{"id": n, "text": text, "year": 2000 + n} for n, text in texts.items()]
    use_embedding_sets({"docs": SPEC}.get)  # The workers do not have this.
    chunks = adapter.chunk_dataset(
        ray.data.from_items(items, override_num_blocks=24),
        {"embedding_set_id": "docs"},
        keep_columns=["year"],
        batch_size=None,
    ).materialize()
    config = ChunkerConfig(tokenizer=SPEC)
    expected = [
        (str(n), index, c.content, c.chunk_hash, c.end_offset, c.metadata["section_path"], 2000 + n)
        for n, text in texts.items()
        for index, c in enumerate(chunk_markdown(text, config))
    ]
    blocks = [block for block in ray.get(chunks.to_arrow_refs()) if block.num_rows]
    keys = ("document_id", "chunk_index", "content", "chunk_hash", "end_offset", "section_path")
    rows = [tuple(map(row.get, (*keys, "year"))) for block in blocks for row in block.to_pylist()]
    assert sorted(rows) == sorted(expected)
    assert all(block.drop_columns("year").schema == adapter.SCHEMA for block in blocks)
    loads = (FOLDER / "loads").read_text().split()
    assert 0 < len(loads) == len(set(loads)) < len(blocks) / 2


def check_the_manuals_example():
    import pyarrow.parquet

    page = (Path(__file__).parents[2] / "docs/answers.md").read_text(encoding="utf-8")
    example = {}
    exec(re.search(r"(?s)## Ray.*?```python\n(.*?)```", page)[1], example)
    (FOLDER / "in").mkdir()
    (FOLDER / "in/guide.md").write_text(GUIDE, encoding="utf-16")
    example["chunk_folder"](str(FOLDER / "in"), str(FOLDER / "out"))
    [row] = pyarrow.parquet.read_table(FOLDER / "out").to_pylist()
    assert (row["document_id"], row["content"]) == (str(FOLDER / "in/guide.md"), GUIDE.strip())


def check_formats(ray, adapter):
    scan = io.BytesIO()
    pypdfium2.PdfDocument(pdf([BODY]))[0].render(2).to_pil().save(scan, "PNG")
    good = {f"a.{kind}": make() for kind, make in MAKERS.items()} | {
        "scan.png": scan.getvalue(),
        "parts.csv": b"part,shelf\n" + b"".join(b"gasket %d,S%d\n" % (n, n) for n in range(60)),
        "page.html": b"<h1>Tea</h1><p>Boil the <b>water</b>.</p>",
        "misnamed.docx": pdf([BODY]),
    }
    (folder := FOLDER / "formats").mkdir()
    for name, data in {**good, "locked.pdf": locked_pdf(), "blank.pptx": pptx(("", ""))}.items():
        (folder / name).write_bytes(data)
    config = ChunkerConfig(max_chunk_size=600, title_from_name=True)
    found = {}
    for row in adapter.chunk_dataset(
        ray.data.read_binary_files(str(folder), include_paths=True),
        config,
        id_column="path",
        text_column="bytes",
        keep_columns=["path"],
        error_column="error",
        warning_column="warnings",
    ).take_all():
        found.setdefault(Path(row["path"]).name, []).append(row)
    [locked], [blank] = found.pop("locked.pdf"), found.pop("blank.pptx")
    assert "encrypted" in locked["error"] and locked["content"] is None
    assert "no text" in blank["warnings"][0] and blank["content"] is blank["error"] is None
    assert "PDF" in found["misnamed.docx"][0]["warnings"][0]
    assert "rinsed each week" in found.pop("scan.png")[0]["content"]
    for name in good.keys() - {"scan.png"}:
        rows = sorted(found[name], key=lambda row: row["chunk_index"])
        assert [(row["text_for_embedding"], row["page_end"], row["error"]) for row in rows] == [
            (chunk.text_for_embedding, chunk.metadata.get("page_end"), None)
            for chunk in chunk_file(folder / name, config)
        ], name


def check_errors(ray, adapter):
    documents = ray.data.from_items([{"id": "scan", "text": b"%PDF-1.7\n"}])
    with pytest.raises(Exception, match=r"cannot chunk the document scan: .*PDF"):
        adapter.chunk_dataset(documents).take_all()
    with pytest.raises(Exception, match="no column body; the dataset has id, text"):
        adapter.chunk_dataset(documents, text_column="body").take_all()
    with pytest.raises(ValueError, match="keep_columns must be"):
        adapter.chunk_dataset(documents, keep_columns=["content"])
    with pytest.raises(ValueError, match="error_column must be"):
        adapter.chunk_dataset(documents, keep_columns=["text"], error_column="text")
    with pytest.raises(ValueError, match="semantic"):
        adapter.chunk_dataset(documents, {"strategy_override": "semantic"}, error_column="error")


if __name__ == "__main__":
    with local_ray(runtime_env={"worker_process_setup_hook": record_loads}) as ray:
        from seamcut.integrations import ray as adapter

        check_rows(ray, adapter)
        check_the_manuals_example()
        check_formats(ray, adapter)
        check_errors(ray, adapter)
