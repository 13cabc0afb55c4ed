"""The moves from one layer of states to the next: opening a row, and deciding one of its cells.

Moves past the end of `moves` are counted but not written, so the caller can make room and retry.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlog.polyomino._symmetry import AXIS_MIRROR, DIAGONAL_MIRROR, HALF_TURN
from puzzlog.polyomino._transfer._bounds import can_widen, cell_weight, is_mirror
from puzzlog.polyomino._transfer._frontier import (
    COLUMNS,
    JOINED,
    Frontier,
    last_column,
    mirrored,
    place,
    retire,
    succeed,
)
from puzzlog.polyomino._transfer._jit import helper, kernel, lowest_bit
from puzzlog.polyomino._transfer._layout import Records, Strip


@helper
def write_move(
    moves: Records, at: int, frontier: Frontier, source: int, added: int, same: bool
) -> None:
    if at < len(moves):
        move = moves[at]
        move.front, move.labels = frontier
        move.source, move.added, move.same = source, added, same


@kernel
def open_row(moves: Records, states: Records, widths: NDArray[np.int8], strip: Strip) -> int:
    """Write the moves that start a strip's row; return how many there are.

    `states` ended the row before, and have these `widths`, in rising order. The moves shift them
    into place, and decide column 0. If the new row is to widen the shape, they also place its
    outermost cells.
    """
    symmetry, total = strip.symmetry, 0
    for source in range(len(states)):
        state = states[source]
        first, last = lowest_bit(state.front), last_column(state.front)
        begin, end = 0, widths[source] - 1
        if is_mirror(symmetry):  # its height does not matter, and so neither do its walls
            begin, end = first if symmetry == DIAGONAL_MIRROR else -1, last
        elif end >= strip.width:
            break
        growth = strip.width - (end - begin + 1)
        # No way of sharing the growth between the sides costs less than this one.
        least = growth + min(first - begin, end - last) if growth else 0
        if growth < 0 or not can_widen(state, strip, least, 0):
            continue
        for left in range(1 if symmetry == AXIS_MIRROR else growth + 1):
            right = growth - left
            to_left = first - begin + left if left else 0
            to_right = end - last + right if right else 0
            if (symmetry != HALF_TURN or left == right) and can_widen(
                state, strip, to_left, to_right
            ):
                moved = (
                    state.front & ~COLUMNS
                    | (state.front & COLUMNS) >> first << first - begin + left
                )
                total = _open(moves, total, moved, state.labels, source, strip, left, right)
    return total


@helper
def _open(
    moves: Records,
    total: int,
    front: int,
    labels: int,
    source: int,
    strip: Strip,
    left: int,
    right: int,
) -> int:
    """The moves of `open_row` for a frontier whose shape widens by `left` and `right` columns."""
    symmetry, width, parity = strip.symmetry, strip.width, strip.parity
    own_parity = ~lowest_bit(front) & 1
    if symmetry != AXIS_MIRROR and width % 2 == 0:
        if own_parity:  # only parity 0 is built: the other has its mirror images
            front, labels = mirrored(front, labels, width)
            left, right = right, left
    elif own_parity != parity:
        return total
    has_first, has_last = parity == 0, (width - 1) % 2 == parity
    if symmetry == HALF_TURN:  # a cell at either wall has its image at the other
        right = 0
    if (left and not has_first) or (right and not has_last):
        return total
    if symmetry != AXIS_MIRROR and width % 2:
        image = mirrored(front, labels, width)
        if left < right:
            (front, labels), left, right = image, right, left
        elif (symmetry == HALF_TURN or left == right) and image < (front, labels):
            front, labels = image

    weight = cell_weight(symmetry)
    if symmetry == HALF_TURN and left and has_last:
        write_move(moves, total, place(front, labels, width - 1), source, weight, False)
        total += 1
    added = 0
    if right:
        (front, labels), added = place(front, labels, width - 1), weight
    if not left:
        write_move(moves, total, (front, labels), source, added, False)
        total += 1
    if has_first:
        front, labels = place(front, labels, 0)
        if symmetry == AXIS_MIRROR:
            front, weight = front | JOINED, 1
        write_move(moves, total, (front, labels), source, added + weight, False)
        total += 1
    return total


@helper
def decide(moves: Records, states: Records, strip: Strip, column: int) -> int:
    """Write the moves that fill a column's cell or leave it empty; return how many there are.

    The cell in the column before leaves the frontier. Column `width` does no more than that.
    """
    total = 0
    for source in range(len(states)):
        front, labels = states[source].front, states[source].labels
        has_parent = front >> column - 1 & 1
        if has_parent:
            frontier = retire(front, labels, column - 1)
            write_move(moves, total, frontier, source, 0, False)
            total += frontier[0] != 0
        else:
            write_move(moves, total, (front, labels), source, 0, True)
            total += 1
        if column < strip.width and not front >> column & 1:  # open_row may have filled it
            if has_parent:
                frontier = succeed(front, labels, column)
            else:
                frontier = place(front, labels, column)
            write_move(moves, total, frontier, source, cell_weight(strip.symmetry), False)
            total += 1
    return total
