"""Compiled helpers that name a table's entries, as `_layout` describes."""

from typing import Any

from puzzlog.sliding._tables._intrinsics import count_bits, inlined, uint16s, uint32s, wide
from puzzlog.sliding._tables._layout import DOWN, LEFT, SHIFT_MASK, STEP_BLOCK_AT, UP


@inlined
def facing(frame: Any, cells: int, direction: int) -> int:
    """The cells whose neighbour in `direction` is one of `cells`."""
    if direction == UP:
        found: int = cells << frame.cols
    elif direction == DOWN:
        found = cells >> frame.cols
    elif direction == LEFT:
        found = (cells << 1) & ~frame.first_col
    else:
        found = (cells >> 1) & ~frame.last_col
    return found & ((1 << wide(frame.cells)) - 1)


@inlined
def count_below(cells: int, cell: int) -> int:
    return count_bits(cells & ((1 << cell) - 1))


@inlined
def parity(frame: Any, part: Any, cover: int) -> int:
    """Whether the part's distance is odd: each move takes a tile to the other colour."""
    return count_bits((cover ^ part.homes) & frame.dark) & 1


@inlined
def find_block(part: Any, cover: int, gap: int) -> int:
    covers, regions = uint32s(part.covers), uint32s(part.regions)
    low, high = 0, part.blocks
    while low < high:
        middle = (low + high) >> 1
        if covers[middle] < cover:
            low = middle + 1
        else:
            high = middle
    while not regions[low] >> gap & 1:
        low += 1
    return low


@inlined
def follow(part: Any, block: int, order: int, move: int) -> tuple[int, int]:
    """The entry after a move that slides one of the part's tiles."""
    step = wide(uint32s(part.steps)[move * part.blocks + block])
    shifted = uint16s(part.shifts)[(step & SHIFT_MASK) * part.orders + order]
    return step >> STEP_BLOCK_AT, wide(shifted)


@inlined
def byte_of(part: Any, block: int, order: int) -> int:
    """The address of the byte that holds an entry, in its bit `order & 7`."""
    return wide(part.bits + block * part.row_bytes + (order >> 3))


@inlined
def falls(distance: int, byte: int, order: int) -> int:
    """1 if an entry is nearer home than a neighbour at `distance`, and 0 if it is farther."""
    return (((distance + 1) >> 1) ^ (byte >> (order & 7))) & 1
