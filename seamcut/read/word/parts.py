"""Add the parts of a Word file that anydoc passes over: page headers, footers and imports."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from seamcut.errors import LimitError, UnreadableError
from seamcut.read.job import Job
from seamcut.read.package import Package
from seamcut.read.word.styles import is_on, text_of, value
from seamcut.read.writing import as_markdown, escaped
from seamcut.recover.signs import CALLED_PAGE
from seamcut.text import lazy_pattern

_MARK = "\U000ffffd"  # A private character, which stands around the number of an imported part.
_IMPORT = lazy_pattern(f"{_MARK}(\\d+){_MARK}")
_PAGE_FIELD = lazy_pattern(r"\bPAGE\b")
_NUMBER_AT_END = lazy_pattern(r"^\W*\d+(?: ?/ ?\d+)?\b\W*|\W*\b\d+(?: ?/ ?\d+)?\W*$")
_MAX_DEPTH = 3  # Of imported parts within imported parts.


def targets(package: Package, name: str) -> dict[str, str]:
    """Return the names of the parts that a part refers to, by their ids."""
    folder, own = posixpath.split(name)
    if (listing := posixpath.join(folder, "_rels", f"{own}.rels")) not in package.parts:
        return {}
    paths = {
        each.get("Id"): posixpath.normpath(posixpath.join(folder, each.get("Target", "")))
        for each in package.tree(listing)
    }
    return {key: p.lstrip("/") for key, p in paths.items() if p.lstrip("/") in package.parts}


def _target(element: Any, known: dict[str, str]) -> str:
    return next((known.get(v, "") for k, v in element.items() if k.endswith("}id")), "")


def shown(root: Any, w: str, kind: str, known: dict[str, str]) -> Iterator[str]:
    """Yield each header or footer in use. That of a first page counts only if it is switched on."""
    names = (
        _target(each, known)
        for each in root.iter(f"{w}{kind}Reference")
        if each.get(w + "type") != "first" or is_on(value(each.getparent().find(w + "titlePg"), w))
    )
    return filter(None, dict.fromkeys(names))


def _line(paragraph: Any, w: str) -> str:
    """Return a paragraph's words, less the page's number."""
    text = " ".join(text_of(paragraph, w).split())
    fields = [each.get(w + "instr", "") for each in paragraph.iter(w + "fldSimple")]
    fields += (each.text or "" for each in paragraph.iter(w + "instrText"))
    if any(map(_PAGE_FIELD.search, fields)):
        text, count = CALLED_PAGE.subn("", text)
        text = text if count else _NUMBER_AT_END.sub("", text, 1)
    return text.strip(" |-–—")


def running_lines(roots: list[Any], w: str, body: str) -> str:
    """Return the lines of headers or footers that the body does not have, each once."""
    inner = (p for root in roots for p in root.iter(w + "p") if p.find(f".//{w}p") is None)
    lines = dict.fromkeys(_line(paragraph, w) for paragraph in inner)
    new = (line for line in lines if any(map(str.isalnum, line)) and line not in body)
    found = "".join(f"{escaped(line)}\n\n" for line in new)
    return f"\n{found}" if found and roots[0].tag == w + "ftr" else found


def mark_imported(root: Any, w: str, known: dict[str, str]) -> list[str]:
    """Put a numbered paragraph in the place of each imported part, and return the parts' names."""
    names = []
    for number, chunk in enumerate([*root.iter(w + "altChunk")]):
        names.append(_target(chunk, known))
        chunk.clear()
        chunk.tag = w + "p"
        etree.SubElement(etree.SubElement(chunk, w + "r"), w + "t").text = f"{_MARK}{number}{_MARK}"
    return names


def _imported(name: str, package: Package, job: Job) -> str:
    assert job.read_attached, "every reader is given one"
    inner = job._replace(name=f"{job.name}: {name}", within=(*job.within, name))
    try:
        if not name or len(job.within) >= _MAX_DEPTH:
            raise inner.refusal("it is missing, or lies too deep")
        document = job.read_attached(inner._replace(file=io.BytesIO(package.parts[name])), "auto")
    except (UnreadableError, LimitError) as error:
        job.warn_once(f"an imported part is left out: {str(error).removeprefix(f'{job.name}: ')}")
        return ""
    return as_markdown(document).strip().removeprefix("# Mail\n\n")  # A saved page is read as one.


def with_imported(text: str, names: list[str], package: Package, job: Job) -> str:
    """Return the text with each imported part in its place. In a table's cell it is one line."""
    read = {name: _imported(name, package, job) for name in dict.fromkeys(names)}
    job.check_size(sum(len(read[name]) for name in names))

    def part(mark: re.Match[str]) -> str:
        found = read[names[int(mark[1])]] if int(mark[1]) < len(names) else ""
        is_alone = text[mark.start() - 1 : mark.start()] in "\n"
        return found if is_alone else " ".join(found.split()).replace("|", r"\|")

    return _IMPORT.sub(part, text) if names else text
