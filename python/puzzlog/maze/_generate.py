"""Makes mazes that have exactly one shortest way out.

A tree of routes is grown from the bottom row, mostly depth first, as for a maze with walls. Its
deepest branch under the top row is given the only exit, and the other branches are the dead ends.
The cells left over get any colour that spoils nothing. Of several such mazes the best is kept.
"""

import random
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from puzzlog.errors import InputError, LimitReached
from puzzlog.maze._grid import USUAL_COLOURS, Position, check_size, checked_colours, checked_number
from puzzlog.maze._maze import Maze
from puzzlog.maze._reach import Arrival, Reach, State

LARGEST_SIDE = 200
LONGEST_PATTERN = 24  # which leaves two letters to block routes with

_FEWEST_BLOCKING_COLOURS = 2
_COLUMNS_PER_START = 5
_FORK_CHANCE = 0.15  # that growth goes on from an older state, and not from the newest
_HASTE_PER_FAILURE = 0.2
_DEEP_DEAD_END = 4  # steps; a longer one is no more misleading
_COMPARED_CELLS, _MOST_COMPARED = 8_000, 40
_TRIED_CELLS, _FEWEST_TRIED, _MOST_TRIED = 80_000, 20, 2_000

_Item = TypeVar("_Item")


class _Merit(NamedTuple):
    worth_solving: bool
    score: int


def generate(
    height: int, width: int, pattern: Iterable[str], *, seed: int = 0, revisit: bool = False
) -> Maze:
    """A maze with exactly one shortest way out. The same arguments give the same maze.

    The way out passes a cell twice if `revisit` is true, and otherwise does not. Where the grid
    has room, it is at least one and a half times as long as the grid is high, and has at least
    two wrong turns. Raises `LimitReached` if it finds no maze with a revisit in so small a grid.
    """
    height, width = checked_number(height, "The height"), checked_number(width, "The width")
    colours = checked_colours(pattern, "The pattern")
    _check_request(height, width, colours)
    period = colours[: (colours * 2).index(colours, 1)]  # OGOG is OG
    if revisit:
        _check_revisit(period)
    chance = random.Random(str(checked_number(seed, "The seed")))
    best = _best_tree(height, width, period, chance, bool(revisit))
    if best is None:
        raise LimitReached(
            f"Found no {height}x{width} maze for the pattern {colours}"
            f"{' whose way out passes a cell twice' if revisit else ''}. "
            "Try a wider or taller grid."
        )
    return Maze(_fill(best, chance), colours)


def _check_request(height: int, width: int, pattern: str) -> None:
    if max(height, width) > LARGEST_SIDE:
        raise InputError(
            f"A generated maze has {LARGEST_SIDE} rows and columns at most, not {height}x{width}."
        )
    if len(pattern) > LONGEST_PATTERN:
        raise InputError(
            f"A generated maze has a pattern of {LONGEST_PATTERN} at most, not {len(pattern)}."
        )
    check_size(height, width, pattern)


def _check_revisit(period: str) -> None:
    """A route is back in a cell after an even number of steps, and must be at another place."""
    classes = [period] if len(period) % 2 else [period[::2], period[1::2]]
    if all(len(set(colours)) == len(colours) for colours in classes):
        raise InputError(
            f"With the pattern {period}, no shortest route can pass a cell twice. That takes a "
            "colour that is repeated within the pattern, as in BRYYO; and if the pattern's length "
            "is even, repeated an even number of places on, as in ROGO."
        )


def _shuffled(items: Sequence[_Item], chance: random.Random) -> list[_Item]:
    """Python promises the same sequence in every version for `random()` alone."""
    return sorted(items, key=lambda _: chance.random())


