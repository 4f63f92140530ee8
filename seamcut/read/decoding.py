"""Bytes to text, for the library, the command line and Dify. A BOM outranks `encoding`."""

import codecs
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from typing import IO

from seamcut.errors import LimitError, UnreadableError

log = logging.getLogger("seamcut.source")  # The manual gives this name.

HOW_TO_CHOOSE = "save it as UTF-8, or name its encoding (--encoding NAME; in Python, encoding=NAME)"
HOW_TO_CONVERT = "convert it to Markdown first, with Docling, MarkItDown or the like"
PDF_START = rb"\s*%PDF-\d\.\d[ \t]*[\r\n%]"
RTF_START = rb"(?:\xef\xbb\xbf)?\s*\{\\rtf1?[\\{\s]"
# Headers, one of which only a mail program writes.
MAIL_START = (
    rb"\A(?:From \S+ [^\n]*\n)?(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)*?(?i:MIME-Version: 1\.0"
    rb"|Content-Transfer-Encoding: |Received: (?:from|by) \[?[\w-]+(?:[.:]\w| \()"
    rb"|DKIM-Signature: v=)"
)
_BLOCK_SIZE, _SAMPLE_SIZE = 1 << 16, 1 << 19
# Browsers read each of these names as a wider encoding, and files rely on it.
_WIDER = {
    **dict.fromkeys(["ascii", "iso8859-1"], "cp1252"),
    **dict.fromkeys(["gb2312", "gbk"], "gb18030"),
    **dict.fromkeys(["iso8859-11", "tis-620"], "cp874"),
    **{"iso8859-9": "cp1254", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "big5hkscs"},
    **{"euc_jp": "euc_jis_2004", "iso2022_jp": "iso2022_jp_2"},
}
_DECLARATION = rb"""(?isx)
    <!--.*?(?:-->|\Z) | (?:<body\b|\n```).*  # Nothing in a comment, the body or a listing counts.
  | (?: \A\s*<\?xml\s[^<>]*?encoding | <meta(?:\s[^<>]*?["';])?\s*charset ) \s*=["'\s]*([\w.:-]+)
"""
_NOT_SPACE = bytes(range(256)).translate(None, b" \t\r\n")
_BOMS = {b"\xef\xbb\xbf": "utf-8", b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32"}
_BOMS |= {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}  # Last: UTF-32's BOM starts the same.
_OFFICE_START = rb"PK\x03\x04|\xd0\xcf\x11\xe0|" + RTF_START
_IMAGE_START = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,8}\0|II\*\0|MM\0\*"
_NOT_TEXT = {
    PDF_START: f"a PDF file, not text; {HOW_TO_CONVERT}",
    _OFFICE_START: f"a DOCX, ZIP or office file, not text; {HOW_TO_CONVERT}",
    MAIL_START: f"a mail in its transfer encoding, not text; {HOW_TO_CONVERT}",
    rb"%!PS-Adobe": f"a PostScript file, not text; {HOW_TO_CONVERT}",
    _IMAGE_START: f"an image, not text; {HOW_TO_CONVERT}",
    rb"\x1f\x8b\x08|\xfd7zXZ\0|BZh\d1AY&SY|\x28\xb5\x2f\xfd": "a compressed file; unpack it first",
    rb"7z\xbc\xaf|Rar!\x1a\x07|.{256}\0ustar[\0 ]": "an archive; unpack it first",
}
_BINARY = (
    f"this is a binary file, or text in another encoding; {HOW_TO_CHOOSE}, or {HOW_TO_CONVERT}"
)


def checked_encoding(encoding: str) -> str:
    """Return `"auto"`, or Python's own name for a text encoding."""
    if encoding == "auto":
        return encoding
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # Unlike lookup, this refuses "hex" and "zip".
        return codecs.lookup(encoding).name
    except (LookupError, TypeError):
        rule = "auto or the name of a text encoding, such as utf-8 or windows-1251"
        raise ValueError(f"encoding must be {rule}, got {encoding}") from None


def _is_plain(data: bytes) -> bool:
    """Return whether `data` needs no choice of encoding: ASCII that is not ISO-2022."""
    return data.isascii() and b"\x1b$" not in data


def _is_mostly_utf8(data: bytes) -> bool:
    """Return whether UTF-8 finds at least as many characters outside ASCII as it finds faults."""
    valid = data.decode(errors="ignore")
    faults = len(data.decode(errors="replace")) - len(valid)
    return len(valid) - len(valid.encode("ascii", "ignore")) >= max(faults, 1)


def _web_encoding(label: str) -> str:
    """Return the encoding that a browser reads for `label`, by a name that Python knows."""
    name = checked_encoding(label.replace("windows-874", "cp874"))
    return _WIDER.get(name, name).replace("cp125", "windows-125")


def encoding_for(label: str, data: bytes) -> str:
    """Return the encoding that a mail names for `data` if that can be true, or else `"auto"`."""
    try:
        name = _web_encoding(label)
        data.decode(name)
    except (ValueError, LookupError):
        return "auto"
    return "auto" if label.endswith("ascii") else name


def _declared(head: bytes) -> str | None:
    """Return the encoding that an HTML page or XML file names at its start, if it can be true."""
    labels = re.findall(_DECLARATION, head) if head.lstrip().startswith(b"<") else []
    for label in filter(None, labels):
        try:
            name = _web_encoding(label.decode())
        except ValueError:  # A browser, too, passes over a name that it does not know.
            continue
        if not name.startswith(("auto", "utf-16", "utf-32")):
            return name
    return None


