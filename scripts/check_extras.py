"""Install a wheel with no extra and with each one alone, and use it.

    python scripts/check_extras.py dist/seamcut-*.whl [EXTRA...]

Without an extra, the error must say what to install. `plain` names the install that has none.
Needs uv. The extra `postgres` needs a database's URL in SEAMCUT_TEST_POSTGRES.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LOCAL_RAY = Path(__file__).resolve().parents[1] / "tests/embedding/local_ray.py"
CONVERT_FILES = LOCAL_RAY.parents[1] / "convert/files.py"
FOR_DEVELOPERS = {"bench", "dev", "fuzz"}
PLAIN = "plain"
PRELUDE = "import os, runpy, seamcut\nTEXT = '# Title\\n\\nSome text.'\n"
# The slowest come first. Each reaches seamcut's use of the extra before any import of its own.
USES = {
    "ray": f"""
support = runpy.run_path({str(LOCAL_RAY)!r})
os.environ.update(support["ENVIRONMENT"])
from seamcut.integrations.ray import chunk_dataset
with support["local_ray"]() as ray:
    [row] = chunk_dataset(ray.data.from_items([dict(id=1, text=TEXT)])).take_all()
    assert row["content"] == TEXT
""",
    "all": f"""
from seamcut.search.model_files import DEFAULT
files = runpy.run_path({str(CONVERT_FILES)!r})
import json, pathlib, subprocess, sys, zipfile
(folder := pathlib.Path("mixed")).mkdir()
(folder / "a.md").write_text("# Garden\\n\\nCompost is turned monthly.")
(folder / "b.pdf").write_bytes(files["pdf"](["The ferry leaves at noon."]))
(folder / "c.csv").write_text("part,shelf\\ngasket,S4\\n")
with zipfile.ZipFile(folder / "d.docx", "w") as archive:
    for name, part in files["BARE_DOCX"].items():
        archive.writestr(name, part)
command = [sys.executable, "-Im", "seamcut", "search", "compost ferry gasket filter", "mixed"]
lines = subprocess.check_output([*command, "--all-formats"]).splitlines()
found = " ".join(json.loads(line)["text_for_embedding"] for line in lines)
assert all(fact in found for fact in ("monthly", "noon", "S4", "rinsed each week"))
import docling_core, psycopg, ray.data, sqlalchemy, tiktoken
import seamcut.integrations.langchain, seamcut.integrations.llama_index
""",
    "llama-index": """
from seamcut.integrations.llama_index import SeamcutNodeParser
from llama_index.core import Document
assert [node.text for node in SeamcutNodeParser()([Document(text=TEXT)])] == [TEXT]
import pathlib
from seamcut.integrations.llama_index import SeamcutReader
pathlib.Path("a.md").write_text(TEXT)
assert SeamcutReader().load_data("a.md")[0].text.endswith("Some text.")
""",
    "docling": """
assert seamcut.ChunkerFactory().chunk('{"schema_name": "DoclingDocument", "name": "a"}') == []
from docling_core.types.doc import DoclingDocument
document = DoclingDocument(name="a")
document.add_text("text", "Some text. " * 30)
assert len(seamcut.ChunkerFactory({"max_tokens": 200}).chunk(document)) == 2
""",
    "tune": """
from seamcut.search.model_files import DEFAULT
from seamcut.tune import load_embedder
assert len(load_embedder(DEFAULT)([TEXT])[0]) > 100
""",
    "search": """
import importlib.util, pathlib, subprocess, sys
pathlib.Path("a.md").write_text(TEXT)
command = [sys.executable, "-Im", "seamcut", "search", "text", "a.md"]
assert b"Some text." in subprocess.check_output(command)
assert not importlib.util.find_spec("onnxruntime")
""",
    "ocr": f"""
import importlib.metadata, pathlib
files = runpy.run_path({str(CONVERT_FILES)!r})
pathlib.Path("scan.pdf").write_bytes(files["pdf"]([files["BODY"]], None))
[warning] = seamcut.read_file("scan.pdf").warnings
assert "OCR found none" in warning, warning
import pypdfium2
pypdfium2.PdfDocument("scan.pdf")[0].render(2).to_pil().save("scan.png")
assert "rinsed each week" in seamcut.convert_file("scan.png")
assert importlib.metadata.packages_distributions()["cv2"] == ["opencv-python-headless"]
""",
    "langchain": """
