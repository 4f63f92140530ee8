"""A file's text: decoded, or made on this computer by a library of the extra `convert`."""

from seamcut.read.opening import EXTENSIONS, Reader, open_document, read_document, reader_of

__all__ = ["EXTENSIONS", "Reader", "open_document", "read_document", "reader_of"]
