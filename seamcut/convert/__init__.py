"""A file's text: decoded, or made by a library of the extra `convert`. No file leaves the machine."""

from seamcut.convert.reader import EXTENSIONS, Reader, open_document, read_document, reader_of

__all__ = ["EXTENSIONS", "Reader", "open_document", "read_document", "reader_of"]
