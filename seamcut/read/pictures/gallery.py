"""Gather the pictures of an office file or a mail, and put each where its mark ends up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from seamcut.document import Document
from seamcut.errors import UnreadableError
from seamcut.read.job import Job, Recognise
from seamcut.read.ocr.scans import Scans, recogniser
from seamcut.read.pdf.model import Box, Sheet
from seamcut.read.pictures import choice
from seamcut.read.pictures.encoding import Crop, for_browser, opened, pixels
from seamcut.read.pictures.marks import MARK, Shown, mark, replaced
from seamcut.read.writing import as_markdown, deeper, escaped, image_link
from seamcut.text import lazy_pattern

_LARGE_BYTES = 10_000  # These tell a large picture where neither the file nor Pillow does.
_FEWEST_PIXELS = 8  # A picture with a shorter side is a fill or a line, however it is stretched.
_SLIDE_LINES = lazy_pattern(r"(?m)^(?:<!-- Slide number: \d+ -->|## Slide \d+)$")
_HEADING_MARK = lazy_pattern(r"(?m)^#{1,6} ")


class Picture(NamedTuple):
    key: Hashable  # The same for the same bytes.
    load: Callable[[], bytes]  # It is called for one picture at a time.
    length: int  # In bytes.
    alt: str = ""
    size: choice.Size | None = None  # As it is shown, if the file says.
    crop: Crop = ()


class Gallery:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._pictures: list[Picture] = []

    def mark(self, picture: Picture) -> str:
        """Return the text that stands for a picture, or nothing if it is tiny."""
        if picture.size and choice.is_tiny(picture.size):
            return ""
        self._pictures.append(picture)
        return mark(len(self._pictures) - 1)

    def _marked(self, document: Document) -> dict[int, Picture]:
        """Return the pictures whose marks came through. The others were hidden."""
        numbers = map(int, MARK.findall(document.text)) if self._pictures else ()
        return {n: self._pictures[n] for n in numbers if n < len(self._pictures)}

    def is_scan(self, document: Document) -> bool:
        """Say whether a document has large pictures, and no words."""
        return any(
            choice.is_large(picture.size) if picture.size else picture.length > _LARGE_BYTES
            for picture in self._marked(document).values()
        ) and not any(map(str.isalnum, _SLIDE_LINES.sub("", MARK.sub("", document.text))))

    @contextmanager
    def _or_left_out(self) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            why = str(error).removeprefix(f"{self._job.name}: ").replace("this is", "one is")
            self._job.warn_once(f"some pictures are left out: {why}")

    def _chosen(self, marked: dict[int, Picture], pages: int) -> dict[int, choice.Size]:
        """Return the size of each picture that is neither tiny nor a logo."""
        counts, chosen = Counter(picture.key for picture in marked.values()), {}
        measured: dict[Hashable, tuple[int, int]] = {}
        for number, picture in marked.items():
            if picture.key not in measured:
                measured[picture.key] = 0, 0
                with self._or_left_out():
                    measured[picture.key] = opened(picture.load(), self._job).size
            width, height = measured[picture.key]
            scale = choice.POINTS_PER_PIXEL
            size = picture.size or (width * scale, height * scale)
            is_fill = min(width, height) < _FEWEST_PIXELS
            if not (
                is_fill or choice.is_tiny(size) or choice.is_logo(size, counts[picture.key], pages)
            ):
                chosen[number] = size
        return chosen

    def _texts(self, large: dict[int, choice.Size], recognise: Recognise) -> dict[int, str]:
        """Return what is recognised in the pictures that have text. Each is read only once."""
        job, firsts, texts, length = self._job, dict[Hashable, int](), {}, 0
        for number in large:
            firsts.setdefault(self._view(number), number)
        numbers = [*firsts.values()]
        for place in job.ocr.track([*range(1, len(numbers) + 1)]):
            picture, image = self._pictures[number := numbers[place - 1]], None
            with self._or_left_out():
                image = pixels(opened(picture.load(), job), picture.crop, job)
            if image:
                box = Box(0, 0, width := large[number][0], width * image.height / image.width)
                scans = Scans(job, [sheet := Sheet(1, box, [], [])])
                scans.add(sheet, box, image.width, recognise(image))
                if text := as_markdown(scans.laid_out([])).replace("\f", "").strip():
                    texts[number] = text
                    job.check_size(length := length + len(text))
        if texts:
            read = f"{len(texts)} of {len(numbers)} large pictures"
            job.warn(f"OCR read {read}, so the text may have errors")
        return texts

    def _view(self, number: int) -> Hashable:
        return self._pictures[number].key, self._pictures[number].crop

    def _targets(self, numbers: list[int]) -> dict[Hashable, str]:
        """Link each picture that a browser can be given, and return the targets by their views."""
        job, targets = self._job, {}
        for view, number in {self._view(number): number for number in numbers}.items():
            picture, found = self._pictures[number], None
            with self._or_left_out():
                found = for_browser(picture.load(), picture.crop, job)
            if found and job.link_picture:
                targets[view] = job.link_picture(*found)
        return targets

    def placed(self, document: Document, with_ocr: bool) -> Document:
        """Return a Markdown document with links and recognised text in the place of its marks."""
        if not (marked := self._marked(document)):
            return document
        job, is_scan = self._job, self.is_scan(document)
        chosen, texts = self._chosen(marked, len(document.pages)), {}
        large = {number: size for number, size in chosen.items() if choice.is_large(size)}
        if large and with_ocr:
            if isinstance(recognise := recogniser(job), str):
                job.warn(f"its large pictures are not read; OCR could read them, but {recognise}")
            else:
                texts = self._texts(large, recognise)
        # A scanned page is its text. A picture of it would stand in one chunk of several.
        pages = {
            n for n in texts if is_scan and choice.fills_page(chosen[n]) and not document.pages
        }
        targets = self._targets([n for n in chosen if n not in pages and job.link_picture])

        def show(number: int) -> Shown:
            if number not in marked:
                return Shown("")
            alt, text = marked[number].alt, texts.get(number, "")
            # A heading in a picture must not label the file's own text after it.
            text = (
                deeper(text, 2 * bool(document.pages)) if is_scan else _HEADING_MARK.sub("", text)
            )
            target = targets.get(self._view(number)) if number in chosen else None
            return Shown(
                image_link(alt, target) if target else escaped(" ".join(alt.split())), text
            )

        document = replaced(document, show)
        job.check_size(len(document.text))
        return document
