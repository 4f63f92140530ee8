"""Give each slide a page mark and a heading. anydoc's Markdown does not show where one starts."""

from __future__ import annotations

import re

from seamcut.document import Document, Page
from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package
from seamcut.text import lazy_pattern, with_lf

_MARK = "SeamcutSlideStart7f3a9c"
# A text box with the mark, put first on every slide.
_BOX = (
    '<sp xmlns="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
    f"<txBody><a:p><a:pPr><a:buNone/></a:pPr><a:r><a:t>{_MARK}</a:t></a:r></a:p></txBody></sp>"
).encode()
_SHAPES = lazy_pattern(rb"<(" + PREFIX + rb"spTree)\b([^<>]*?)(/?)>")
_LISTED_SLIDE = lazy_pattern(rb"<" + PREFIX + rb"sldId\s[^<>]*?:id=")
_MARK_LINE = lazy_pattern(rf"^.*{_MARK}.*$", re.M)  # The theme may make it bold.
_ANCHOR = lazy_pattern(r'^<a id="slide-\d+"></a>$', re.M)  # It stands above its slide's mark.
_TITLE = lazy_pattern(r"^## .*\n*", re.M)


def _with_box(tag: re.Match[bytes]) -> bytes:
    return b"<%s%s>%s%s" % (tag[1], tag[2], _BOX, b"</%s>" % tag[1] if tag[3] else b"")


def read_slides(package: Package, job: Job) -> Document:
    package.parts.update(
        {name: _SHAPES.sub(_with_box, data, 1) for name, data in package.rooted(b"sld")}
    )
    listed = sum(len(_LISTED_SLIDE.findall(data)) for _, data in package.rooted(b"presentation"))
    slides = _MARK_LINE.split(_ANCHOR.sub("", package.markdown()))[1:]
    if len(slides) < max(listed, 1):  # anydoc passes over a slide that it cannot read.
        raise job.damaged("a presentation", f"{len(slides)} of {listed} slides can be read")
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
