"""Turn a document's pictures into files of the workspace, and link them where they stand."""

from __future__ import annotations

import base64
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from dify_plugin.core.runtime import Session

from seamcut import ChunkerConfig
from seamcut.document import Document
from seamcut.pipeline import outline_of
from seamcut.scan.inline import outside_code
from seamcut.text import with_lf
from tools.support.work import asking_dify, few_at_once, off_loop

MAX_IMAGE_BYTES = 10 * 2**20  # Dify's default. It fails the document when it attaches a larger one.
# Dify attaches only images that are written this way.
_IMAGE = re.compile(
    r"!\[[^\[\]\n]{0,2000}\]\((?P<target>data:image/(?P<kind>png|jpe?g|gif|webp);base64,"
    r"(?P<data>[\w+/=%\n-]++))(?:[ \t]+\"[^\"\n]{0,500}\")?\)",
    re.A,
)
_QUERY = re.compile(r"\?[^\s'\"]+")


class Kept(NamedTuple):
    """The pictures that a conversion left on disk."""

    folder: Path
    link: str  # Each one's target is this and its name.


class _Image(NamedTuple):
    start: int  # Of its target.
    end: int
    kind: str
    data: bytes | Path


def _decoded(match: re.Match[str]) -> bytes:
    typed = unquote(match["data"]).replace("\n", "").rstrip("=")
    data = base64.b64decode(typed + "=" * (-len(typed) % 4), b"-_", validate=True)
    if len(data) > MAX_IMAGE_BYTES:
        raise ValueError("it passes Dify's 10 MiB for an image")
    return data


def _inline(document: Document) -> Iterator[_Image]:
    """Yield the base64 images of a text with LF line ends, but for those in code."""
    if "data:image/" not in (text := document.text):
        return
    outline = outline_of(document, ChunkerConfig())
    for match, _ in () if outline.facts.language else outside_code(outline, _IMAGE.finditer(text)):
        try:
            data = _decoded(match)
        except ValueError as error:
            line = text.count("\n", 0, match.start()) + 1
            raise ValueError(
                f"cannot upload the image at line {line} ({error}): "
                "mend it, or turn upload_images off"
            ) from error
        yield _Image(*match.span("target"), match["kind"].replace("jpg", "jpeg"), data)


def _images(document: Document, kept: Kept | None) -> list[_Image]:
    found = [*_inline(document)]
    if kept:
        links = re.finditer(rf"{re.escape(kept.link)}(image-\d+\.([a-z]+))", document.text)
        found += (_Image(*link.span(), link[2], kept.folder / link[1]) for link in links)
    return sorted(found, key=lambda image: image.start)


def _upload(session: Session, image: _Image, name: str) -> str:
    """Upload an image. Return its path with no host or signature, which Dify adds to show it."""
    try:
        with asking_dify():
            data = image.data.read_bytes() if isinstance(image.data, Path) else image.data
            file = session.file.upload(name, data, f"image/{image.kind}")
    except Exception as error:  # The SDK raises a bare Exception, or one that quotes a signed URL.
        raise ValueError(
            f"could not upload {name} ({_QUERY.sub('', str(error))}). Check that the Dify server's "
            "INTERNAL_FILES_URL is an address that the plugin daemon can reach"
        ) from None
    return f"/files/tools/{file.id}.{file.extension.lstrip('.')}"


def _linked(document: Document, images: list[_Image], links: list[str]) -> Document:
    """Return the document with each image's link as its target, and its structure moved to fit."""
    ends = [image.end for image in images]
    parts: list[str] = []
    for at, image, link in zip([0, *ends], images, links, strict=False):
        parts += document.text[at : image.start], link
    growth = (
        len(link) - image.end + image.start for image, link in zip(images, links, strict=True)
    )
    grown = [0, *accumulate(growth)]

    def moved(offset: int) -> int:
        return offset + grown[bisect_right(ends, offset)]

    return replace(
        document,
        text="".join([*parts, document.text[ends[-1] :]]),
        pages=tuple(replace(p, start=moved(p.start), end=moved(p.end)) for p in document.pages),
        elements=tuple(
            each._replace(start=moved(each.start), end=moved(each.end))
            for each in document.elements
        ),
    )


def with_images_uploaded(session: Session, document: Document, kept: Kept | None) -> Document:
    """Return the document with a link to Dify for each of its pictures. A repeat is sent once."""
    plain = replace(document, text=with_lf(document.text))
    if not (images := off_loop(_images, plain, kept)):
        return document
    distinct = [*enumerate({image.data: image for image in images}.values(), 1)]
    links: dict[bytes | Path, str] = {}

    def upload(numbered: tuple[int, _Image]) -> None:
        number, image = numbered
        links[image.data] = _upload(session, image, f"image-{number}.{image.kind}")

    few_at_once(upload, distinct)
    return _linked(plain, images, [links[image.data] for image in images])
