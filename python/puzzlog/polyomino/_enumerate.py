"""Counts by Redelmeier's method, in plain Python: each connected set is grown exactly once.

A set grows by one cell from a list of untried ones, and a cell that was passed over stays out of
every later branch. The time is in proportion to the count, so this serves small sizes.
"""

from collections.abc import Callable, Iterable

from puzzlog.polyomino._symmetry import AXIS_MIRROR, DIAGONAL_MIRROR, HALF_TURN, QUARTER_TURN

Cell = tuple[int, int]
Motion = Callable[[int, int], Cell]


def count_invariant(n: int, symmetry: int) -> int:
    """The number of fixed polyominoes with `n` cells that have a symmetry."""
    if symmetry == HALF_TURN:
        about_cell = _turned(n, lambda x, y: (-x, -y))
        if n % 2:
            return about_cell
        about_edge = _turned(n, lambda x, y: (1 - x, -y))
        return about_cell + 2 * about_edge + _turned(n, lambda x, y: (1 - x, 1 - y))
    if symmetry == QUARTER_TURN:
        return _quarter_turned(n)
    if symmetry == DIAGONAL_MIRROR:
        return _mirrored(n, lambda x, y: (y, x), [(-step, -step) for step in range(1, n)])
    if symmetry == AXIS_MIRROR:
        return _mirrored(n, lambda x, y: (-x, y), [(0, -step) for step in range(1, n)])
    return _fixed(n)


def _quarter_turned(n: int) -> int:
    if n % 4 > 1:
        return 0
    about_corner = 0 if n % 4 else _turned(n, lambda x, y: (1 - y, x))
    return about_corner + _turned(n, lambda x, y: (-y, x))


def _fixed(n: int) -> int:
    """A cell is `row * stride + column`, and the first cell in reading order is 0."""
    stride = 2 * n
    reached = {0}

    def grow(untried: list[int], missing: int) -> int:
        if missing == 1:
            return len(untried)
        total = 0
        while untried:
            cell = untried.pop()
            around = (cell + 1, cell + stride, cell - 1, cell - stride)
            new = [other for other in around if other > 0 and other not in reached]
            if missing == 2:  # the most common case, and the last cell is any that is left
                total += len(untried) + len(new)
                continue
            reached.update(new)
            total += grow(untried + new, missing - 1)
            reached.difference_update(new)
        return total

    return grow([0], n)


def _mirrored(n: int, mirror: Motion, axis_before_origin: list[Cell]) -> int:
    """Each shape is slid along the axis until its first cell on the axis is the origin."""
    return _Orbits(mirror, axis_before_origin).count((0, 0), n)


def _turned(n: int, turn: Motion) -> int:
    """A shape that surrounds the centre meets row 0. It is grown from its first cell there."""
    row = [(x, 0) for distance in range(n // 2 + 1) for x in (distance, -distance)]
    return sum(_Orbits(turn, row[:index]).count(root, n) for index, root in enumerate(row))


class _Orbits:
    """Grows a connected *piece* with at most one cell of each orbit of a motion.

    The piece and its images form the shape. They are connected once the piece touches or shares
    a cell with an image: under a quarter turn too, since a path from a cell to the opposite one
    crosses its own image.
    """

    def __init__(self, motion: Motion, banned: Iterable[Cell]) -> None:
        self._motion = motion
        self._reached = {image for cell in banned for image in self._orbit(cell)}
        self._piece: list[Cell] = []

    def count(self, root: Cell, n: int) -> int:
        if root in self._reached:
            return 0
        self._reached.update(self._orbit(root))
        return self._grow([root], n, apart=2 * n + 2)

    def _orbit(self, cell: Cell) -> list[Cell]:
        orbit = [cell]
        while (cell := self._motion(*cell)) != orbit[0]:
            orbit.append(cell)
        return orbit

    def _grow(self, untried: list[Cell], missing: int, apart: int) -> int:
        """`apart` is the number of steps from the piece to its nearest image.

        A branch is cut if the missing cells cannot close that distance. An orbit brings the
        piece a step nearer to the image and the image a step nearer to the piece, and no more,
        so the distance falls by two at most. Only one orbit, the centre, may be a single cell.
        """
        total = 0
        while untried:
            cell = untried.pop()
            orbit = self._orbit(cell)
            left = missing - len(orbit)
            self._piece.append(cell)
            distance = apart if apart <= 1 else min(apart, self._distance(orbit))
            if left == 0:
                total += distance <= 1
            elif left > 0 and distance // 2 <= left // len(orbit) + (left % len(orbit) > 0):
                total += self._branch(cell, untried, left, distance)
            self._piece.pop()
        return total

    def _distance(self, orbit: list[Cell]) -> int:
        """From the piece to the images of its newest cell."""
        return min(
            (abs(x - a) + abs(y - b) for x, y in orbit[1:] for a, b in self._piece), default=0
        )

    def _branch(self, cell: Cell, untried: list[Cell], missing: int, apart: int) -> int:
        x, y = cell
        untried, marked = untried.copy(), []
        for other in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if other not in self._reached:
                untried.append(other)
                orbit = self._orbit(other)
                self._reached.update(orbit)
                marked += orbit
        total = self._grow(untried, missing, apart)
        self._reached.difference_update(marked)
        return total
