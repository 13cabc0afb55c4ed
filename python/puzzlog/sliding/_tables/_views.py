"""What each move and each tile mean to a set of tables, in the board and in its mirror image."""

import ctypes
from itertools import permutations
from math import factorial
from typing import Any

from puzzlog.sliding._tables._catalogue import TableSet
from puzzlog.sliding._tables._layout import (
    DIRECTIONS,
    MAX_MOVES,
    MAX_OVERTAKEN,
    MAX_PARTS,
    VIEWS,
    Move,
    Tables,
)
from puzzlog.sliding._tables._shape import CellMap, mirror, targets


def describe_views(table_set: TableSet) -> tuple[Any, Tables]:
    """Move[view][move], and the record that points to it. The caller adds the other addresses."""
    shape, gap, parts, _ = table_set
    views = [tuple(range(shape.cells)), *filter(None, [mirror(shape, gap)])]
    moves = (Move * MAX_MOVES * VIEWS)()
    tables = Tables(moves=ctypes.addressof(moves), parts=len(parts), views=len(views), gap_home=gap)
    tables.mirror[: shape.cells] = views[-1]
    for view, seen in enumerate(views):
        for move, source in targets(shape).items():
            moves[view][move] = _move(seen, move // DIRECTIONS, source)
        for number, homes in enumerate(parts):
            tiles = [seen[home] for home in homes]
            for tile in tiles:
                tables.slot[view][tile] = view * MAX_PARTS + number
            for (n, tile), (m, other) in permutations(enumerate(tiles), 2):
                tables.gain[view][tile][other] = factorial(m) if n < m else -factorial(n)
    return moves, tables


def _move(seen: CellMap, gap: int, source: int) -> Move:
    """`seen` is its own inverse, so it also takes the view's cells back to the real ones."""
    first, last = sorted((seen[gap], seen[source]))
    overtaken = (*seen[first + 1 : last], *[source] * MAX_OVERTAKEN)[:MAX_OVERTAKEN]
    sign = 1 if seen[source] == first else -1
    return Move(1 << first | 1 << last, seen[source], source, sign, overtaken)
