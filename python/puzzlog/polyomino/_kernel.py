"""The compiled steps of the transfer matrix, which builds polyominoes one diagonal at a time.

Turn the grid by 45 degrees. A *row* is a diagonal, a row has cells in every other *column*, and
a cell touches those one column to either side in the rows before and after it. A partial
polyomino matters to its future only through its *frontier*, the cells that still have an
undecided neighbour, and through which of those are already connected (a *class*). All partial
polyominoes with the same frontier are one *state*, with a count for each number of cells.

A frontier is two words:

    front   bits 0-45   the columns that hold a frontier cell
            bit 46      JOINED: the part built so far is connected to its own image under the
                        symmetry being counted (always set if there is none)
            bits 47-62  under a half turn and before JOINED, a *sign* for each frontier cell:
                        cells of a class with equal signs are connected, and with unequal signs
                        each is connected to the image of the other
    labels  the class of each frontier cell, four bits each, numbered in order of appearance

It is fast because there are few states. The width is that of the cells placed so far, so a state
makes no promise to touch a wall later; only shapes at least as tall as they are wide are built;
mirror images share a state; and `_least_to_finish` is exact, or nearly, so that almost every
state kept leads to a polyomino.

Every kernel is in this one file, because numba's cache notices changes only to a function's own.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

Records = NDArray[Any]
Counts = NDArray[np.int64]
Frontier = tuple[int, int]

# The numbers of _symmetry.py, repeated because they are compiled in. Only one half is built.
NONE = 0
HALF_TURN = 1  # the half that starts at the centre; a cell and its image count as one
DIAGONAL_MIRROR = 2  # the first row is the axis; other cells count for two
AXIS_MIRROR = 3  # the axis crosses each row in column 0; other cells count for two

COLUMN_BITS = 46
COLUMNS = (1 << COLUMN_BITS) - 1
JOINED = 1 << COLUMN_BITS
SIGN_SHIFT = COLUMN_BITS + 1
LABEL_BITS = 4
LABEL = 15
MOST_FRONTIER_CELLS = 16
EVERY_LABEL = 0x1111111111111111
EVEN_COLUMNS = 0x5555555555555555

# A count is low + (high << LOW_BITS). That holds 103 bits; the count for 45 cells has 84.
LOW_BITS = 40
LOW = (1 << LOW_BITS) - 1

NEVER = 100  # more cells than any budget
SLOTS_PER_MOVE = 2  # of the hash table, at least
HASH_FRONT = 0x2545F4914F6CDD1D
HASH_LABELS = 0x5851F42D4C957F2D

STATE = np.dtype(
    [
        ("front", np.int64),
        ("labels", np.int64),
        ("start", np.int32),  # its counts, for `fewest` to `most` cells, begin here
        ("fewest", np.int8),
        ("most", np.int8),
        ("links", np.int8),  # see _least_to_finish
        ("peak", np.int8),
    ]
)
MOVE = np.dtype(
    [
        ("front", np.int64),
        ("labels", np.int64),
        ("source", np.int32),  # the state that it comes from
        ("added", np.int8),  # the cells that it adds
        ("same", np.bool_),  # whether it leaves the frontier as it was
    ],
    align=True,
)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _kernel(function: _Function) -> _Function:
    try:
        return cast(_Function, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # there is no folder that numba may write to
        return cast(_Function, numba.njit(function, nogil=True))


def _helper(function: _Function) -> _Function:
    """Compiled into the kernels that call it, and with no way in from Python."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(_Function, numba.njit(function, **options))


def _word_instruction(name: str, *flags: bool) -> Callable[[int], int]:
    """An LLVM operation on one word, for use in compiled code."""

    def typed(_context: Any, _word: Any) -> Any:
        def emit(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, name)(arguments[0], *map(ir.IntType(1), flags))

        return numba.int64(numba.int64), emit

    return cast(Callable[[int], int], intrinsic(typed))


_bit_count = _word_instruction("ctpop")
_reverse_bits = _word_instruction("bitreverse")
_leading_zeros = _word_instruction("ctlz", False)
_first_column = _word_instruction("cttz", False)


# Frontiers


@_helper
def _cells(front: int) -> int:
    return _bit_count(front & COLUMNS)


