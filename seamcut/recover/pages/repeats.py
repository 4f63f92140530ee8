"""Find the lines at a page's edge that say nothing new: they repeat other pages, or a heading."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from seamcut.recover.pages.margins import EdgedPage, EdgeLine, neighbours
from seamcut.recover.wording import FULL_LINE, ends_sentence
from seamcut.scan.heading_numbers import WORDED, is_label_word, split_label
from seamcut.scan.outline import Outline
from seamcut.scan.syntax import ITEM_MARK
from seamcut.scan.titles import title_key
from seamcut.text import lazy_pattern

Key = tuple[bool, str]  # Whether a line is at the top, and its words.

_NEARLY_ALL = 0.9
_ROW = 200  # How much of the line under a header is read.
_ITEM = lazy_pattern(ITEM_MARK)
_LETTERS = lazy_pattern(r"[^\W\d_]+")
_SHORTENED = lazy_pattern(r"…|\.\.\.")
_MIN_NAME = 8  # A title that is cut short keeps at least so many letters.


def may_repeat(line: str) -> bool:
    """Say whether the line could be a running one. An item, a field's name, a lone word of a
    sentence and "CHAPTER" above its number cannot."""
    is_word = is_label_word(line) or (line.isalpha() and line.islower())
    is_part = is_word or line.endswith((":", "：")) or _ITEM.match(line)
    return any(map(str.isalpha, line)) and not is_part


def heads_rows(text: str, line: EdgeLine) -> bool:
    """Say whether a row of figures is under the line, as under a table's header on each page."""
    cells = text[line.end : line.end + _ROW].lstrip().partition("\n")[0].split()
    figures = sum(not any(map(str.isalpha, cell)) and cell[-1].isdecimal() for cell in cells)
    return figures > max(1, len(cells) / 2) and len(line.words.split()) >= len(cells)


def field_of(line: str) -> str:
    """Return what two lines share if they give two values of one field: its name, or else all
    their letters."""
    return " ".join(_LETTERS.findall(line.partition(":")[0].partition("：")[0]))


def _is_on_most(outline: Outline, holders: dict[int, EdgeLine], full: list[EdgedPage]) -> bool:
    """Say whether enough pages have a line. Where each page is a record, most of them may share a
    value, so nearly all must have it. A book's left and right pages may have a line each."""
    count = len(holders)
    if not outline.facts.is_continuous:
        is_only_cover_without = count == len(full) - 1 > 2 and full[0].index not in holders
        return count >= _NEARLY_ALL * len(full) or is_only_cover_without
    is_numbered = sum(bool(line.number) for line in holders.values()) > max(2, count / 2)
    is_one_side = is_numbered and len({index % 2 for index in holders}) == 1
    return (4 if is_one_side else 2) * count > len(full)


def _has_rival(
    outline: Outline, is_top: bool, holders: dict[int, EdgeLine], full: list[EdgedPage]
) -> bool:
    """Say whether a page without a line has another value in its place, as "FAILED" for "PASSED".

    A cover has its own lines. So has a chapter's first page, and a continuous text must therefore
    show the same rival twice.
    """
    facts = outline.facts
    edges = {page.index: page.top if is_top else page.bottom for page in full}
    name = field_of(next(iter(holders.values())).words)
    if any(field_of(line.words) == name for at in edges.keys() - holders for line in edges[at]):
        return True
    if facts.contents or any(line.number for line in holders.values()):
        return False
    depths = {edges[index].index(line) for index, line in holders.items()}
    beside = {line.words for index in holders for line in edges[index]}
    rivals = Counter(
        line.words
        for index, edge in edges.items()
        if index not in holders and (index or facts.pages_are_records or not is_top)
        for depth, line in enumerate(edge)
        if depth in depths and line.words not in beside and may_repeat(line.words)
        if len(line.words) < FULL_LINE and not ends_sentence(line.words)
    )
    return max(rivals.values(), default=0) > facts.is_continuous


def running_lines(outline: Outline, pages: list[EdgedPage]) -> dict[Key, int]:
    """Return the lines at one edge of most of these pages, each with the index of its first."""
    full = [page for page in pages if page.has_body]
    holders: dict[Key, dict[int, EdgeLine]] = defaultdict(dict)
    is_paged = outline.facts.is_continuous or not outline.facts.gaps_are_pages
    for page in full:
        for is_top, edge in page.edges:
            for line in edge:
                holders[is_top, line.words][page.index] = line
                is_paged |= bool(line.number)
    return {
        (is_top, words): min(found)
        for (is_top, words), found in holders.items()
        if is_paged and len(found) > 1 and may_repeat(words)
        if _is_on_most(outline, found, full)
        if not _has_rival(outline, is_top, found, full)
    }


def are_records(pages: list[EdgedPage]) -> bool:
    """Say whether most pages begin with the same field, and give it different values."""
    values: dict[str, set[str]] = defaultdict(set)
    for page in pages:
        for line in page.top:
            values[field_of(line.words)].add(line.words)
    return any(name and 2 * len(found) > max(len(pages), 2) for name, found in values.items())


def echoes(pages: list[EdgedPage]) -> Iterator[EdgeLine]:
    """Yield the outer lines that one of the two pages before has in the same place. They may be
    content, but they are no headings."""
    for at, page in enumerate(pages):
        before = [o for o in neighbours(pages, at) if 0 < page.index - o.index < 3]
        for side, (_, edge) in enumerate(page.edges):
            said = {(n, line.words) for o in before for n, line in enumerate(o.edges[side][1])}
            for depth, line in enumerate(edge):
                if line.words and not ((depth, line.words) in said and may_repeat(line.words)):
                    break
                yield line


def _key(words: str) -> str:
    """Return the letters and digits of `words`, with an ellipsis wherever they are cut short."""
    return "…".join(map(title_key, _SHORTENED.split(words)))


def _after(line: str, title: str) -> str | None:
    """Return the rest of one key if it begins with another, whole or cut short."""
    if line.startswith(title):
        return line[len(title) :].lstrip("…")
    head, dots, rest = line.partition("…")
    return rest.lstrip("…") if dots and len(head) >= _MIN_NAME and title.startswith(head) else None


def repeats_titles(line: str, is_top: bool, titles: Iterable[str]) -> bool:
    """Say whether a line is nothing but one or two of the titles, as "Chapter 2: Pumps 2.1 Seals"
    is. It may give "Chapter 2" alone, and at the top of a page "Pumps" alone."""
    if line.endswith((".", "。", ":")) and not line.endswith("..."):
        return False
    label, words = split_label(line)
    if not (is_top or label):  # It may be the last line of the body, such as an item of a list.
        return False
    titles, whole, name = [*filter(None, titles)], _key(line), _key(words)
    rests = set()  # Each with the index of the title before it.
    for at, title in enumerate(titles):
        own, title_words = split_label(title)
        if len(key := title_key(title)) > 2:
            rests.add((_after(whole, key), at))
        if own and label and own.number == label.number and label.family in WORDED and not name:
            return own.family == label.family
        if (
            own
            and len(key := title_key(title_words)) > 1
            and (not label or label.number == own.number)
        ):
            rests.add((_after(name, key), at))
    return any(
        rest == "" or any(_after(rest, title_key(t)) == "" for t in titles[:at] + titles[at + 1 :])
        for rest, at in rests
        if rest is not None
    )
