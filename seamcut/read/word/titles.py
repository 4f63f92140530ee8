"""Find the headings of a Word file in which only large or bold type shows them."""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from typing import Any

from seamcut.document import Document, Element
from seamcut.read.word.styles import Styles, is_on, style_of, text_of, value
from seamcut.recover.contents import ENTRY_END
from seamcut.recover.wording import is_finished, is_title, width
from seamcut.scan.dialects.captions import is_caption
from seamcut.text import lazy_pattern

Look = tuple[int, bool]  # A size in half points, and whether it is bold.

_MARK = "\U000ffffc"  # A private character. So many of them as its level end a title's text.
_TITLE = lazy_pattern(f"(?m)^ *(.*?)({_MARK}+)(.*)")
_EMPHASIS = lazy_pattern(r"(?<!\\)\*+")
_LONGEST = 120
_FEWEST = 3
_LARGER = 1.15


def _look(run: Any, w: str, styles: Styles) -> Look:
    size = styles.of_run(run, w, "sz") or ""
    return int(size) if size.isdecimal() else 20, is_on(styles.of_run(run, w, "b"))


def _is_heading(paragraph: Any, w: str, styles: Styles) -> bool:
    path, key = f"{w}pPr/{w}outlineLvl", style_of(paragraph, w)
    level = value(paragraph.find(path), w) or styles.of_style(key, w, path)
    name = styles.of_style(key, w, w + "name") or key
    return level not in (None, "9") or name.lower().startswith("heading")


def _titles(paragraphs: dict[Any, str], w: str, styles: Styles) -> dict[Any, Look]:
    """Return the short paragraphs that are all larger or bolder than the body, with their looks.
    Several in a row that look alike are an address or a list of names."""
    looks, sizes = {}, Counter[Look]()
    for paragraph, text in paragraphs.items():
        runs = [run for run in paragraph.iter(w + "r") if text_of(run, w).strip()]
        is_short = width(text) <= _LONGEST
        looks[paragraph] = min(_look(run, w, styles) for run in (runs if is_short else runs[-1:]))
        sizes[looks[paragraph]] += len(text)
    size, is_bold = sizes.most_common(1)[0][0]

    def title_look(paragraph: Any) -> Look | None:
        text, look = paragraphs[paragraph], looks[paragraph]
        stands_out = look[0] >= _LARGER * size or (look[1] > is_bold and look[0] >= size)
        if not stands_out or width(text) > _LONGEST or paragraph.find(f".//{w}br") is not None:
            return None
        is_other = (
            is_finished(text) or text[-1] == "," or is_caption(text) or ENTRY_END.search(text)
        )
        return look if is_title(text.lstrip("0123456789.) ")) and not is_other else None

    rows = ((look, [*same]) for look, same in groupby(paragraphs, title_look))
    return {
        paragraph: look for look, same in rows if look and len(same) < _FEWEST for paragraph in same
    }


def mark(root: Any, w: str, styles: Styles) -> None:
    """Mark each title with its level, unless the file has headings of its own or too few titles."""
    paragraphs = {}
    for paragraph in root.iterfind(f"{w}body/{w}p"):
        if text := text_of(paragraph, w).strip():
            if _is_heading(paragraph, w, styles):
                return
            if paragraph.find(f".//{w}r/{w}t") is not None and paragraph.find(f".//{w}p") is None:
                paragraphs[paragraph] = text
    titles = _titles(paragraphs, w, styles) if paragraphs else {}
    counts = Counter(titles.values())
    if max(counts.values(), default=0) < 2 or len(titles) < _FEWEST:
        return
    ranks = sorted(counts, reverse=True)
    for paragraph, look in titles.items():
        *_, last = (each for each in paragraph.iter(w + "t") if (each.text or "").strip())
        last.text = last.text.rstrip() + _MARK * min(ranks.index(look) + 1, 6)


def as_headings(text: str) -> Document:
    """Return the document, with each marked title as a heading that is known to be a guess."""
    pieces: list[str] = []
    elements, at, size = [], 0, 0
    for title in _TITLE.finditer(text) if _MARK in text else ():
        words = _EMPHASIS.sub("", title[1] + title[3]).strip().removeprefix("- ").lstrip("# ")
        before, line = text[at : title.start()], f"{'#' * len(title[2])} {words}"
        size += len(before) + len(line)
        pieces += before, line
        elements.append(Element("heading", size - len(line), size, len(title[2]), True))
        at = title.end()
    return Document("".join([*pieces, text[at:]]), "markdown", elements=(*elements,))
