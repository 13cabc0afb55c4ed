"""Compiled helpers that name a table's entries, as `_layout` describes."""

from ctypes import sizeof
from typing import Any

from puzzlog.sliding._tables._intrinsics import (
    count_bits,
    inlined,
    move_at,
    part_at,
    uint8s,
    uint16s,
    uint32s,
    wide,
)
from puzzlog.sliding._tables._layout import (
    DOWN,
    FIRST_BLOCK_BYTES,
    FIRST_BLOCK_MASK,
    LEFT,
    LINE_BYTES,
    LOW_CELLS,
    LOW_MASK,
    MAX_MOVES,
    MAX_OVERTAKEN,
    UP,
    Move,
    Part,
)

_MOVE = sizeof(Move)
_PART = sizeof(Part)


@inlined
def part_of(tables: Any, slot: int) -> Any:
    return part_at(tables.slots + wide(slot) * _PART)


@inlined
def move_of(tables: Any, view: int, move: int) -> Any:
    return move_at(tables.moves + (view * MAX_MOVES + wide(move)) * _MOVE)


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
def factorial(number: int) -> int:
    product = 1
    for factor in range(2, number + 1):
        product *= factor
    return product


@inlined
def parity(frame: Any, part: Any, cover: int) -> int:
    """Whether the part's distance is odd: each move takes a tile to the other colour."""
    return count_bits((cover ^ part.homes) & frame.dark) & 1


@inlined
def find_block(part: Any, cover: int, gap: int) -> int:
    return block_in(line_of(part, cover), gap)


@inlined
def line_of(part: Any, cover: int) -> int:
    """The address of a cover's line in the directory."""
    low = uint16s(part.low_ranks)[cover & LOW_MASK]
    high = uint32s(part.high_ranks)[cover >> LOW_CELLS]
    return wide(part.directory + wide(low + high) * LINE_BYTES)


@inlined
def block_in(line: int, gap: int) -> int:
    region = uint8s(line + FIRST_BLOCK_BYTES)[gap >> 1] >> 4 * (gap & 1) & 15
    return wide((uint32s(line)[0] & FIRST_BLOCK_MASK) + region)


@inlined
def order_change(tables: Any, view: int, tiles: Any, move: Any) -> int:
    """What a move adds to the order of its tile's part. Tiles of other parts gain nothing."""
    tile, gain = tiles[move.source], 0
    for number in range(MAX_OVERTAKEN):
        gain += tables.gain[view, tile, tiles[move.overtaken[number]]]
    return wide(gain * move.sign)


@inlined
def column_of(part: Any, order: int) -> int:
    return wide(part.bits + order * part.column_bytes)


@inlined
def byte_of(part: Any, block: int, order: int) -> int:
    """The address of the byte that holds an entry, in its bit `block & 7`."""
    return column_of(part, order) + (block >> 3)


@inlined
def falls(distance: int, byte: int, bit: int) -> int:
    """1 if an entry is nearer home than a neighbour at `distance`, and 0 if it is farther."""
    return (((distance + 1) >> 1) ^ (byte >> (bit & 7))) & 1
