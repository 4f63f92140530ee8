"""Write other texts as Markdown, to be parts of a document that a reader puts together."""

from __future__ import annotations

import re

from seamcut.document import LAID_OUT, Document
from seamcut.text import CONTROL, lazy_pattern, with_lf

# What would open a block or hide words. Lists and quotes mean the same in plain text.
_MARKUP = lazy_pattern(
    r"^ {0,3}(?=#+(?:\s|$)|~~~|=+\s*$|-+\s*$|\[[^\]\n]{1,99}\]:)|(?=`|\\[^\w\s]|&#?\w+;)"
    r"|(?=<(?![^\s<>]{1,99}[@:][^\s<>]*>)[A-Za-z/!?])|(?<=\w)(?=\*\w)",
    re.M,
)
_OPENS_BLOCK = lazy_pattern(r"^(?=[#>=]|```|~~~)|(?=<[A-Za-z/!])", re.M)
_FIRST_ROW = lazy_pattern(r"(?<!\|\n)^\|.*\|$", re.M)
_FRONT_MATTER = lazy_pattern(r"\A---\n.*?\n---\n", re.S)
_FENCE = lazy_pattern(r"^ {0,3}(`{3,}|~{3,})(.*)", re.M)
_FENCE_OR_HEADING = lazy_pattern(
    r"^ {0,3}(?:(`{3,}|~{3,})(?s:.*?)(?:^ {0,3}\1|\Z)|(#{1,6})(?= )|(\S.*)\n(?:(=+)|-{2,}) *$)",
    re.M,
)
_IN_ALT = lazy_pattern(r"[\\\[\]`*<]|&(?=#?\w+;)|(?<!\w)_")
_MAX_ALT = 150  # Characters. With more, a link might not fit into one chunk.


def fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    code = code.rstrip().lstrip("\n")
    return f"{fence}{language}\n{code}\n{fence}" if code else ""


def closed(markdown: str) -> str:
    """Close a cell's open fence, which would otherwise swallow the cells after it."""
    opener = ""
    for fence, rest in _FENCE.findall(markdown):
        if not opener:
            is_inline_code = fence[0] == "`" and "`" in rest
            opener = "" if is_inline_code else fence
        elif fence.startswith(opener) and not rest.strip():
            opener = ""
    return f"{markdown.rstrip()}\n{opener}".strip("\n")


def from_html(html: str) -> str:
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


def escaped(text: str) -> str:
    """Return Markdown that shows a plain text."""
    return _MARKUP.sub(r"\g<0>\\", text)


def deeper(markdown: str, by: int) -> str:
    """Return a text with its headings `by` levels deeper."""

    def moved(found: re.Match[str]) -> str:
        if found[1]:
            return found[0]
        level = len(found[2]) if found[2] else 1 if found[4] else 2
        return "#" * min(level + by, 6) + (f" {found[3]}" if found[3] else "")

    return _FENCE_OR_HEADING.sub(moved, markdown)


def image_link(alt: str, target: str) -> str:
    """Return an image on one line. A long alt text follows it, where it can be cut."""
    alt = " ".join(CONTROL.sub(" ", alt).split())
    words = _IN_ALT.sub(r"\\\g<0>", alt)
    return f"![{words}]({target})" if len(alt) <= _MAX_ALT else f"![]({target})\n\n{escaped(alt)}"


def as_markdown(document: Document) -> str:
    """Return a document that is to be a part of another."""
    text = with_lf(document.text).removeprefix("\ufeff")
    if document.format == "markdown":
        return closed(_FRONT_MATTER.sub("", text))
    if document.format == "html":
        return from_html(text)
    if document.format == "csv":
        import anydoc

        try:
            return anydoc.to_markdown_bytes(text.encode(), "csv")
        except anydoc.ConvertError:
            return fenced(text, "csv")
    if document.format not in ("", "plain", LAID_OUT):
        return fenced(text, document.format)
    pieces: list[str] = []
    at = 0
    for element in document.elements:
        pieces += escaped(text[at : element.start]), text[element.start : (at := element.end)]
    return "".join([*pieces, escaped(text[at:])])
