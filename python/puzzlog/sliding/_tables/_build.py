"""Build a set of tables in memory, on several cores."""

import ctypes
import mmap
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

from puzzlog.sliding._tables import _shape
from puzzlog.sliding._tables._catalogue import TableSet
from puzzlog.sliding._tables._image import Image
from puzzlog.sliding._tables._layout import MAX_DEPTH, SHIFTS, Part
from puzzlog.sliding._tables._native import address, allocate, kernel
from puzzlog.sliding._tables._pruning import automaton

CHUNK_BYTES = 1 << 21
"""How much of a table a thread takes at a time."""

_kernel = partial(kernel, "_build_kernels")


def build(table_set: TableSet, jobs: int, report: Callable[[float], None]) -> Image:
    """`report` hears which fraction is done."""
    report(0)
    frame = _shape.frame(table_set.shape)
    list_blocks = partial(_kernel("list_blocks", 4), ctypes.addressof(frame))
    with ThreadPoolExecutor(jobs) as pool:
        pruning = pool.submit(automaton, table_set.shape, table_set.pruning_depth)
        blocks = [list_blocks(len(homes), 0, 0) for homes in table_set.parts]
        arcs, entries = pruning.result()
        image = Image(table_set, len(arcs), blocks)
        ctypes.memmove(image.tables.arcs, arcs.tobytes(), arcs.nbytes)
        ctypes.memmove(image.entries, entries.tobytes(), entries.nbytes)
        parts = image.slots[: len(blocks)]
        for part in {part.size: part for part in parts}.values():
            list_blocks(part.size, part.covers, part.regions)
            _kernel("fill_directory", 1)(ctypes.addressof(part))
        done, total = 0, sum(part.blocks * part.orders for part in parts)
        for part in parts:
            for found, _, _ in levels(image, part, pool):
                done += found
                report(done / total)
    return image.sealed()


def levels(image: Image, part: Part, pool: Executor) -> Iterator[tuple[int, mmap.mmap, mmap.mmap]]:
    """Fill a part's bits. For each distance from 1, yield a count, `front` and `active`.

    The level is in the active rows of its own parity, as `_build_kernels.spread` leaves it.
    """
    seen, front = (allocate(part.blocks * part.row_bytes) for _ in range(2))
    active, shifts = allocate(part.blocks), allocate(2 * SHIFTS * part.orders)
    _kernel("fill_shifts", 2)(ctypes.addressof(part), address(shifts))
    scratch = (address(seen), address(front), address(active))
    _kernel("start", 5)(ctypes.addressof(part), image.table_set.gap, *scratch)
    records = image.tables.frame, ctypes.addressof(part)
    spread = partial(_kernel("spread", 9), *records, address(shifts), *scratch)
    firsts = range(0, part.blocks, CHUNK_BYTES // part.row_bytes)

    def spread_chunk(distance: int, first: int) -> int:
        # Naming the buffers keeps them alive for a thread that outlasts an interrupt.
        _ = seen, front, active, shifts, image
        return spread(distance, first, min(first + firsts.step, part.blocks))

    for distance in range(1, MAX_DEPTH):
        found = sum(pool.map(partial(spread_chunk, distance), firsts))
        if not found:
            return
        yield found, front, active
