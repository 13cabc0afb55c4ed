"""The kernels that fill a table: a breadth-first search from home, on rows of bits.

A row holds all orders of one block. Most moves keep the order, and so advance a whole row with
a few vector instructions. Each block pulls from its neighbours and writes only its own row, and
a level only writes blocks of one parity and reads those of the other, so threads need no locks.
"""

from typing import Any

from puzzlog.sliding._tables._index_kernels import (
    count_below,
    facing,
    factorial,
    find_block,
    parity,
)
from puzzlog.sliding._tables._intrinsics import (
    count_bits,
    frame_at,
    inlined,
    int64s,
    lowest_bit,
    part_at,
    rows_at,
    uint8s,
    uint16s,
    uint32s,
    wide,
)
from puzzlog.sliding._tables._layout import (
    DIRECTIONS,
    DOWN,
    FIRST_BLOCK_BYTES,
    LINE_BYTES,
    LOW_CELLS,
    LOW_MASK,
    MAX_PART_SIZE,
)

__all__ = ["fill_directory", "fill_shifts", "list_blocks", "spread", "start", "transpose"]

_NIBBLE = 4
_LINE = 64
_SQUARE_SWAPS = (7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0x00000000F0F0F0F0)
"""Shifts and masks that transpose eight rows of eight bits."""


def list_blocks(frame_address: int, size: int, covers: int, regions: int) -> int:
    """Count the blocks of a part with `size` tiles, and list them unless the addresses are 0."""
    frame = frame_at(frame_address)
    everything = (1 << frame.cells) - 1
    count = 0
    cover = (1 << size) - 1
    while cover <= everything:
        free = everything & ~cover
        while free:
            region = _flood(frame, free)
            if covers:
                uint32s(covers)[count] = cover
                uint32s(regions)[count] = region
            count += 1
            free &= ~region
        carried = cover + (cover & -cover)  # Gosper's next number with as many bits
        cover = carried | ((cover ^ carried) >> (2 + lowest_bit(cover)))
    return count


@inlined
def _flood(frame: Any, free: int) -> int:
    """The region around the first free cell."""
    region, before = free & -free, 0
    while region != before:
        before = region
        for direction in range(DIRECTIONS):
            region |= facing(frame, region, direction) & free
    return region


def fill_directory(part_address: int) -> int:
    """Fill the arrays that lead from a cover and a gap to their block."""
    part = part_at(part_address)
    rank, previous, first = -1, -1, 0
    for block in range(wide(part.blocks)):
        cover = wide(uint32s(part.covers)[block])
        if cover != previous:
            rank, first = rank + 1, block
            high = cover >> LOW_CELLS
            if high != previous >> LOW_CELLS:
                uint32s(part.high_ranks)[high] = rank
            uint16s(part.low_ranks)[cover & LOW_MASK] = rank - uint32s(part.high_ranks)[high]
            uint32s(part.directory + rank * LINE_BYTES)[0] = first
            previous = cover
        nibbles = uint8s(part.directory + rank * LINE_BYTES + FIRST_BLOCK_BYTES)
        gaps = wide(uint32s(part.regions)[block])
        while gaps:
            gap = lowest_bit(gaps)
            gaps &= gaps - 1
            nibbles[gap >> 1] |= (block - first) << _NIBBLE * (gap & 1)
    return 0


def fill_shifts(part_address: int, rows_address: int) -> int:
    part, shifts = part_at(part_address), rows_at(rows_address).shifts
    size, orders = wide(part.size), wide(part.orders)
    for order in range(orders):
        tiles = _unrank(order, size)
        for old in range(size):
            tile, others = _take(tiles, old)
            for new in range(size):
                _shifted(part, shifts, old, new)[order] = _rank(_put(others, new, tile), size)
    return 0


@inlined
def _shifted(part: Any, shifts: int, old: int, new: int) -> Any:
    return uint16s(shifts + 2 * (old * MAX_PART_SIZE + new) * wide(part.orders))


@inlined
def _take(nibbles: int, place: int) -> tuple[int, int]:
    """One of a list of nibbles, and the list without it."""
    before = nibbles & ((1 << _NIBBLE * place) - 1)
    rest = nibbles >> _NIBBLE * place
    return rest & 15, before | (rest >> _NIBBLE) << _NIBBLE * place


@inlined
def _put(nibbles: int, place: int, nibble: int) -> int:
    before = nibbles & ((1 << _NIBBLE * place) - 1)
    return before | nibble << _NIBBLE * place | (nibbles ^ before) << _NIBBLE


