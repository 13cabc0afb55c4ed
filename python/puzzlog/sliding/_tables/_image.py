"""A set of tables as one stretch of bytes, the same in memory and on disk.

It starts with a checksum of all the rest, a fingerprint of what it was built for, and the counts
from which the place of every array follows.
"""

import ctypes
import hashlib
import math
import mmap
import struct
import sys
import zlib
from typing import Self

from puzzlog.sliding._tables import _shape
from puzzlog.sliding._tables._catalogue import TableSet
from puzzlog.sliding._tables._layout import (
    DIRECTIONS,
    LINE_BYTES,
    LOW_CELLS,
    MAX_CELLS,
    MAX_PARTS,
    SLOTS,
    Part,
)
from puzzlog.sliding._tables._native import address, allocate
from puzzlog.sliding._tables._views import describe_views

VERSION = 2
"""Goes up whenever the meaning of a byte changes."""

_CHECKSUM = struct.Struct("=I")
_HEADER = struct.Struct(f"=32sq{MAX_PARTS}q")
_ALIGNMENT = 64


class Image:
    """The bytes, and the records through which the kernels see them."""

    def __init__(
        self, table_set: TableSet, states: int, blocks: list[int], memory: mmap.mmap | None = None
    ) -> None:
        """Lay out a blank image, or one that is in `memory`. `blocks` has a count for each part."""
        self.table_set = table_set
        self._header = _HEADER.pack(_fingerprint(table_set), states, *(blocks * SLOTS)[:MAX_PARTS])
        self.frame = _shape.frame(table_set.shape)
        self.slots = (Part * SLOTS)()
        self._size = _CHECKSUM.size + _HEADER.size
        entries, arcs = self._reserve(4 * MAX_CELLS), self._reserve(4 * DIRECTIONS * states)
        self._lay_out_parts(blocks)
        self.memory = allocate(self._size) if memory is None else memory
        base = address(self.memory)
        for part in self.slots:
            for field in ("low_ranks", "high_ranks", "directory", "bits", "covers", "regions"):
                setattr(part, field, base + getattr(part, field))
        self.entries = base + entries
        self.moves, self.tables = describe_views(table_set)
        self.tables.frame, self.tables.slots = map(ctypes.addressof, (self.frame, self.slots))
        self.tables.arcs = base + arcs

    @classmethod
    def verified(cls, table_set: TableSet, memory: mmap.mmap) -> Self | None:
        """The image in `memory`, if it is whole, undamaged and made for this set."""
        if len(memory) < _CHECKSUM.size + _HEADER.size:
            return None
        fingerprint, states, *blocks = _HEADER.unpack_from(memory, _CHECKSUM.size)
        if fingerprint != _fingerprint(table_set):
            return None
        if _CHECKSUM.unpack_from(memory)[0] != _checksum(memory):
            return None
        image = cls(table_set, states, blocks[: len(table_set.parts)], memory)
        return image._with_entries() if image._size == len(memory) else None

    def sealed(self) -> Self:
        """Finish an image whose arrays have been filled."""
        self.memory[_CHECKSUM.size : _CHECKSUM.size + _HEADER.size] = self._header
        _CHECKSUM.pack_into(self.memory, 0, _checksum(self.memory))
        return self._with_entries()

    def _with_entries(self) -> Self:
        ctypes.memmove(self.tables.entries, self.entries, ctypes.sizeof(self.tables.entries))
        return self

    def _reserve(self, size: int) -> int:
        start = self._size + -self._size % _ALIGNMENT
        self._size = start + size
        return start

    def _lay_out_parts(self, counts: list[int]) -> None:
        """Parts of one size share all arrays but their bits."""
        cells = self.table_set.shape.cells
        shared: dict[int, Part] = {}
        for number, (homes, blocks) in enumerate(zip(self.table_set.parts, counts, strict=True)):
            size, orders = len(homes), math.factorial(len(homes))
            if size not in shared:
                shared[size] = Part(
                    low_ranks=self._reserve(2 << LOW_CELLS),
                    high_ranks=self._reserve(4 << max(0, cells - LOW_CELLS)),
                    directory=self._reserve(LINE_BYTES * math.comb(cells, size)),
                    covers=self._reserve(4 * blocks),
                    regions=self._reserve(4 * blocks),
                    blocks=blocks,
                    orders=orders,
                    column_bytes=math.ceil(blocks / 8),
                    size=size,
                )
            part = shared[size]
            part.homes = sum(1 << cell for cell in homes)
            part.bits = self._reserve(8 * math.ceil(orders / 8) * part.column_bytes)
            self.slots[number] = self.slots[MAX_PARTS + number] = part


def _fingerprint(table_set: TableSet) -> bytes:
    shape, gap, parts, _ = table_set
    return hashlib.sha256(f"{VERSION} {sys.byteorder} {shape} {gap} {parts}".encode()).digest()


def _checksum(memory: mmap.mmap) -> int:
    return zlib.crc32(memoryview(memory)[_CHECKSUM.size :])
