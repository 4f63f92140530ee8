"""Read a Jupyter notebook with nbformat: its Markdown, with code and output in fences."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from seamcut.document import Document
from seamcut.read.decoding import TextReader
from seamcut.read.job import Job
from seamcut.text import AFTER_ESCAPE, lazy_pattern

_WHAT = "a notebook"
_COLOUR = lazy_pattern(f"\x1b{AFTER_ESCAPE}")
_STAND_IN = lazy_pattern(r"(?:<.*>)?")  # An object's name, or nothing.
_OPENS_BLOCK = lazy_pattern(r"^(?=[#>=]|```|~~~)|(?=<[A-Za-z/!])", re.M)
_FIRST_ROW = lazy_pattern(r"(?<!\|\n)^\|.*\|$", re.M)
_FENCE = lazy_pattern(r"^ {0,3}(`{3,}|~{3,})(.*)", re.M)


def _fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    code = code.rstrip().lstrip("\n")
    return f"{fence}{language}\n{code}\n{fence}" if code else ""


def _closed(markdown: str) -> str:
    """Close a cell's open fence, which would otherwise swallow the cells after it."""
    opener = ""
    for fence, rest in _FENCE.findall(markdown):
        if not opener:
            is_inline_code = fence[0] == "`" and "`" in rest
            opener = "" if is_inline_code else fence
        elif fence.startswith(opener) and not rest.strip():
            opener = ""
    return f"{markdown.rstrip()}\n{opener}".strip("\n")


def _from_html(html: str) -> str:
    """Return what is seen of an HTML output, with its tables as pipe tables."""
    from seamcut.scan.web.page import laid_out_page

    outline = laid_out_page(f"<div>{html}</div>")
    text, edges = outline.text, outline.hidden
    pieces: list[str] = []
    at = 0
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        pieces += text[at:start].replace("|", "\\|"), outline.stand_ins[start]
        at = end
    seen = _OPENS_BLOCK.sub(r"\\", "".join(pieces).strip())
    return _FIRST_ROW.sub(_with_dashes, seen)


def _with_dashes(row: re.Match[str]) -> str:
    columns = row[0].count("|") - row[0].count("\\|") - 1
    return f"{row[0]}\n|{' --- |' * columns}"


def _output(output: Any) -> str:
    """Return an output's text. A stand-in such as `<Figure size 640x480>` goes with its picture."""
    data = output.get("data", {})
    if "text/markdown" in data:
        return _closed(data["text/markdown"])
    if output.output_type == "error":
        return _fenced(f"{output.ename}: {output.evalue}", "text")
    if any(kind.startswith("image/") for kind in data):
        return ""
    plain, html = output.get("text") or data.get("text/plain", ""), data.get("text/html", "")
    if html and ("<table" in html or _STAND_IN.fullmatch(plain.strip())):
        return _from_html(html)
    return _fenced(_COLOUR.sub("", plain), "text")


def _blocks(notebook: Any) -> Iterator[str]:
    about = notebook.metadata
    name = about.get("language_info", {}).get("name") or about.get("kernelspec", {}).get("language")
    language = re.sub(r"[^\w+#-]", "", name or "")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield _closed(cell.source)
        else:
            yield _fenced(cell.source, language if cell.cell_type == "code" else "")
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
