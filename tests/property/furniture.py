"""Say which words may be left out as page furniture, by its definition and not by the scanner's.

They are a page's own number, the later copies of a line that most pages have at one edge, and a
line at an edge that repeats a title.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from seamcut import Chunk

PAGE_LINE = r"^(?:--- (?:Page |end of page=)\d+ ---|\[Page \d+\]|\{\d+\}-{8,})[ \t]*$"
_BREAK = re.compile(rf'<!-- ?page[\w ]*-->|<span id="page-\d+-\d+"></span>|\f|{PAGE_LINE}', re.M)
# A number beside other words may be anything, so only the generated manuals' header is known.
_OWN_NUMBER = re.compile(
    r"(?<!drawn on )\b[Pp]age \d+(?: of \d+)?|^- \d+ -$|^\d{1,3}(?: / \d{1,3})?$"
    r"|(?<=^Yard manual )\d+$"
)
_DEPTH = 4

Line = tuple[int, str]  # Its number from 1, and its text.


def _pages(text: str, gaps_are_pages: bool) -> list[list[Line]]:
    pages: list[list[Line]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        for index, part in enumerate(_BREAK.split(line)):
            if index or (gaps_are_pages and not line):
                pages.append([])
            if part.strip() and not part.lstrip().startswith("!["):
                pages[-1].append((number, " ".join(part.split())))
    return [page for page in pages if page]


def _key(line: str) -> str:
    return "".join(filter(str.isalnum, line.lower()))


def may_go(text: str, chunks: Sequence[Chunk], gaps_are_pages: bool = False) -> dict[int, str]:
    """The words that may go, by the number of their line."""
    if not (gaps_are_pages or _BREAK.search(text)):
        return {}
    pages, found = _pages(text, gaps_are_pages), defaultdict(str)
    named = (
        chunk.metadata.get(key, ()) for chunk in chunks for key in ("section_path", "section_tags")
    )
    titles = {_key(title) for title in chain(*named)}
    said = Counter(_key(_OWN_NUMBER.sub("", line)) for page in pages for _, line in page)
    with_body = sum(len("".join(line for _, line in page)) > 60 for page in pages)
    for edge in (slice(_DEPTH), slice(-_DEPTH, None)):
        copies = defaultdict(list)
        for index, page in enumerate(pages):
            for number, line in page[edge]:
                own = _OWN_NUMBER.search(line)
                found[number] += f" {own[0]}" if own else ""
                words = _OWN_NUMBER.sub("", line, count=1).strip(" -|") if own else line
                copies[words].append((index, number))
                if _key(words) in titles and said[_key(words)] > 1:
                    found[number] += f" {line}"
        for words, places in copies.items():  # One generated record has "FAILED" for "PASSED".
            if words != "PASSED" and 2 * len({index for index, _ in places}) > with_body:
                for _, number in places[1:]:
                    found[number] += f" {words}"
    return found