from seamcut.integrations.langchain import SeamcutTextSplitter
assert SeamcutTextSplitter().create_documents([TEXT])[0].page_content == TEXT
import pathlib
from seamcut.integrations.langchain import SeamcutLoader
pathlib.Path("a.md").write_text(TEXT)
assert SeamcutLoader("a.md").load()[0].page_content.endswith("Some text.")
""",
    "tokens": """
config = seamcut.ChunkerConfig(max_tokens=9, tokenizer="huggingface:openai-community/gpt2")
assert seamcut.chunk_markdown("Some text.", config)[0].metadata["token_count"] == 3
import tiktoken
""",
    PLAIN: f"""
files = runpy.run_path({str(CONVERT_FILES)!r})
import pathlib, zipfile
pathlib.Path("a.pdf").write_bytes(files["manual"]())
pathlib.Path("a.ipynb").write_bytes(files["notebook"](("markdown", TEXT)))
with zipfile.ZipFile("a.docx", "w") as archive:
    for name, part in files["BARE_DOCX"].items():
        archive.writestr(name, part)
assert seamcut.chunk_file("a.pdf")[0].metadata["page_start"] == 1
assert seamcut.chunk_file("a.ipynb")[0].content == TEXT
assert seamcut.chunk_file("a.docx")[0].content == files["BODY"]
""",
    "store": """
from seamcut.integrations.store import ChunkStore
assert ChunkStore("chunks.db").sync("a", seamcut.chunk_markdown(TEXT)).added == 1
""",
    "postgres": """
from seamcut.integrations.store import ChunkStore
store = ChunkStore(os.environ["SEAMCUT_TEST_POSTGRES"])
store.sync("check_extras", seamcut.chunk_markdown(TEXT))
assert store.remove("check_extras").removed == 1
""",
}
USES["convert"] = USES[PLAIN]
# These have no feature of their own, so no error names them.
NEVER_MISSED = {PLAIN, "all", "convert"}
# Where the error is looked for, if not in an install with no extra.
LACKING = {"postgres": "store"}


def _install(wheel: Path, extra: str, folder: Path) -> Path:
    uv = [sys.executable, "-m", "uv", "--quiet"]
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    wanted = f"{wheel}[{extra}]" if extra != PLAIN else wheel
    subprocess.run([*uv, "pip", "install", "--python", python, wanted], check=True)
    return python


def _use(python: Path, extra: str) -> subprocess.CompletedProcess[str]:
    """Run a use isolated and in another folder, where the checkout cannot replace the wheel."""
    command = [str(python), "-I", "-c", PRELUDE + USES[extra]]
    return subprocess.run(command, cwd=python.parents[1], capture_output=True, text=True)


def _check(wheel: Path, extra: str, folder: Path) -> bool:
    started = time.monotonic()
    used = _use(_install(wheel, extra, folder / extra), extra)
    faults = [f"it does not work:\n{used.stderr[-3000:]}"] if used.returncode else []
    if extra not in NEVER_MISSED:
        lacking = _install(wheel, LACKING.get(extra, PLAIN), folder / f"without-{extra}")
        failed = _use(lacking, extra)
        advice = rf"seamcut\[{extra}\].*; run: .*{re.escape(lacking.parents[1].name)}"
        if not failed.returncode or not re.search(advice, failed.stderr):
            faults.append(f"without it, no error has the install command:\n{failed.stderr[-3000:]}")
    print(f"{extra} ({time.monotonic() - started:.0f} s):", *faults or ["ok"], flush=True)
    return not faults


def _extras(wheel: Path) -> set[str]:
    with zipfile.ZipFile(wheel) as archive:
        [name] = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        return set(re.findall(r"(?m)^Provides-Extra: (\S+)", archive.read(name).decode()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("extras", nargs="*", metavar="EXTRA", default=[*USES])
    args = parser.parse_args()
    wheel = args.wheel.resolve()
    if unchecked := {*_extras(wheel), *args.extras} - FOR_DEVELOPERS - set(USES):
        parser.error(f"USES has no check for {', '.join(sorted(unchecked))}")
    if absent := set(USES) - {PLAIN} - _extras(wheel):  # An installer would only warn.
        parser.error(f"the wheel has no extra {', '.join(sorted(absent))}")
    if "postgres" in args.extras and "SEAMCUT_TEST_POSTGRES" not in os.environ:
        parser.error("set SEAMCUT_TEST_POSTGRES (see .ci/postgres), or name the other extras")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        results = [*pool.map(lambda extra: _check(wheel, extra, Path(folder)), args.extras)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