def _best_tree(
    height: int, width: int, pattern: str, chance: random.Random, revisit: bool
) -> Reach | None:
    """Compare a few trees, and go on for longer if none of them is worth solving."""
    compared = min(_COMPARED_CELLS // (height * width), _MOST_COMPARED)
    tried = min(max(_TRIED_CELLS // (height * width), _FEWEST_TRIED), _MOST_TRIED)
    best, best_merit, haste = None, _Merit(False, 0), 0.0
    for attempt in range(1, tried + 1):
        reach = Reach(height, width, pattern)
        _grow(reach, chance, revisit, haste)
        ends = [state for state in reach.claimed if state[0][0] == 1]
        # In a narrow grid, a tree that wanders shuts itself in before it gets to the top.
        haste = haste / 2 if ends else min(haste + _HASTE_PER_FAILURE, 1)
        route = _open_exit(reach, ends, revisit)
        if route and (merit := _merit(reach, route)) > best_merit:
            best, best_merit = reach, merit
        if best_merit.worth_solving and attempt >= compared:
            break
    return best


def _grow(reach: Reach, chance: random.Random, revisit: bool, haste: float) -> None:
    """Fill the grid under the top row with routes. `haste` is the chance to head for the top."""
    bottom = _shuffled([(reach.height - 1, column) for column in range(reach.width)], chance)
    for cell in bottom[: 1 + reach.width // _COLUMNS_PER_START]:
        reach.paint(cell, reach.pattern[0], Arrival(0, (cell, 0), None))
    growing = list(reach.claimed)
    while growing:
        forks = chance.random() < _FORK_CHANCE * (1 - haste)
        at = int(chance.random() * len(growing)) if forks else -1
        cells = reach.neighbours(growing[at][0])
        first = int(chance.random() < haste)
        cells[first:] = _shuffled(cells[first:], chance)
        turns_back = revisit and chance.random() >= haste
        if child := _step(reach, growing[at], cells, turns_back):
            growing.append(child)
        else:
            del growing[at]


def _step(reach: Reach, state: State, cells: list[Position], revisit: bool) -> State | None:
    """Claim a next state: in a painted cell if revisits are wanted, or in one of the bare cells."""
    for painted in reach.children(state) if revisit else ():
        if reach.claim(painted):
            return painted
    for cell in cells:
        if cell[0] > 0 and cell not in reach.colours and (child := reach.extend(state, cell)):
            return child
    return None


def _open_exit(reach: Reach, ends: list[State], revisit: bool) -> list[State] | None:
    """Lead the longest route of the right sort into the top row, and return it."""
    for end in sorted(ends, key=lambda state: -reach.claimed[state].steps):
        route = reach.route(end)
        passes_twice = len({cell for cell, _ in route}) < len(route)
        if passes_twice == revisit and (last := reach.extend(end, (0, end[0][1]))):
            return [*route, last]
    return None


def _merit(reach: Reach, route: list[State]) -> _Merit:
    """A wrong turn is a step off the route, into a cell that the route does not pass."""
    cells = {cell for cell, _ in route}
    turns = [child for state in route for child in reach.children(state) if child[0] not in cells]
    misleading = sum(_depth(reach, turn, _DEEP_DEAD_END) for turn in turns)
    worth_solving = 2 * len(route) >= 3 * reach.height and len(turns) >= 2
    return _Merit(worth_solving, len(route) * (1 + misleading))


def _depth(reach: Reach, state: State, most: int) -> int:
    children = reach.children(state) if most > 1 else []
    return 1 + max((_depth(reach, child, most - 1) for child in children), default=0)


def _fill(reach: Reach, chance: random.Random) -> list[str]:
    """The rows, with every bare cell painted. A colour outside the pattern is always allowed."""
    blocking = [colour for colour in USUAL_COLOURS if colour not in reach.pattern]
    spare = (c for c in "WKCM" + ascii_uppercase if c not in reach.pattern and c not in blocking)
    while len(blocking) < _FEWEST_BLOCKING_COLOURS:
        blocking.append(next(spare))
    palette = sorted({*reach.pattern, *blocking})
    cells = [(row, column) for row in range(reach.height) for column in range(reach.width)]
    for cell in _shuffled([cell for cell in cells if cell not in reach.colours], chance):
        for colour in _shuffled(palette, chance):
            if reach.paint(cell, colour):
                break
    return [
        "".join(reach.colours[row, column] for column in range(reach.width))
        for row in range(reach.height)
    ]
