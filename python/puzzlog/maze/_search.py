"""Breadth-first search over *states*: a cell, and a place in the pattern.

A route may pass a cell twice, but a shortest route never passes a state twice. So each state is
visited once, and the time is linear in the cells times the length of the pattern.

The grid is one string, with a wall around it, and a cell is an index into that. The states that
are first reached after the same number of steps form a *layer*, and share their place in the
pattern. Starts are taken from left to right and neighbours in ascending order, so a layer is in the
order of its states' first routes, and the first route of all is found without comparing any.
"""

from collections.abc import Sequence

from puzzlog.maze._grid import Route

_MOST_PLAIN_STATES = 400_000  # more take longer than loading the compiled search


def search(rows: Sequence[str], pattern: str) -> tuple[Route | None, int]:
    """The shortest route that sorts first, and the number of shortest routes."""
    stride = len(rows[0]) + 1
    wall = " " * stride
    grid = f"{wall}{' '.join(rows)} {wall}"
    if len(grid) * len(pattern) <= _MOST_PLAIN_STATES:
        cells, count = _plain_search(grid, stride, pattern)
    else:
        from puzzlog.maze._compiled import compiled_search

        cells, count = compiled_search(grid, stride, pattern)
    return tuple(divmod(cell - stride, stride) for cell in cells) or None, count


def _plain_search(grid: str, stride: int, pattern: str) -> tuple[list[int], int]:
    bottom = range(len(grid) - 2 * stride, len(grid) - stride)
    layer = {cell: 1 for cell in bottom if grid[cell] == pattern[0]}  # the routes to each cell
    parents: dict[tuple[int, int], int] = {(cell, 0): 0 for cell in layer}
    place = 0
    while layer and min(layer) >= 2 * stride:
        place = (place + 1) % len(pattern)
        colour, before, layer = pattern[place], layer, {}
        for cell, routes in before.items():
            for other in (cell - stride, cell - 1, cell + 1, cell + stride):
                if other in layer:
                    layer[other] += routes
                elif grid[other] == colour and (other, place) not in parents:
                    layer[other], parents[other, place] = routes, cell
    exits = [cell for cell in layer if cell < 2 * stride]
    route = exits[:1]
    while route and (parent := parents[route[-1], place]):
        route.append(parent)
        place = (place - 1) % len(pattern)
    return route[::-1], sum(layer[cell] for cell in exits)
