"""Give each slide a page mark and a heading. anydoc's Markdown does not show where one starts."""

from __future__ import annotations

import re
from functools import cache

from seamcut.document import Document, Page
from seamcut.read.drawings import HIDDEN_BOXES, drop_hidden, mend_runs, related
from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package
from seamcut.read.slide_order import Places, arrange, places
from seamcut.text import lazy_pattern, with_lf

SLIDE_MARK, HIDDEN_MARK = "SeamcutSlideStart7f3a9c", "Hidden"
# A text box with the mark, put first on every slide.
_BOX = (
    '<sp xmlns="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
    "<txBody><a:p><a:pPr><a:buNone/></a:pPr><a:r><a:t>{}</a:t></a:r></a:p></txBody></sp>"
)
_NEEDS_RUNS = lazy_pattern(rb"""baseline=["']-?[1-9]|sym typeface""")
_LISTED_SLIDE = lazy_pattern(rb"<" + PREFIX + rb"sldId\s[^<>]*?:id=")
_MARK_LINE = lazy_pattern(
    rf"^.*{SLIDE_MARK}({HIDDEN_MARK})?.*$", re.M
)  # The theme may make it bold.
_ANCHOR = lazy_pattern(r'^<a id="slide-\d+"></a>$', re.M)  # It stands above its slide's mark.
_TITLE = lazy_pattern(r"^## .*\n*", re.M)


def _mend(package: Package, job: Job) -> None:
    """Mark each slide's start, and leave its shapes as a viewer reads them."""

    @cache
    def inherited(part: str) -> Places:
        masters = related(package, part, "/slideMaster").values()
        above = next((places(package.tree(master), {}) for master in masters), {})
        return places(package.tree(part), above)

    has_hidden_shapes = False
    for name, data in [*package.rooted(b"sld")]:
        root = package.tree(name)
        if (shapes := root.find("{*}cSld/{*}spTree")) is None:
            continue
        has_hidden_shapes |= b"hidden=" in data and drop_hidden(shapes)
        if _NEEDS_RUNS.search(data):
            for paragraph in shapes.iter("{*}p"):
                mend_runs(paragraph)
        layout = next(map(inherited, related(package, name, "/slideLayout").values()), {})
        arrange(shapes, layout)
        mark = SLIDE_MARK + HIDDEN_MARK * (root.get("show") in ("0", "false"))
        shapes.insert(0, Package({"box": _BOX.format(mark).encode()}).tree("box"))
        package.put(name, root)
    if has_hidden_shapes:
        job.warn(HIDDEN_BOXES)


def read_slides(package: Package, job: Job) -> Document:
    _mend(package, job)
    listed = sum(len(_LISTED_SLIDE.findall(data)) for _, data in package.rooted(b"presentation"))
    return read_marked_slides(package.markdown(), listed, job)


def read_marked_slides(markdown: str, listed: int, job: Job) -> Document:
    """Return the document for anydoc's text of `listed` slides, each behind a mark."""
    _, *pieces = _MARK_LINE.split(_ANCHOR.sub("", markdown))
    marks, slides = pieces[::2], pieces[1::2]
    if len(slides) < max(listed, 1):  # anydoc passes over a slide that it cannot read.
        raise job.damaged("a presentation", f"{len(slides)} of {listed} slides can be read")
    if hidden := ", ".join(str(number) for number, mark in enumerate(marks, 1) if mark):
        job.warn(f"hidden slides are left out ({hidden}); to read them, unhide them")
    return paged(["" if mark else slide for mark, slide in zip(marks, slides, strict=True)], job)


def paged(slides: list[str], job: Job) -> Document:
    """Return the document for the Markdown of each slide. An empty slide keeps its number."""
    parts, pages, size = [], [], 0
    for number, slide in enumerate(slides, 1):
        if slide.strip():
            title = _TITLE.search(slide)  # It may have been drawn after the slide's text.
            heading = title[0].rstrip() if title else f"## Slide {number}"
            mark = f"<!-- Slide number: {number} -->"
            blocks = filter(None, [mark, heading, _TITLE.sub("", slide, 1).strip()])
            parts.append(with_lf("\n\n".join(blocks)) + "\n\n")
            pages.append(Page(size + len(mark), size := size + len(parts[-1]), number))
    return Document(job.joined(parts), "markdown", pages=(*pages,))