@_helper
def _last_column(front: int) -> int:
    return 63 - _leading_zeros(front & COLUMNS)


@_helper
def _label(labels: int, index: int) -> int:
    return (labels >> LABEL_BITS * index) & LABEL


@_helper
def _in_use(front: int) -> int:
    """The bits of the labels that belong to a frontier cell."""
    return ~(-1 << LABEL_BITS * (_cells(front) - 1) << LABEL_BITS)


@_helper
def _members(labels: int, label: int) -> int:
    """A word with a 1 in each place where `labels` has `label`."""
    other = labels ^ label * EVERY_LABEL
    other |= other >> 2
    return ~(other | other >> 1) & EVERY_LABEL


@_helper
def _insert(word: int, position: int, bits: int, value: int) -> int:
    return word & ((1 << position) - 1) | (word >> position << bits | value) << position


@_helper
def _delete(word: int, position: int, bits: int) -> int:
    return word & ((1 << position) - 1) | word >> position >> bits << position


@_helper
def _with_signs(front: int, signs: int) -> int:
    return front & (COLUMNS | JOINED) | signs << SIGN_SHIFT


@_helper
def _signs_differ(front: int, one: int, other: int) -> int:
    return (front >> SIGN_SHIFT + one ^ front >> SIGN_SHIFT + other) & 1


@_helper
def _connect(front: int, labels: int, one: int, other: int) -> Frontier:
    """Connect two frontier cells, given by their indexes."""
    kept, lost = _label(labels, one), _label(labels, other)
    moving = _members(labels, lost)
    if _signs_differ(front, one, other):
        if kept == lost:
            return front & COLUMNS | JOINED, labels
        for index in range(_cells(front)):
            front ^= _label(moving, index) << SIGN_SHIFT + index
    return front, labels ^ moving * (kept ^ lost)


@_helper
def _canonical(front: int, labels: int) -> Frontier:
    """Number the classes in order of appearance, and give the first cell of each the sign 0."""
    names = seen = classes = renamed = 0
    for index in range(_cells(front)):
        label = _label(labels, index)
        new = ~seen >> label & 1
        names |= classes * new << LABEL_BITS * label
        seen |= 1 << label
        classes += new
        renamed |= _label(names, label) << LABEL_BITS * index
    if front >> SIGN_SHIFT:
        flipped = classes = signs = 0
        for index in range(_cells(front)):
            label, sign = _label(renamed, index), front >> SIGN_SHIFT + index & 1
            if label == classes:
                flipped |= sign << label
                classes += 1
            signs |= (sign ^ flipped >> label & 1) << index
        front = _with_signs(front, signs)
    return front, renamed


@_helper
def _place(front: int, labels: int, column: int) -> Frontier:
    """Add a cell, connected to the frontier cells in the columns beside it."""
    if _cells(front) == MOST_FRONTIER_CELLS:
        raise OverflowError("a frontier has more cells than its words can hold")
    index = _cells(front & ((1 << column) - 1))
    left, right = (front & COLUMNS) << 1 >> column & 1, (front & COLUMNS) >> column + 1 & 1
    label, sign = _cells(front), 0  # no class has so high a number yet
    if left | right:
        label, sign = _label(labels, index - left), front >> SIGN_SHIFT + index - left & 1
    labels = _insert(labels, LABEL_BITS * index, LABEL_BITS, label)
    front = _with_signs(front | 1 << column, _insert(front >> SIGN_SHIFT, index, 1, sign))
    if left & right:
        front, labels = _connect(front, labels, index, index + 1)
    return _canonical(front, labels)


@_helper
def _succeed(front: int, labels: int, column: int) -> Frontier:
    """Add a cell that takes the place on the frontier of the one in the column before it."""
    front ^= 3 << column - 1
    if not (front & COLUMNS) >> column + 1 & 1:
        return front, labels
    index = _cells(front & ((1 << column) - 1))
    front, labels = _connect(front, labels, index, index + 1)
    return _canonical(front, labels)


