"""The shapes that a quarter turn leaves unchanged are few enough to enumerate.

This is `_Orbits` of `_enumerate.py`, compiled and with no pruning: a connected piece with one cell
of each orbit is grown in every way, and counts if it touches one of its images.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlog.polyomino._transfer._jit import helper, kernel

Cells = NDArray[np.int64]


def count_quarter_turn(n: int) -> int:
    """The number of fixed polyominoes with `n` cells that a quarter turn leaves unchanged."""
    if n % 4 > 1:
        return 0
    orbits = (n + 3) // 4
    reach = 2 * orbits + 2  # of a piece that is grown from at most `orbits` cells away
    total = 0
    for side in (2 * reach + 1,) if n % 4 else (2 * reach + 1, 2 * reach):
        turn = np.rot90(np.arange(side * side, dtype=np.int64).reshape(side, side)).flatten()
        # A shape surrounds the centre, and is grown from its first cell on a ray from there.
        ray = reach * side + reach + np.arange(orbits + 1, dtype=np.int64)
        reached = np.zeros(side * side, np.bool_)
        if n % 4:
            ray = ray[:1]
        elif side % 2:
            reached[ray[0]], ray = True, ray[1:]
        total += _count_pieces(turn, side, ray, reached, orbits)
    return total


@helper
def _mark_images(flags: NDArray[np.bool_], turn: Cells, cell: int, value: bool) -> None:
    flags[turn[cell]] = flags[turn[turn[cell]]] = flags[turn[turn[turn[cell]]]] = value


@kernel
def _count_pieces(
    turn: Cells, side: int, roots: Cells, reached: NDArray[np.bool_], size: int
) -> int:
    """At each depth, the piece takes `found[taken[depth]]`, one of the first `ends[depth]`."""
    covered = np.zeros(len(turn), np.bool_)  # by the images of the piece
    found, taken = np.zeros(4 * size + 1, np.int64), np.zeros(size + 1, np.int64)
    ends, touches = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.bool_)
    total = 0
    for root in roots:
        reached[root] = True
        _mark_images(reached, turn, root, True)
        found[0], taken[0], ends[0], depth = root, 0, 1, 0
        while taken[0] == 0:
            if depth < size and taken[depth] < ends[depth]:
                cell, end = found[taken[depth]], ends[depth]
                _mark_images(covered, turn, cell, True)
                touching = touches[depth] | covered[cell]
                for other in (cell + 1, cell + side, cell - 1, cell - side):
                    touching |= covered[other]
                    if depth + 1 < size and not reached[other]:
                        reached[other], found[end], end = True, other, end + 1
                        _mark_images(reached, turn, other, True)
                depth += 1
                taken[depth], ends[depth], touches[depth] = taken[depth - 1] + 1, end, touching
            else:
                total += depth == size and touches[depth]
                depth -= 1
                for index in range(ends[depth], ends[depth + 1]):
                    reached[found[index]] = False
                    _mark_images(reached, turn, found[index], False)
                _mark_images(covered, turn, found[taken[depth]], False)
                taken[depth] += 1
    return total
