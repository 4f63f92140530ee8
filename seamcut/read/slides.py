"""Give each slide a page mark and a heading. anydoc's Markdown does not show where one starts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package

_MARK = "SeamcutSlideStart7f3a9c"
# A text box with the mark, put first on every slide.
_BOX = (
    '<sp xmlns="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
    f"<txBody><a:p><a:pPr><a:buNone/></a:pPr><a:r><a:t>{_MARK}</a:t></a:r></a:p></txBody></sp>"
).encode()
_SHAPES = re.compile(rb"<(" + PREFIX + rb"spTree)\b([^<>]*?)(/?)>")
_LISTED_SLIDE = re.compile(rb"<" + PREFIX + rb"sldId\s[^<>]*?:id=")
_MARK_LINE = re.compile(rf"^.*{_MARK}.*$", re.M)  # The theme may make it bold.
_ANCHOR = re.compile(r'^<a id="slide-\d+"></a>$', re.M)  # It stands above its slide's mark.
_TITLE = re.compile(r"^## .*\n*", re.M)


def _with_box(tag: re.Match[bytes]) -> bytes:
    return b"<%s%s>%s%s" % (tag[1], tag[2], _BOX, b"</%s>" % tag[1] if tag[3] else b"")


def slides_text(package: Package, job: Job) -> Iterator[str]:
    package.parts.update(
        {name: _SHAPES.sub(_with_box, data, 1) for name, data in package.rooted(b"sld")}
    )
    listed = sum(len(_LISTED_SLIDE.findall(data)) for _, data in package.rooted(b"presentation"))
    slides = _MARK_LINE.split(_ANCHOR.sub("", package.markdown()))[1:]
    if len(slides) < max(listed, 1):  # anydoc passes over a slide that it cannot read.
        raise job.damaged("a presentation", f"{len(slides)} of {listed} slides can be read")
    for number, slide in enumerate(slides, 1):
        if slide.strip():
            title = _TITLE.search(slide)  # It may have been drawn after the slide's text.
            heading = title[0].rstrip() if title else f"## Slide {number}"
            blocks = [f"<!-- Slide number: {number} -->", heading, _TITLE.sub("", slide, 1).strip()]
            yield "\n\n".join(filter(None, blocks)) + "\n\n"
