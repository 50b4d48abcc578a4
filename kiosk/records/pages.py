"""Reads the rows of an SQLite file page by page, with no help from SQLite.

SQLite reaches a page only through the pages above it, so one bad page can hide a whole table. Its
own `.recover` command is not part of Python. The layout is that of sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, BinaryIO

from kiosk.records.database import PAGE_SIZES, WAL_HEADER

MAGIC = b"SQLite format 3\0"
USUAL_PAGE_SIZE = 4096
INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF = 2, 10, 13  # a table WITHOUT ROWID is stored as an index
INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
CONSTANTS = {0: None, 8: 0, 9: 1}
REAL, FIRST_TEXT = 7, 13
FRAME_HEADER = 24
LONGEST_ROW = 100_000  # bytes

Values = tuple[Any, ...]


class Pages:
    def __init__(self, file: BinaryIO, wal: BinaryIO) -> None:
        self._file, self._wal = file, wal
        stated = int.from_bytes(file.read(18)[16:])
        self._size = stated if stated in PAGE_SIZES else USUAL_PAGE_SIZE
        self._in_wal = dict(self._frames())
        in_file = range(1, 1 + -(-file.seek(0, 2) // self._size))
        self.numbers = sorted({*in_file, *self._in_wal} - self._free_pages())

    def rows(self, number: int) -> Iterator[Values]:
        """Every row that can be decoded. A row of an ordinary table begins with its rowid."""
        page = self._page(number)
        if len(page) < 12 or page[0] not in (INDEX_INTERIOR, INDEX_LEAF, TABLE_LEAF):
            return
        interior = page[0] == INDEX_INTERIOR
        pointers = page[12 if interior else 8 :][: 2 * int.from_bytes(page[3:5])]
        for (offset,) in struct.iter_unpack(">H", pointers[: len(pointers) // 2 * 2]):
            try:
                yield self._cell(page, offset + 4 * interior)
            except (IndexError, ValueError, struct.error):
                continue

    def _cell(self, page: bytes, at: int) -> Values:
        length, at = _varint(page, at)
        if length > LONGEST_ROW:
            raise ValueError("no row is so long")
        if page[0] != TABLE_LEAF:
            return _decode(self._payload(page, at, length, (self._size - 12) * 64 // 255 - 23))
        rowid, at = _varint(page, at)
        return (rowid, *_decode(self._payload(page, at, length, self._size - 35)))

    def _payload(self, page: bytes, at: int, length: int, most_in_page: int) -> bytes:
        """The bytes of a row. A long row continues in a chain of overflow pages."""
        if length <= most_in_page:
            return page[at : at + length]
        least = (self._size - 12) * 32 // 255 - 23
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most_in_page else least
        data, link = page[at : at + here], page[at + here : at + here + 4]
        while len(data) < length:
            if len(more := self._page(int.from_bytes(link))) < self._size or not any(more):
                raise ValueError("the rest of the row is lost")
            data, link = data + more[4:], more[:4]
        return data[:length]

    def _page(self, number: int) -> bytes:
        file = self._wal if number in self._in_wal else self._file
        try:
            file.seek(self._in_wal.get(number, (number - 1) * self._size))
            return file.read(self._size)
        except OSError:  # a worn card cannot read some of its blocks
            return b""

    def _frames(self) -> Iterator[tuple[int, int]]:
        """The pages in the -wal and where they are, oldest first."""
        salt = self._wal.read(WAL_HEADER)[16:24]
        for at in count(WAL_HEADER, FRAME_HEADER + self._size):
            frame = self._wal.read(FRAME_HEADER + self._size)
            if len(frame) < FRAME_HEADER + self._size or frame[8:16] != salt:
                return
            yield int.from_bytes(frame[:4]), at + FRAME_HEADER

    def _free_pages(self) -> set[int]:
        """Pages that are not in use, which may still hold rows that were deleted."""
        free: set[int] = set()
        first = self._page(1)
        trunk = int.from_bytes(first[32:36]) if first.startswith(MAGIC) else 0
        with suppress(struct.error):
            while trunk and trunk not in free:
                free.add(trunk)
                page = self._page(trunk)
                trunk, leaves = struct.unpack_from(">II", page)
                free.update(struct.unpack_from(f">{leaves}I", page, 8))
        return free


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and the offset of the byte after it."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return int.from_bytes((value << 8 | data[at + 8]).to_bytes(8), signed=True), at + 9


def _decode(record: bytes) -> Values:
    header_end, at = _varint(record, 0)
    start = header_end
    values: list[Any] = []
    while at < header_end:
        kind, at = (record[at], at + 1) if record[at] < 0x80 else _varint(record, at)
        if kind in CONSTANTS:
            values.append(CONSTANTS[kind])
        elif kind >= FIRST_TEXT and kind % 2:
            values.append(record[start : (start := start + (kind - FIRST_TEXT) // 2)].decode())
        elif kind == REAL:
            values += struct.unpack(">d", record[start : (start := start + 8)])
        elif kind in INTEGER_SIZES:
            data = record[start : (start := start + INTEGER_SIZES[kind])]
            values.append(int.from_bytes(data, signed=True))
        else:
            raise ValueError("the records hold no such type")
    if start != len(record):
        raise ValueError("the row's length is wrong")
    return tuple(values)
