"""Read a mail in MIME, or a mailbox of them, with the standard library."""

from __future__ import annotations

import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email import errors
from email.headerregistry import HeaderRegistry
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

from seamcut.document import Document
from seamcut.errors import UnreadableError
from seamcut.read.decoding import decode, encoding_for
from seamcut.read.job import Job
from seamcut.read.mail.letter import Attachment, Letter, html_body, read_letters
from seamcut.read.writing import escaped
from seamcut.text import lazy_pattern

_WHAT = "a mail"
_MAX_HEADER = 16_000  # The parser's time grows with the square of a header's length.
_SIGNATURES = ("pkcs7-signature", "x-pkcs7-signature", "pgp-signature")
_LATE_HEADER = lazy_pattern(r"(?im)^content-t[\w-]+:|^[A-Za-z0-9+/]{72}")
_UNSEEN = lazy_pattern(rb"<[^<>]*>|https?://\S+|\s+")
_SEALED = ("encrypted", "pkcs7-mime", "x-pkcs7-mime")
_FAULTS = {
    errors.CloseBoundaryNotFoundDefect: "its end is missing",
    errors.StartBoundaryNotFoundDefect: "its parts cannot be found",
    errors.NoBoundaryInMultipartDefect: "its parts cannot be found",
    errors.InvalidBase64LengthDefect: "a part is cut short",
}


class _Headers(HeaderRegistry):
    def __call__(self, name: str, value: Any) -> Any:
        return super().__call__(name, value[:_MAX_HEADER])


# Every header is taken as plain text, since the parser of addresses fails on odd ones.
_POLICY = email.policy.default.clone(header_factory=_Headers(use_default_map=False))


def _check(part: Any, job: Job) -> None:
    for defect in part.defects:
        if why := _FAULTS.get(type(defect)):
            raise job.damaged(_WHAT, why)
        is_headless = isinstance(defect, errors.MissingHeaderBodySeparatorDefect)
        if is_headless and _LATE_HEADER.search(str(part.get_payload())[:_MAX_HEADER]):
            raise job.damaged(_WHAT, "a line of its headers is broken")


def _seen_size(parts: list[Any]) -> int:
    """Return about how many characters a reader sees of these parts."""
    return sum(len(_UNSEEN.sub(b"", p.get_payload(decode=True))) for p in parts if _is_body(p))


def _leaves(part: Any, job: Job) -> Iterator[Any]:
    """Yield the parts that a reader is shown. Of alternatives, that is the last that has text."""
    _check(part, job)
    kind = part.get_content_subtype()
    if kind in _SEALED:
        if part.get_param("smime-type") == "signed-data":
            raise job.refusal("this is a mail that is packed in its signature; save it as text")
        raise job.refusal("this is a mail, but it is encrypted; save a decrypted copy")
    if part.get_content_maintype() != "multipart":
        yield from [part] if kind not in _SIGNATURES else ()
    elif kind == "alternative":
        choices = [[*_leaves(child, job)] for child in part.get_payload()]
        texts = [c for c in choices if any(_is_body(p) and p.get_payload().strip() for p in c)]
        if len(texts) > 1 and 3 * _seen_size(texts[-1]) < _seen_size(texts[0]):
            texts = texts[:1]  # The HTML is little but a picture.
        yield from texts[-1] if texts else ()
        yield from (
            leaf for c in choices if c not in texts[-1:] for leaf in c if leaf.get_filename()
        )
    else:
        for child in part.get_payload():
            yield from _leaves(child, job)


def _is_body(part: Any) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_attached


def _unwrapped(text: str, part: Any) -> str:
    """Join the lines of flowed text, where a space at a line's end says that it runs on."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)(?<!^--) \r?\n(?:>+ ?| )?(?=[^\r\n])", space, text)


def _date(header: str) -> str:
    try:
        return f"{parsedate_to_datetime(header):%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return header


def _letter(message: Any, job: Job) -> Letter:
    bodies: list[str] = []
    pages: dict[int, str] = {}  # The HTML of some bodies, by their places.
    attachments = []
    for part in _leaves(message, job):
        kind, name = part.get_content_type(), part.get_filename() or ""
        if part.is_multipart():
            inner = part.get_payload()
            if str(part["Content-Transfer-Encoding"]).lower() == "base64":  # Against the standard.
                attachments.append(Attachment(name or "mail.eml", _from_base64(inner[0])))
            elif kind in ("message/rfc822", "message/global"):
                attachments.append(
                    Attachment(name or "Attached mail", partial(_letter, inner[0], job))
                )
            else:  # A report of delivery is all headers.
                bodies += (escaped(f"{k}: {v}") for block in inner for k, v in block.items())
            continue
        data = part.get_payload(decode=True)
        _check(part, job)
        encoding = encoding_for(part.get_content_charset(""), data)
        if not _is_body(part):
            name = name or f"attachment{mimetypes.guess_extension(kind) or ''}"
            key = str(part["Content-ID"] or "") if kind.startswith("image/") else ""
            if not part["Content-Location"] or kind == "text/html":  # Else a saved page needs it.
                attachments.append(Attachment(name, data, key, encoding))
        elif (text := decode(data, encoding, job.name)[0]).startswith("-----BEGIN PGP MESSAGE"):
            raise job.refusal("this is a mail, but it is encrypted; save a decrypted copy")
        elif kind == "text/html":
            pages[len(bodies)] = text
            bodies.append("")
        else:
            bodies.append(escaped(_unwrapped(text, part)))
    for at, html in pages.items():  # Its pictures come after it.
        bodies[at] = html_body(html, attachments, job)
    subject, sender, date, to, copies = (
        str(message[name] or "") for name in ("Subject", "From", "Date", "To", "Cc")
    )
    recipients, body = {"To": to, "Cc": copies}, "\n\n".join(bodies)
    return Letter(
        subject, sender, _date(date), recipients, body, attachments, "".join(pages.values())
    )


def _from_base64(message: Any) -> bytes:
    message["Content-Transfer-Encoding"] = "base64"
    return message.get_payload(decode=True) or b""


def _parsed(data: bytes, job: Job) -> Letter:
    message = email.message_from_bytes(data, policy=_POLICY)
    if not message.keys():
        raise job.damaged(_WHAT, "it has no headers")
    return _letter(message, job)


def _letters(data: bytes, job: Job) -> Iterator[Letter]:
    """Yield each mail. In a mailbox of several, one that cannot be read gets a warning."""
    if not data.startswith(b"From "):
        yield _parsed(data, job)
        return
    mails = re.split(rb"\n(?=From \S+ .*\d\r?\n[\w-]+:)", data)
    for number, one in enumerate(mails, 1):
        try:
            yield _parsed(re.sub(rb"(?m)^>(?=>*From )", b"", one), job)
        except UnreadableError as error:
            if len(mails) == 1:
                raise
            job.warn(f"mail {number} is left out: {str(error).removeprefix(f'{job.name}: ')}")


def read_eml(job: Job) -> Document:
    try:
        return read_letters(_letters(job.whole().removeprefix(b"\xef\xbb\xbf").lstrip(), job), job)
    except RecursionError:
        raise job.damaged(_WHAT, "its parts lie too deep") from None