class TextReader:
    """A binary stream's text, in bounded memory.

    `guessed` is true once the detector has chosen an encoding other than UTF-8. `advice` says what
    to do with a file that is not text.
    """

    def __init__(
        self,
        stream: IO[bytes],
        encoding: str,
        name: str,
        max_size: int | None,
        advice: str = HOW_TO_CONVERT,
    ) -> None:
        self.name, self.encoding, self.guessed = name, "utf-8", False
        self._stream, self._ended, self._advice = stream, False, advice
        head = self._read_bytes(_BLOCK_SIZE)
        for signature, what in _NOT_TEXT.items():
            if re.match(signature, head, re.DOTALL):
                raise self._refusal(f"this is {what}")
        self._pieces = self._decode(head, checked_encoding(encoding), max_size)
        self._rest = next(self._pieces)
        start = self._rest[:8192].rstrip("\0") or self._rest  # A crash can pad a text with NULs.
        if len(re.findall("[\0-\x08]", start)) > max(len(start) // 4, 7):
            raise self._refusal(_BINARY)

    def read(self, size: int | None = -1) -> str:
        """Return the next `size` characters, or all the rest. Fewer come only at the end."""
        size = sys.maxsize if size is None or size < 0 else size
        parts, held = [self._rest], len(self._rest)
        while held < size and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            held += len(piece)
        text = "".join(parts)
        self._rest = text[size:]
        return text[:size]

    def _read_bytes(self, size: int) -> bytes:
        # A buffered `read` loops in C, where a Ctrl-C goes unheeded until more input comes.
        read, data = getattr(self._stream, "read1", self._stream.read), b""
        while len(data) < size and not self._ended:
            data += (more := read(size - len(data)))
            self._ended = not more
        return data

    def _decode(self, head: bytes, asked: str, max_size: int | None) -> Iterator[str]:
        """Yield each block's text. With `"auto"`, the choice waits while all is plain ASCII."""
        block, decoder, line, size = head, None, 1, 0
        marked = next((name for bom, name in _BOMS.items() if head.startswith(bom)), None)
        if head and not marked and asked in ("utf-16", "utf-32"):
            raise self._refusal(f"it has no byte order mark; name {asked}-le or {asked}-be")
        while True:
            if decoder is None and not (asked == "auto" and _is_plain(block)):
                self.encoding = marked if marked and asked != f"{marked}-sig" else asked
                if self.encoding == "auto":
                    block += self._read_bytes(_SAMPLE_SIZE)
                    self.encoding = self._choose(head, block)
                if self.encoding not in ("utf-8", asked):
                    log.warning("%s: read as %s", self.name, self.encoding)
                decoder = codecs.getincrementaldecoder(self.encoding)()
            try:
                text = decoder.decode(block, final=not block) if decoder else block.decode()
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                bad = error.object[error.start : error.end]
                why = f"line {line} is not valid {self.encoding} (byte 0x{bad[:1].hex()})"
                advice = f"mend that line or, if the file is not damaged, {HOW_TO_CHOOSE}"
                raise self._refusal(f"{why}; {advice}", bad) from None
            line, size = line + text.count("\n"), size + len(text)
            if max_size is not None and size > max_size:
                limit = f"max_input_size ({max_size:,} characters)"
                raise LimitError(f"{self.name}: longer than {limit}; raise it, or split the text")
            yield text
            if not block:
                return
            block = self._read_bytes(_BLOCK_SIZE)

    def _choose(self, head: bytes, sample: bytes) -> str:
        """Return UTF-8, even if it is damaged; else the declared encoding; else the detector's."""
        if _is_mostly_utf8(sample):
            return "utf-8"
        if declared := _declared(head):
            return declared
        start = sample[:8192].rstrip(b"\0")  # The detector finds an encoding for any bytes.
        if len(re.findall(b"[\0-\x08\x0e-\x19]", start)) > max(len(start) // 50, 2):
            raise self._refusal(_BINARY)
        from rs_chardet import detect_rs_enc_name

        whole = sample if self._ended else sample.rstrip(_NOT_SPACE)  # No half of a character.
        name = _web_encoding(detect_rs_enc_name(whole))
        self.guessed = name != "utf-8"
        return name

    def _refusal(self, why: str, bad: bytes = b"") -> UnreadableError:
        return UnreadableError(
            f"{self.name}: {why.replace(HOW_TO_CONVERT, self._advice)}", self.encoding, bad
        )


def decode(data: bytes, encoding: str = "auto", name: str = "input") -> tuple[str, str]:
    """Return the text of `data` and the encoding that it was read in. `name` is for messages."""
    reader = TextReader(io.BytesIO(data), encoding, name, None)
    return reader.read(), reader.encoding


def file_reader(
    file: IO[bytes], encoding: str, name: str, max_size: int, advice: str = HOW_TO_CONVERT
) -> TextReader:
    """Read an open file from its start. Past `max_size` characters it is refused at once."""
    if os.fstat(file.fileno()).st_size > max_size:
        counter = TextReader(file, encoding, name, max_size, advice)
        while counter.read(_BLOCK_SIZE):
            pass
        file.seek(0)
    return TextReader(file, encoding, name, max_size, advice)


def read_text(path: str | os.PathLike[str], encoding: str = "utf-8") -> str:
    """Return the text of a file that is no document, such as one of settings."""
    with open(path, "rb") as file:
        return TextReader(file, encoding, os.fspath(path), None).read()