@_helper
def _retire(front: int, labels: int, column: int) -> Frontier:
    """Take a column's cell off the frontier. The front is 0 if that cuts a class off."""
    index = _cells(front & ((1 << column) - 1))
    if _members(labels, _label(labels, index)) & _in_use(front) == 1 << LABEL_BITS * index:
        return 0, 0
    front = _with_signs(front ^ 1 << column, _delete(front >> SIGN_SHIFT, index, 1))
    return _canonical(front, _delete(labels, LABEL_BITS * index, LABEL_BITS))


@_helper
def _mirrored(front: int, labels: int, width: int) -> Frontier:
    turned = signs = 0
    for index in range(_cells(front)):
        turned = turned << LABEL_BITS | _label(labels, index)
        signs = signs << 1 | front >> SIGN_SHIFT + index & 1
    columns = _reverse_bits(front & COLUMNS) >> 64 - width & ((1 << width) - 1)
    return _canonical(_with_signs(columns | front & JOINED, signs), turned)


# Pruning


@_helper
def _least_to_finish(front: int, labels: int, parity: int, symmetry: int) -> tuple[int, int]:
    """`(links, peak)`: to finish and reach height H takes links + max(0, H - peak) more cells.

    Frontier cells have height 1 in the row being built, whose columns have the given parity, and
    height 0 in the row before. A *link* joins two frontier cells s and t that are g columns
    apart. It costs g - 1, and its peak is (g + height(s) + height(t)) / 2. `links` is the cost of
    the cheapest set of links between neighbouring frontier cells that connects the classes, found
    by Kruskal's method, and `peak` is the highest of their peaks and of the frontier's heights.

    Proof. Split the cells still to come into connected clusters, and let one touch the frontier
    cells t1 < ... < tk. Take a tree through all of these with the t's as leaves, and E edges.

    1. An edge moves one column, so the cluster has a cell in each column from t1 to tk other
       than those of the t's. It costs at least the links t1-t2, t2-t3, ... together, counting
       only cells between frontier cells, and these links connect all that it connects.
    2. If it reaches height H, it costs H - p more, where p is the peak of one of these links, or
       the height of a t. For k = 1 that is plain. Else hang the tree from its highest cell, and
       let z, at height m, be the first fork on the way down that parts the t's: into a branch A
       with t1, and the rest, B. The stem has H - m edges or more. Take consecutive s in A and t
       in B. If tk is in A, then A has tk - t1 edges and B has m - height(t), at least. If tk is
       in B, use that a tree through three points is at least half as long as a tour of them, for
       (t1, s, z) and (t, tk, z). As d(t1, z) + d(z, tk) >= tk - t1, and d(s, z) + d(z, t) >=
       2m - height(s) - height(t), A and B have tk - t1 + m - peak(s-t) edges together, at least.
       Either way E >= tk - t1 + H - p, and the cluster has E + 1 - k cells.
    3. So some connecting set F of links has cost(F) + H - peak(e) cells or fewer, for an e in F.
       If F connects without e, then cost(F) >= links + cost(e), and e peaks at most cost(e) above
       its higher end. If not, exchange e for one of Kruskal's links b that comes no later in his
       order, which is the shortest first and then the highest. (A link that skips frontier cells
       is replaced by the shorter ones under it.) Then cost(F) >= links + cost(e) - cost(b), and
       peak(e) - peak(b) is at most cost(e) - cost(b): heights add 0 to the peak's lead if the
       costs are equal, at most 1/2 if they differ by one, and never more than 1.

    Under a half turn the links must also close a cycle of odd sign, unless JOINED is set. Such
    sets are the spanning sets of a matroid too (the even-cycle matroid), which is all that
    Kruskal's method and the exchange need. Under a mirror only step 1 is used: cells between
    frontier cells are off the axis, and count for two. A half that has yet to touch a slanting
    axis also needs a cell in each column before its first, and one on the axis.
    """
    raised = front & COLUMNS & EVEN_COLUMNS << parity
    links, peak = 0, int(raised != 0)
    between_cells = _in_use(front) >> LABEL_BITS & ~(-1 << 64 - LABEL_BITS)
    while (labels ^ labels >> LABEL_BITS) & between_cells or (
        symmetry == HALF_TURN and not front & JOINED
    ):
        gap, heights, index = _cheapest_link(front, labels, raised)
        if gap >= NEVER:
            return NEVER, 0
        links += gap - 1
        peak = max(peak, (gap + heights) >> 1)
        front, labels = _connect(front, labels, index, index + 1)
    if symmetry >= DIAGONAL_MIRROR:
        links = 2 * links + (0 if front & JOINED else 2 * _first_column(front) + 1)
    return min(links, NEVER), peak


