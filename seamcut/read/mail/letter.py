"""Write a mail as Markdown: one heading for who sent what and when, its body, its attachments."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from seamcut.document import Document
from seamcut.errors import LimitError, MissingExtraError, UnreadableError
from seamcut.read.job import Job
from seamcut.read.writing import as_markdown, deeper, escaped, from_html
from seamcut.text import lazy_pattern, tidy_title, with_lf

MAX_DEPTH = 5  # Of mails within mails.
MAX_ATTACHMENTS = 100  # In one mail, with those of the mails that it holds.

_PAGE_MARK = lazy_pattern(r"^<!-- Slide number: \d+ -->\n+|\f", re.M)
_UNSEEN = lazy_pattern(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")


class Attachment(NamedTuple):
    name: str
    content: bytes | Callable[[], Letter] | None  # A file, a mail, or what cannot be had.
    content_id: str = ""
    encoding: str = "auto"


class Letter(NamedTuple):
    subject: str
    sender: str
    date: str
    recipients: dict[str, str]  # By "To" and "Cc".
    body: str  # As Markdown.
    attachments: list[Attachment]
    html: str = ""  # A picture that it refers to is no attachment.


def _seen(html: str, job: Job) -> str:
    """Return a mail's HTML as Markdown. No click can show a hidden block in a mail, so it goes."""
    if _UNSEEN.search(html) or "hidden" in html:
        from lxml import etree
        from lxml.html import HTMLParser

        root = etree.fromstring(
            html.encode(errors="replace"), HTMLParser(encoding="utf-8", huge_tree=True)
        )
        for element in root.xpath("//body//*[@style or @hidden]") if root is not None else ():
            if "hidden" in element.attrib or _UNSEEN.search(element.get("style")):
                if element.text_content().strip():
                    job.warn_once("hidden text is left out")
                element.drop_tree()
        html = "" if root is None else etree.tostring(root, encoding="unicode", method="html")
    return from_html(html)


def html_body(html: str, attachments: list[Attachment], job: Job) -> str:
    if not (job.link_picture and "cid:" in html):
        return _seen(html, job)
    from seamcut.read.mail.pictures import with_pictures

    files = {key.strip("<> "): data for _, data, key, _ in attachments if isinstance(data, bytes)}
    files.pop("", None)
    return with_pictures(html, files, lambda marked: _seen(marked, job), job)


def _link(attachment: Attachment, job: Job) -> str:
    if not (job.link_picture and isinstance(attachment.content, bytes)):
        return ""
    from seamcut.read.mail.pictures import attached_link

    return attached_link(attachment.content, job)


def _attached(attachment: Attachment, job: Job, numbers: Iterator[int]) -> str:
    """Return an attachment as Markdown. Its warnings and its refusal go by its name."""
    if attachment.content is None:
        raise job.refusal("it is a link or an embedded object")
    if len(job.within) > MAX_DEPTH:
        raise job.refusal(f"attachments are read only {MAX_DEPTH} deep")
    if callable(attachment.content):
        return job.joined(_written(attachment.content(), job, numbers))
    job = job._replace(file=io.BytesIO(attachment.content), numbers=numbers)
    assert job.read_attached, "every reader is given one"
    document = job.read_attached(job, attachment.encoding)
    return _PAGE_MARK.sub("", as_markdown(document))


def _written(letter: Letter, job: Job, numbers: Iterator[int]) -> Iterator[str]:
    sent = ", ".join(filter(None, [letter.sender and f"from {letter.sender}", letter.date]))
    subject = letter.subject.strip() or "Mail"
    yield f"# {escaped(' '.join((f'{subject} ({sent})' if sent else subject).split()))}\n\n"
    for label, names in letter.recipients.items():
        if names.strip():
            yield f"{label}: {escaped(' '.join(names.split()))}\n\n"
    if body := deeper(with_lf(letter.body), 2).strip():
        yield f"{body}\n\n"
    shown = set(re.findall(r"""cid:([^\s"'<>)]+)""", letter.html))
    for attachment in letter.attachments:
        if attachment.content_id.strip("<> ") in shown:
            continue
        if (number := next(numbers)) > MAX_ATTACHMENTS:
            if number == MAX_ATTACHMENTS + 1:
                job.warn(f"only the first {MAX_ATTACHMENTS} attachments are read")
            return
        name = tidy_title(attachment.name) or f"attachment {number}"
        inner = job._replace(name=f"{job.name}: {name}", within=(*job.within, name))
        link = _link(attachment, inner)
        try:
            text = deeper(_attached(attachment, inner, numbers), 2).strip()
        except (UnreadableError, LimitError, MissingExtraError) as error:
            why = str(error).removeprefix(f"{inner.name}: ").replace(job.advice, "convert it")
            job.warn(f"the attachment {name} is {'only linked' if link else 'left out'}: {why}")
            text = ""
        yield from (f"{part}\n\n" for part in (f"## {escaped(name)}", link, text) if part)


def read_letters(letters: Iterable[Letter], job: Job) -> Document:
    parts = (part for one in letters for part in _written(one, job, job.numbers or count(1)))
    return Document(job.joined(parts), "markdown")
