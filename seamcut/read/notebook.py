"""Read a Jupyter notebook with nbformat: its Markdown, with code and output in fences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from seamcut.document import Document
from seamcut.read.decoding import TextReader
from seamcut.read.job import Job
from seamcut.read.writing import closed, fenced, from_html
from seamcut.text import AFTER_ESCAPE, lazy_pattern

_WHAT = "a notebook"
_COLOUR = lazy_pattern(f"\x1b{AFTER_ESCAPE}")
_STAND_IN = lazy_pattern(r"(?:<.*>)?")  # An object's name, or nothing.


def _output(output: Any) -> str:
    """Return an output's text. A stand-in such as `<Figure size 640x480>` goes with its picture."""
    data = output.get("data", {})
    if "text/markdown" in data:
        return closed(data["text/markdown"])
    if output.output_type == "error":
        return fenced(f"{output.ename}: {output.evalue}", "text")
    if any(kind.startswith("image/") for kind in data):
        return ""
    plain, html = output.get("text") or data.get("text/plain", ""), data.get("text/html", "")
    if html and ("<table" in html or _STAND_IN.fullmatch(plain.strip())):
        return from_html(html)
    return fenced(_COLOUR.sub("", plain), "text")


def _blocks(notebook: Any) -> Iterator[str]:
    about = notebook.metadata
    name = about.get("language_info", {}).get("name") or about.get("kernelspec", {}).get("language")
    language = re.sub(r"[^\w+#-]", "", name or "")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield closed(cell.source)
        else:
            yield fenced(cell.source, language if cell.cell_type == "code" else "")
            yield from map(_output, cell.get("outputs", ()))


def read_notebook(job: Job) -> Document:
    import nbformat  # It is loaded only for a notebook.

    text = TextReader(job.file, "utf-8", job.name, job.max_size).read().removeprefix("\ufeff")
    try:  # Not `nbformat.reads`, whose check against the schema is slow and only logs.
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        blocks = [*_blocks(notebook)]
    except Exception as error:  # JSON of the wrong shape fails in nbformat in any number of ways.
        raise job.damaged(_WHAT, str(error).partition("\n")[0][:200]) from error
    return Document(job.joined(f"{block}\n\n" for block in blocks if block), "markdown")
