"""What the first bytes of a file tell: a BOM, a binary format, or UTF-16 without a BOM."""

from __future__ import annotations

import codecs
import io
import re
import unicodedata

from seamcut.source.refusal import HOW_TO_CHOOSE, refusal

HEAD_SIZE = 8192

# The BOM of UTF-32-LE begins with that of UTF-16-LE, so the order matters.
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")

_CONVERT = "convert it to Markdown first, with Docling, MarkItDown or the like"
_UNPACK = "unpack it first"
# Each signature is long enough that a text which merely starts with "PK" or "GIF89a" is safe.
_FORMATS = (
    (rb"\s*%PDF-\d\.\d[ \t]*[\r\n%]", "a PDF file", _CONVERT),
    (rb"PK\x03\x04|PK\x05\x06", "a DOCX, XLSX, PPTX, ODT, EPUB or other ZIP file", _CONVERT),
    (rb"\xd0\xcf\x11\xe0\xa1\xb1", "a DOC, XLS or PPT file", _CONVERT),
    (rb"\{\\rtf1\\", "an RTF file", _CONVERT),
    (rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,8}\0|II\*\0|MM\0\*", "an image", _CONVERT),
    (rb"\x1f\x8b\x08|\xfd7zXZ\0|BZh\d1AY&SY|\x28\xb5\x2f\xfd", "a compressed file", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a\x07|.{256}\0ustar(?:\x0000|  \0)", "an archive", _UNPACK),
)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b"))


def checked_encoding(encoding: str) -> str:
    """`"auto"`, or Python's own name for a text encoding."""
    if encoding in ("auto", "utf-8"):
        return encoding
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # Unlike lookup, this refuses "hex" and "zip".
        return codecs.lookup(encoding).name
    except (LookupError, TypeError):
        rule = "auto or the name of a text encoding, such as utf-8 or windows-1251"
        raise ValueError(f"encoding must be {rule}, got {encoding}") from None


def start_of(head: bytes, encoding: str) -> str | None:
    """The text of a file's first bytes, which may end inside a character; None if invalid."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(head)
    except UnicodeDecodeError:
        return None


def _control_count(head: bytes) -> int:
    return len(head) - len(head.translate(None, _CONTROLS))


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if the NULs in `head` are the high bytes of its ASCII characters."""
    if head.count(0) < 2:
        return None
    if start_of(head, "utf-8") is not None and _control_count(head) < max(len(head) // 8, 3):
        return None  # A few stray NULs.
    blanks = head.count(b" ") + head.count(b"\n")
    best, most = None, 1
    for encoding in _WIDE:
        text = start_of(head, encoding) or ""
        odd = sum(unicodedata.category(c) in ("Cc", "Cn", "Co") for c in text if not c.isspace())
        # Other characters hold the bytes of a blank too, but never most of them.
        if odd > len(text) // 50 or 4 * (text.count(" ") + text.count("\n")) < blanks:
            continue
        if (plain := len(text.encode("ascii", "ignore"))) > max(most, len(text) // 200):
            best, most = encoding, plain
    return best


def _is_binary(head: bytes) -> bool:
    head = head.rstrip(b"\0") or head  # A crash can leave a text file padded with NULs.
    count = _control_count(head)
    if count >= 4 and count > len(head) // 25 and start_of(head, "utf-8") is None:
        return True
    return count >= 128 and count > len(head) // 4


def sniff(head: bytes, asked: str, name: str) -> str:
    """The encoding as far as `head` settles it, which may still be `"auto"`."""
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return asked if (encoding, asked) == ("utf-8", "utf-8-sig") else encoding
    for signature, kind, advice in _FORMATS:
        if re.match(signature, head, re.DOTALL):
            raise refusal(name, f"this is {kind}, not text; {advice}")
    if asked in _WIDE:
        return asked
    wide = _wide_encoding(head)
    if asked in ("utf-16", "utf-32"):
        return wide if wide and wide.startswith(asked) else f"{asked}-le"
    if wide and asked == "auto":
        return wide
    if wide and len(head) >= 16:  # ASCII in UTF-16 is valid UTF-8, with a NUL after each letter.
        raise refusal(name, f"this looks like {wide}, not {asked}; {HOW_TO_CHOOSE}", asked)
    if _is_binary(head):
        raise refusal(name, f"this is a binary file, not text; {_CONVERT}")
    return asked
