"""Turn inline base64 images into files of the workspace, which Dify attaches to a parent."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from dify_plugin.core.runtime import Session

from seamcut import ChunkerConfig
from seamcut.document import Document
from seamcut.pipeline import outline_of
from seamcut.scan.inline import outside_code
from seamcut.text import with_lf
from tools.support.inputs import Input
from tools.support.work import off_loop

MAX_IMAGE_BYTES = 10 * 2**20  # Dify's default. It fails the document when it attaches a larger one.
# Dify attaches only images that are written this way.
_IMAGE = re.compile(
    r"!\[[^\[\]\n]{0,2000}\]\((?P<target>data:image/(?P<kind>png|jpe?g|gif|webp);base64,"
    r"(?P<data>[\w+/=%\n-]++))(?:[ \t]+\"[^\"\n]{0,500}\")?\)",
    re.A,
)
_QUERY = re.compile(r"\?[^\s'\"]+")


class _Image(NamedTuple):
    start: int  # Of its target.
    end: int
    kind: str
    data: bytes


def _decoded(match: re.Match[str]) -> bytes:
    typed = unquote(match["data"]).replace("\n", "").rstrip("=")
    data = base64.b64decode(typed + "=" * (-len(typed) % 4), b"-_", validate=True)
    if len(data) > MAX_IMAGE_BYTES:
        raise ValueError("it passes Dify's 10 MiB for an image")
    return data


def _images(document: Document) -> Iterator[_Image]:
    """Yield the images of a text with LF line ends, but for those in code."""
    text, outline = document.text, outline_of(document, ChunkerConfig())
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


def _upload(session: Session, image: _Image, name: str) -> str:
    """Upload an image. Return its path with no host or signature, which Dify adds to show it."""
    try:
        file = session.file.upload(name, image.data, f"image/{image.kind}")
    except Exception as error:  # The SDK raises a bare Exception, or one that quotes a signed URL.
        raise ValueError(
            f"could not upload {name} ({_QUERY.sub('', str(error))}). Check that the Dify server's "
            "INTERNAL_FILES_URL is an address that the plugin daemon can reach"
        ) from None
    return f"/files/tools/{file.id}.{file.extension.lstrip('.')}"


def with_images_uploaded(session: Session, given: Input) -> Input:
    """Return the document with a link in place of each image's data. A repeat is sent once."""
    text = with_lf(given.text)
    document = replace(given.document, text=text)
    links: dict[bytes, str] = {}
    parts: list[str] = []
    at = 0
    for image in off_loop(lambda: [*_images(document)]):
        if image.data not in links:
            links[image.data] = _upload(session, image, f"image-{len(links) + 1}.{image.kind}")
        parts += text[at : image.start], links[image.data]
        at = image.end
    return given._replace(document=replace(document, text="".join([*parts, text[at:]])))