@inlined
def _unrank(order: int, size: int) -> int:
    tiles = 0
    for tile in range(size):
        tiles = _put(tiles, tile - order % (tile + 1), tile)
        order //= tile + 1
    return tiles


@inlined
def _rank(tiles: int, size: int) -> int:
    order, unmet = 0, (1 << size) - 1
    for place in range(size):
        tile = tiles >> _NIBBLE * place & 15
        order += factorial(tile) * count_below(unmet, tile)
        unmet ^= 1 << tile
    return order


def start(part_address: int, rows_address: int, gap_home: int) -> int:
    """Put home, the only entry at distance 0, on the front."""
    part, rows = part_at(part_address), rows_at(rows_address)
    block = find_block(part, wide(part.homes), gap_home)
    uint8s(rows.seen)[block * rows.row_bytes] = 1
    uint8s(rows.front)[block * rows.row_bytes] = 1
    uint8s(rows.active)[block] = 1
    return 0


def spread(
    frame_address: int, part_address: int, rows_address: int, distance: int, first: int, last: int
) -> int:
    """Find and count the entries at `distance` in a range of blocks. They become the front."""
    frame, part, rows = frame_at(frame_address), part_at(part_address), rows_at(rows_address)
    found = 0
    for block in range(first, last):
        if parity(frame, part, wide(uint32s(part.covers)[block])) != distance & 1:
            continue
        count = 0
        if _pull(frame, part, rows, block):
            row, words = block * rows.row_bytes, rows.row_bytes >> 3
            count = _settle(rows.front + row, rows.seen + row, rows.bits + row, words, distance)
        uint8s(rows.active)[block] = count > 0
        found += count
    return found


@inlined
def _pull(frame: Any, part: Any, rows: Any, block: int) -> bool:
    """Gather in the block's row all that is one move from the front, if there is any."""
    front, active, shifts, row_bytes = rows.front, rows.active, rows.shifts, rows.row_bytes
    words = row_bytes >> 3
    row = int64s(front + block * row_bytes)
    cover = wide(uint32s(part.covers)[block])
    touched = False
    for direction in range(DIRECTIONS):
        stride = 1 if direction & 1 else frame.cols
        gaps = uint32s(part.regions)[block] & facing(frame, cover, direction)
        while gaps:
            gap = lowest_bit(gaps)
            gaps &= gaps - 1
            cell = gap - stride if direction < DOWN else gap + stride
            moved = cover ^ (1 << cell) ^ (1 << gap)
            neighbour = find_block(part, moved, cell)
            if not uint8s(active)[neighbour]:
                continue
            if not touched:
                touched = True
                for word in range(words):
                    row[word] = 0
            source = int64s(front + neighbour * row_bytes)
            there, here = count_below(moved, gap), count_below(cover, cell)
            if there != here:
                _scatter(row, source, words, _shifted(part, shifts, there, here))
            else:
                for word in range(words):
                    row[word] |= source[word]
    return touched


@inlined
def _scatter(row: Any, source: Any, words: int, shifted: Any) -> None:
    for word in range(words):
        bits = source[word]
        while bits:
            order = wide(shifted[word * 64 + lowest_bit(bits)])
            bits &= bits - 1
            row[order >> 6] |= 1 << (order & 63)


@inlined
def _settle(front: int, seen: int, bits: int, words: int, distance: int) -> int:
    """Keep what is new in a row of the front, and record its distance."""
    count = 0
    for word in range(words):
        new = int64s(front)[word] & ~int64s(seen)[word]
        int64s(front)[word] = new
        int64s(seen)[word] |= new
        count += count_bits(new)
    if count and distance & 2:
        for word in range(words):
            int64s(bits)[word] |= int64s(front)[word]
    return count


def transpose(part_address: int, rows_address: int) -> int:
    """Copy the finished rows into the table's columns, a cache line of each column at a time."""
    part, rows = part_at(part_address), rows_at(rows_address)
    row_bytes, column_bytes = rows.row_bytes, wide(part.column_bytes)
    for first in range(0, column_bytes, _LINE):
        for across in range((wide(part.orders) + 7) >> 3):
            for down in range(first, min(first + _LINE, column_bytes)):
                source = uint8s(rows.bits + 8 * down * row_bytes + across)
                target = uint8s(part.bits + 8 * across * column_bytes + down)
                square = 0
                for row in range(8):
                    square |= wide(source[row * row_bytes]) << 8 * row
                for shift, mask in _SQUARE_SWAPS:
                    swapped = (square ^ square >> shift) & mask
                    square ^= swapped | swapped << shift
                for column in range(8):
                    target[column * column_bytes] = square >> 8 * column
    return 0
