"""Build a set of tables in memory, on several cores."""

import ctypes
import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

from puzzlog.sliding._tables import _shape
from puzzlog.sliding._tables._catalogue import TableSet
from puzzlog.sliding._tables._image import Image
from puzzlog.sliding._tables._layout import MAX_DEPTH, SHIFTS, Part, Rows
from puzzlog.sliding._tables._native import address, allocate, kernel, prepare
from puzzlog.sliding._tables._pruning import automaton

CHUNK_BYTES = 1 << 21
"""How much of a table a thread takes at a time."""

_KERNELS = "_build_kernels"
_kernel = partial(kernel, _KERNELS)


def build(table_set: TableSet, jobs: int, report: Callable[[float], None]) -> Image:
    """`report` hears which fraction is done."""
    prepare(_KERNELS, partial(report, 0))
    frame = _shape.frame(table_set.shape)
    list_blocks = partial(_kernel("list_blocks", 4), ctypes.addressof(frame))
    blocks = [list_blocks(len(homes), 0, 0) for homes in table_set.parts]
    arcs, entries = automaton(table_set.shape, table_set.pruning_depth, partial(report, 0))
    image = Image(table_set, len(arcs), blocks)
    ctypes.memmove(image.tables.arcs, arcs.tobytes(), arcs.nbytes)
    ctypes.memmove(image.entries, entries.tobytes(), entries.nbytes)
    parts = image.slots[: len(blocks)]
    for part in {part.size: part for part in parts}.values():
        list_blocks(part.size, part.covers, part.regions)
        _kernel("fill_directory", 1)(ctypes.addressof(part))
    done, total = 0, sum(part.blocks * part.orders for part in parts)
    with ThreadPoolExecutor(jobs) as pool:
        for part in parts:
            search = BreadthFirst(image, part)
            for found in search.levels(pool):
                done += found
                report(done / total)
            search.store()
            del search  # before the next one takes as much memory
    return image.sealed()


class BreadthFirst:
    """The search that fills one part's table. It owns all memory that its threads touch."""

    def __init__(self, image: Image, part: Part) -> None:
        self._image, self._part = image, part
        row_bytes = 8 * math.ceil(part.orders / 64)
        size = 8 * part.column_bytes * row_bytes
        sizes = size, size, size, part.blocks, 2 * SHIFTS * part.orders
        self._memory = [allocate(size) for size in sizes]
        self.rows = Rows(*map(address, self._memory), row_bytes)
        self._records = ctypes.addressof(part), ctypes.addressof(self.rows)

    def levels(self, pool: Executor) -> Iterator[int]:
        """Put the entries at distance 1, 2, and so on in the front, and yield their number."""
        _kernel("fill_shifts", 2)(*self._records)
        _kernel("start", 3)(*self._records, self._image.table_set.gap)
        chunk = CHUNK_BYTES // self.rows.row_bytes
        firsts = range(0, self._part.blocks, chunk)
        spread = _kernel("spread", 6)

        def spread_chunk(distance: int, first: int) -> int:
            last = min(first + chunk, self._part.blocks)
            return spread(self._image.tables.frame, *self._records, distance, first, last)

        for distance in range(1, MAX_DEPTH):
            found = sum(pool.map(partial(spread_chunk, distance), firsts))
            if not found:
                return
            yield found

    def store(self) -> None:
        _kernel("transpose", 2)(*self._records)
