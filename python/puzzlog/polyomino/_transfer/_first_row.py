"""The moves that start a polyomino."""

from puzzlog.polyomino._symmetry import AXIS_MIRROR, HALF_TURN
from puzzlog.polyomino._transfer._frontier import (
    JOINED,
    LABEL_BITS,
    MOST_FRONTIER_CELLS,
    label_at,
    last_column,
    with_signs,
)
from puzzlog.polyomino._transfer._jit import bit_count, helper, kernel, lowest_bit
from puzzlog.polyomino._transfer._layout import Records, Strip
from puzzlog.polyomino._transfer._moves import write_move


@kernel
def first_rows(moves: Records, strip: Strip, odd: bool) -> int:
    """Write the moves from nothing to each first row of the strip; return how many there are.

    Under a half turn it is the row through the centre, or next to it if the width is even, and
    `odd` says whether the centre is a cell of the polyomino. That cell is outside the budget.
    """
    symmetry, width = strip.symmetry, strip.width
    choices = (width + 1) // 2
    if symmetry == HALF_TURN and width % 2:
        choices = (choices + 1) // 2
    total = 0
    for chosen in range(1, 1 << choices):
        if symmetry != AXIS_MIRROR and not chosen & 1:
            continue
        if symmetry == HALF_TURN:
            front, labels, added = _row_around_centre(chosen, width, odd)
        else:
            front, labels, added = _row_of_loose_cells(chosen, width, symmetry)
        if front and added <= strip.budget:
            write_move(moves, total, (front, labels), 0, added, False)
            total += 1
    return total


@helper
def _row_of_loose_cells(chosen: int, width: int, symmetry: int) -> tuple[int, int, int]:
    """The front, labels and weight of a row of separate cells. The front is 0 if it is unfit.

    A row of k cells needs k - 1 more to connect them, and then as many again to be as tall as
    it is wide, or as mirror images. So more than MOST_FRONTIER_CELLS make more than 45 in all.
    """
    cells = bit_count(chosen)
    if 2 * last_column(chosen) + 1 != width or cells > MOST_FRONTIER_CELLS:
        return 0, 0, 0
    front = labels = 0
    for index in range(cells):
        front |= 1 << 2 * lowest_bit(chosen)
        labels |= index << LABEL_BITS * index
        chosen &= chosen - 1
    if symmetry == AXIS_MIRROR:
        return front | JOINED * (front & 1), labels, 2 * cells - (front & 1)
    return front | JOINED, labels, cells


@helper
def _row_around_centre(chosen: int, width: int, odd: bool) -> tuple[int, int, int]:
    """The same under a half turn. `chosen` has a bit for each cell and its image, outermost first.

    At an odd width, both are in this row. At an even width the image is in the row before, and
    cells chosen one after the other lie on opposite sides, each touching the other's image. More
    than MOST_FRONTIER_CELLS make the shape over 32 wide, and it must be as tall. They lie in two
    rows, and so the other 30 rows take the total past 45 cells.
    """
    centre = width % 4 == 1 and chosen >> width // 4 & 1 == 1
    front = labels = signs = cells = firsts = seen = 0
    for column in range(0, width, 2):
        inward = min(column, width - 1 - column)
        bit = inward >> width % 2
        if chosen >> bit & 1:
            starts = chosen if width % 2 else chosen & ~(chosen << 1)
            if cells == MOST_FRONTIER_CELLS:
                return 0, 0, 0
            front |= 1 << column
            group = bit_count(starts & ((2 << bit) - 1)) - 1
            firsts |= cells * (~seen >> group & 1) << LABEL_BITS * group
            seen |= 1 << group
            labels |= label_at(firsts, group) << LABEL_BITS * cells
            signs |= (column != inward) << cells
            cells += 1
    if centre != odd:
        return 0, 0, 0
    if centre or (width % 2 == 0 and chosen >> width // 2 - 1 & 1 == 1):
        return front | JOINED, labels, bit_count(chosen) - centre
    relative = 0
    for index in range(cells):
        relative |= ((signs >> index ^ signs >> label_at(labels, index)) & 1) << index
    return with_signs(front, relative), labels, bit_count(chosen)
