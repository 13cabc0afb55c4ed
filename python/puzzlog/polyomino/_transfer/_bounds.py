"""The pruning: lower bounds on the cells that a partial polyomino still needs."""

from typing import Any

from puzzlog.polyomino._symmetry import AXIS_MIRROR, DIAGONAL_MIRROR, HALF_TURN, NONE
from puzzlog.polyomino._transfer._frontier import (
    COLUMNS,
    JOINED,
    connect,
    index_of,
    last_column,
)
from puzzlog.polyomino._transfer._jit import helper, lowest_bit
from puzzlog.polyomino._transfer._layout import Strip

EVEN_COLUMNS = 0x5555555555555555
NEVER = 100  # more cells than any budget


@helper
def is_mirror(symmetry: int) -> bool:
    return (symmetry == DIAGONAL_MIRROR) | (symmetry == AXIS_MIRROR)


@helper
def cell_weight(symmetry: int) -> int:
    """What a cell off the axis adds to the size."""
    return 2 if is_mirror(symmetry) else 1


@helper
def height_to_reach(strip: Strip) -> int:
    """The height at which a shape is as tall as it is wide, if the strip's row has height 1."""
    if is_mirror(strip.symmetry):
        return 0
    rows = strip.width if strip.symmetry == NONE else (strip.width + 1) // 2
    return max(1, rows - strip.row + 1)


@helper
def least_to_finish(front: int, labels: int, parity: int, symmetry: int) -> tuple[int, int]:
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
    columns = front & COLUMNS
    raised = columns & EVEN_COLUMNS << parity
    links, peak = 0, int(raised != 0)
    # Links go by their left ends. Of equally long ones the leftmost is the highest: an even gap
    # joins cells of one row, and the row being built lies to the left of the row before.
    longer, due, gap = columns ^ 1 << last_column(front), 0, 0
    while labels or (symmetry == HALF_TURN and not front & JOINED):
        if not longer:
            return NEVER, 0
        while not due:
            gap += 1
            due = longer & columns >> gap
        left = lowest_bit(due)
        due &= due - 1
        longer ^= 1 << left
        joined = connect(front, labels, index_of(front, left))
        useful = (joined[0] ^ front | joined[1] ^ labels) != 0
        links += useful * (gap - 1)
        peak = max(peak, useful * (gap + (raised >> left & 1) + (raised >> left + gap & 1) >> 1))
        front, labels = joined
    if is_mirror(symmetry):
        links = 2 * links + (0 if front & JOINED else 2 * lowest_bit(front) + 1)
    return min(links, NEVER), peak


@helper
def can_widen(state: Any, strip: Strip, to_left: int, to_right: int) -> bool:
    """Whether a state that ended the row before has the cells to spare for new outermost ones.

    They lie `to_left` and `to_right` columns outside its frontier; 0 stands for none.

    Proof. Place them, and apply `least_to_finish`. The old cells are a row lower, so their links
    are the same and their peak is one less. A new cell d columns out is a class of its own unless
    d = 1, and its only link costs d - 1 and peaks at (d + 1) / 2; with the cell that makes d. So
    without a symmetry this is that bound itself, or less if there are no new cells.

    With one, a new cell may also help to join the halves, so two weaker bounds are used. Whatever
    finishes the widened state also finishes the old one, so `least_to_finish` holds for that, with
    the new height. And each column from the old frontier to a new cell needs a cell, which step 1
    of its proof leaves uncounted. Under a half turn, one new cell serves both sides.
    """
    spare: int = strip.budget - state.fewest - state.links
    peak: int = state.peak - 1
    if strip.symmetry == NONE:
        peak = max(peak, (max(to_left, to_right) + 1) >> 1)
        return to_left + to_right + max(0, height_to_reach(strip) - peak) <= spare
    if strip.symmetry == HALF_TURN:
        return max(min(to_left, to_right), height_to_reach(strip) - peak) <= spare
    return 2 * (to_left + to_right) <= spare
