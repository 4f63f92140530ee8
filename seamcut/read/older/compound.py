"""Read and write the compound file that holds DOC, XLS, PPT and MSG."""

from __future__ import annotations

import os
import struct

from seamcut.read.job import Job

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
Streams = dict[str, bytes]  # By their paths, in lower case.

_SECTOR, _LISTED_IN_HEADER = 4096, 109
_FREE, _END, _TABLE = -1, -2, -3
_NO_TEXT = ("pictures", "objectpool/", "mbd", "macros/", "_vba")


def streams_of(job: Job, what: str) -> Streams:
    """Return the streams that may hold text."""
    import olefile

    size = job.file.seek(0, os.SEEK_END)
    job.file.seek(0)
    try:
        with olefile.OleFileIO(job.file) as file:
            paths = ("/".join(path) for path in file.listdir())
            sizes = {p: file.get_size(p) for p in paths if not p.lower().startswith(_NO_TEXT)}
            total = sum(sizes.values())
            is_read = total <= min(size, job.max_size)
            found = {path: file.openstream(path).read() for path in sizes if is_read}
    except Exception as error:  # olefile fails on a damaged file in any number of ways.
        raise job.damaged(what, error) from error
    if total <= size:
        job.check_size(total, "it unpacks to more than")
    if sum(map(len, found.values())) < total or not found:
        raise job.damaged(what, "its end is missing")
    return {path.lower(): data for path, data in found.items()}


def pictures_stream(job: Job) -> bytes:
    """Return the stream that holds a presentation's pictures. `streams_of` has checked the file."""
    import olefile

    size = job.file.seek(0, os.SEEK_END)
    job.file.seek(0)
    try:
        with olefile.OleFileIO(job.file) as file:
            is_there = file.exists("Pictures") and file.get_size("Pictures") <= size
            return bytes(file.openstream("Pictures").read()) if is_there else b""
    except OSError as error:
        job.warn(f"its pictures are damaged, and left out ({error})")
        return b""


def _entry(name: str, kind: int, after: int, child: int, start: int, size: int) -> bytes:
    encoded = f"{name}\0".encode("utf-16-le")
    fields = encoded, len(encoded), kind, 1, _FREE, after, child, start, size
    return struct.pack("<64sHBB3i36xiQ", *fields)


def compound(streams: Streams) -> bytes:
    """Return a compound file of a few streams. Each is padded to whole sectors."""
    names = sorted(streams, key=lambda name: (len(name), name.upper()))
    entries, chain, sectors = [_entry("Root Entry", 5, _FREE, 1, _END, 0)], [_END], []
    for number, name in enumerate(names, 1):
        count = len(streams[name]) // _SECTOR + 1
        after = number + 1 if number < len(names) else _FREE
        entries.append(_entry(name, 2, after, _FREE, len(chain), count * _SECTOR))
        sectors.append(streams[name].ljust(count * _SECTOR, b"\0"))
        chain += [*range(len(chain) + 1, len(chain) + count), _END]
    entries += [struct.pack("<68x3i48x", _FREE, _FREE, _FREE)] * (_SECTOR // 128 - len(entries))
    tables = range(len(chain), len(chain) + len(chain) // (_SECTOR // 4 - 1) + 1)
    chain += [_TABLE] * len(tables)
    header = struct.pack(
        "<8s16x5H6x9i", COMPOUND, 62, 4, 0xFFFE, 12, 6, 1, len(tables), 0, 0, 4096, _END, 0, _END, 0
    )
    header += struct.pack(f"<{len(tables)}i", *tables).ljust(4 * _LISTED_IN_HEADER, b"\xff")
    table = struct.pack(f"<{len(chain)}i", *chain).ljust(len(tables) * _SECTOR, b"\xff")
    return b"".join([header.ljust(_SECTOR, b"\0"), *entries, *sectors, table])


def number_at(data: bytes, at: int, size: int = 4) -> int:
    """Return an unsigned number. Raise `struct.error` if the data ends before it does."""
    number: int = struct.unpack_from("<I" if size == 4 else "<H", data, at)[0]
    return number