@_helper
def _cheapest_link(front: int, labels: int, raised: int) -> tuple[int, int, int]:
    """The next link that connects something new: its gap, its ends' heights, its left index."""
    best = NEVER << 8
    columns = front & COLUMNS
    left = _first_column(columns)
    changes = labels ^ labels >> LABEL_BITS
    sign_changes = front >> SIGN_SHIFT ^ front >> SIGN_SHIFT + 1
    for index in range(_cells(front) - 1):
        columns &= columns - 1
        right = _first_column(columns)
        heights = (raised >> left & 1) + (raised >> right & 1)
        useless = (_label(changes, index) | sign_changes >> index & 1) == 0
        best = min(best, useless << 16 | right - left << 8 | 2 - heights << 4 | index)
        left = right
    return best >> 8, 2 - (best >> 4 & 15), best & 15


@_helper
def _height_to_reach(symmetry: int, width: int, row: int) -> int:
    """The height at which a shape is as tall as wide, if `row`, counted from 1, has height 1."""
    if symmetry >= DIAGONAL_MIRROR:
        return 0
    return max(1, (width if symmetry == NONE else (width + 1) // 2) - row + 1)


# Moves


@_helper
def _weight(symmetry: int) -> int:
    """What a cell off the axis adds to the size."""
    return 2 if symmetry >= DIAGONAL_MIRROR else 1


@_helper
def _write(
    moves: Records, at: int, frontier: Frontier, source: int, added: int, same: bool
) -> None:
    if at < len(moves):
        move = moves[at]
        move.front, move.labels = frontier
        move.source, move.added, move.same = source, added, same


@_kernel
def first_rows(symmetry: int, width: int, budget: int, odd: bool) -> Records:
    """Moves from nothing to each first row that is this wide.

    Under a half turn it is the row through the centre, or next to it if the width is even, and
    `odd` says whether the centre is a cell of the polyomino. That cell is outside the budget.
    """
    choices = (width + 1) // 2
    if symmetry == HALF_TURN and width % 2:
        choices = (choices + 1) // 2
    moves = np.empty(1 << choices, MOVE)
    total = 0
    for chosen in range(1, 1 << choices):
        if symmetry != AXIS_MIRROR and not chosen & 1:
            continue
        if symmetry == HALF_TURN:
            front, labels, added = _row_around_centre(chosen, width, odd)
        else:
            front, labels, added = _row_of_loose_cells(chosen, width, symmetry)
        if front and added <= budget:
            _write(moves, total, _canonical(front, labels), 0, added, False)
            total += 1
    return moves[:total].copy()


@_helper
def _row_of_loose_cells(chosen: int, width: int, symmetry: int) -> tuple[int, int, int]:
    """The front, labels and weight of a row of separate cells. The front is 0 if it is unfit.

    A row of k cells needs k - 1 more to connect them, and then as many again to be as tall as
    it is wide, or as mirror images. So more than MOST_FRONTIER_CELLS make more than 45 in all.
    """
    cells = _bit_count(chosen)
    if 2 * _last_column(chosen) + 1 != width or cells > MOST_FRONTIER_CELLS:
        return 0, 0, 0
    front = labels = 0
    for index in range(cells):
        front |= 1 << 2 * _first_column(chosen)
        labels |= index << LABEL_BITS * index
        chosen &= chosen - 1
    if symmetry == AXIS_MIRROR:
        return front | JOINED * (front & 1), labels, 2 * cells - (front & 1)
    return front | JOINED, labels, cells


@_helper
def _row_around_centre(chosen: int, width: int, odd: bool) -> tuple[int, int, int]:
    """The same under a half turn. `chosen` has a bit for each cell and its image, outermost first.

    At an odd width, both are in this row. At an even width the image is in the row before, and
    cells chosen one after the other lie on opposite sides, each touching the other's image. More
    than MOST_FRONTIER_CELLS make the shape over 32 wide, and it must be as tall. They lie in two
    rows, and so the other 30 rows take the total past 45 cells.
    """
    centre = width % 4 == 1 and chosen >> width // 4 & 1 == 1
    front = labels = signs = cells = 0
    for column in range(0, width, 2):
        inward = min(column, width - 1 - column)
        bit = inward >> width % 2
        if chosen >> bit & 1:
            starts = chosen if width % 2 else chosen & ~(chosen << 1)
            if cells == MOST_FRONTIER_CELLS:
                return 0, 0, 0
            front |= 1 << column
            labels |= _bit_count(starts & ((2 << bit) - 1)) - 1 << LABEL_BITS * cells
            signs |= (column != inward) << cells
            cells += 1
    if centre != odd:
        return 0, 0, 0
    if centre or (width % 2 == 0 and chosen >> width // 2 - 1 & 1 == 1):
        return front | JOINED, labels, _bit_count(chosen) - centre
    return _with_signs(front, signs), labels, _bit_count(chosen)


@_kernel
def open_row(
    moves: Records,
    states: Records,
    widths: NDArray[np.int8],
    symmetry: int,
    width: int,
    parity: int,
    row: int,
    budget: int,
) -> int:
    """Write the moves that start a row of this width and parity; return how many there are.

    `states` ended the row before, each with its own width. The moves shift them into place, and
    decide column 0. If the new row is to widen the shape, they also place its outermost cells.
    Moves past the end of `moves` are counted, but not written.

    Two quick tests come first. Whatever finishes the widened state also finishes the old one,
    so `_least_to_finish` holds for that with the new height. And the columns between a new
    outermost cell and the old frontier need cells, which step 1 of its proof leaves uncounted.
    """
    rise = _height_to_reach(symmetry, width, row) + 1 if symmetry < DIAGONAL_MIRROR else 0
    weight = _weight(symmetry)
    total = 0
    for source in range(len(states)):
        state = states[source]
        front, labels = state.front, state.labels
        spare = budget - state.fewest - state.links
        if spare < rise - state.peak:
            continue
        first, last = _first_column(front), _last_column(front)
        begin, end = 0, widths[source] - 1
        if symmetry == DIAGONAL_MIRROR:
            begin, end = first, last
        elif symmetry == AXIS_MIRROR:
            begin, end = -1, last
        growth = width - (end - begin + 1)
        for left in range(growth + 1 if symmetry != AXIS_MIRROR else min(1, growth + 1)):
            right = growth - left
            to_left = first - begin + left if left else 0
            to_right = end - last + right if right else 0
            if symmetry == HALF_TURN:
                if left != right or min(to_left, to_right) > spare:
                    continue
            elif weight * (to_left + to_right) > spare:
                continue
            moved = front & ~COLUMNS | (front & COLUMNS) >> first << first - begin + left
            total = _open(moves, total, moved, labels, source, symmetry, width, parity, left, right)
    return total


@_helper
def _open(
    moves: Records,
    total: int,
    front: int,
    labels: int,
    source: int,
    symmetry: int,
    width: int,
    parity: int,
    left: int,
    right: int,
) -> int:
    """The moves of `open_row` for a frontier whose shape widens by `left` and `right` columns."""
    own_parity = ~_first_column(front) & 1
    if symmetry != AXIS_MIRROR and width % 2 == 0:
        if own_parity:  # only parity 0 is built: the other has its mirror images
            front, labels = _mirrored(front, labels, width)
            left, right = right, left
    elif own_parity != parity:
        return total
    has_first, has_last = parity == 0, (width - 1) % 2 == parity
    if symmetry == HALF_TURN:  # a cell at either wall has its image at the other
        right = 0
    if (left and not has_first) or (right and not has_last):
        return total
    if symmetry != AXIS_MIRROR and width % 2:
        image = _mirrored(front, labels, width)
        if left < right:
            (front, labels), left, right = image, right, left
        elif (symmetry == HALF_TURN or left == right) and image < (front, labels):
            front, labels = image

    weight = _weight(symmetry)
    if symmetry == HALF_TURN and left and has_last:
        _write(moves, total, _place(front, labels, width - 1), source, weight, False)
        total += 1
    added = 0
    if right:
        (front, labels), added = _place(front, labels, width - 1), weight
    if not left:
        _write(moves, total, (front, labels), source, added, False)
        total += 1
    if has_first:
        front, labels = _place(front, labels, 0)
        if symmetry == AXIS_MIRROR:
            front, weight = front | JOINED, 1
        _write(moves, total, (front, labels), source, added + weight, False)
        total += 1
    return total


@_kernel
def decide(moves: Records, states: Records, symmetry: int, width: int, column: int) -> int:
    """Write the moves that fill a column's cell or leave it empty; return how many there are.

    The cell in the column before leaves the frontier. Column `width` does no more than that.
    """
    total = 0
    for source in range(len(states)):
        front, labels = states[source].front, states[source].labels
        has_parent = front >> column - 1 & 1
        if has_parent:
            frontier = _retire(front, labels, column - 1)
            _write(moves, total, frontier, source, 0, False)
            total += frontier[0] != 0
        else:
            _write(moves, total, (front, labels), source, 0, True)
            total += 1
        if column < width and not front >> column & 1:  # open_row may have filled it
            if has_parent:
                frontier = _succeed(front, labels, column)
            else:
                frontier = _place(front, labels, column)
            _write(moves, total, frontier, source, _weight(symmetry), False)
            total += 1
    return total


# Merging


@_helper
def _is_state(state: Any, front: int, labels: int) -> bool:
    return bool((state.front ^ front | state.labels ^ labels) == 0)


@_kernel
def merge(
    moves: Records,
    sources: Records,
    slots: NDArray[np.int32],
    states: Records,
    targets: NDArray[np.int32],
    symmetry: int,
    width: int,
    parity: int,
    row: int,
    budget: int,
) -> tuple[int, int]:
    """Find the distinct states that the moves lead to, and that can be finished in the budget.

    Fills `states`, and `targets` with each move's state or -1. `slots` is room for a hash table
    whose size is a power of two. Returns the number of states, and of the counts that they need.
    """
    height = _height_to_reach(symmetry, width, row)
    slots[:] = -1
    last_slot = len(slots) - 1
    total = 0
    for index in range(len(moves)):
        move = moves[index]
        front, labels, source = move.front, move.labels, sources[move.source]
        fewest = source.fewest + move.added
        slot = ((front ^ front >> 29) * HASH_FRONT + labels * HASH_LABELS) >> 33 & last_slot
        target = slots[slot]
        while target >= 0 and not _is_state(states[target], front, labels):
            slot = (slot + 1) & last_slot
            target = slots[slot]
        if target >= 0:
            states[target].fewest = min(states[target].fewest, fewest)
        else:
            if move.same:
                links, peak = source.links, source.peak
            else:
                links, peak = _least_to_finish(front, labels, parity, symmetry)
            most = budget - links - max(0, height - peak)
            if fewest <= most:
                state = states[total]
                state.front, state.labels = front, labels
                state.fewest, state.most = fewest, most
                state.links, state.peak = links, peak
                slots[slot] = target = total
                total += 1
        targets[index] = target
    start = 0
    for index in range(total):
        state = states[index]
        state.start = start
        start += state.most - state.fewest + 1
    return total, start


@_kernel
def add_counts(
    moves: Records,
    targets: NDArray[np.int32],
    sources: Records,
    source_counts: Counts,
    states: Records,
    counts: Counts,
) -> None:
    """Carry the counts along the moves. Each takes two words: the low part, then the high."""
    counts[:] = 0
    for index in range(len(moves)):
        if targets[index] < 0:
            continue
        move, state = moves[index], states[targets[index]]
        source = sources[move.source]
        fewest = source.fewest + move.added
        sizes = min(source.most + move.added, state.most) - fewest + 1
        read = 2 * source.start
        write = 2 * (state.start + fewest - state.fewest)
        for offset in range(0, 2 * sizes, 2):
            low = counts[write + offset] + source_counts[read + offset]
            counts[write + offset] = low & LOW
            counts[write + offset + 1] += source_counts[read + offset + 1] + (low >> LOW_BITS)
