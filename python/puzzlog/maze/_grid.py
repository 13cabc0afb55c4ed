"""The vocabulary of a maze, and what makes a grid, a pattern or a route valid."""

import operator
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from puzzlog._text import quoted
from puzzlog.errors import InputError

Position = tuple[int, int]
"""A row and a column, counted from 0 at the top left."""

Route = tuple[Position, ...]

USUAL_COLOURS = "ROYGBP"  # those of the statement

MOST_CELLS = 25_000_000
MOST_STATES = 500_000_000  # cells times pattern length; the search may keep four bytes for each

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_DIRECTIONS = {step: direction for direction, step in STEPS.items()}


def checked_colours(colours: str | Iterable[str], what: str) -> str:
    """Letters, as a string or one by one, as a string of capitals. `what` starts a message."""
    if not isinstance(colours, str):
        letters = list(colours) if isinstance(colours, Iterable) else [colours]
        if not all(isinstance(letter, str) and len(letter) == 1 for letter in letters):
            raise InputError(f"{what} must be letters, not {quoted(str(colours))}.")
        colours = "".join(letters)
    colours = "".join(colours.split())
    if not colours:
        raise InputError(f"{what} is empty.")
    if not (colours.isascii() and colours.encode().isalpha()):
        place, wrong = next((m.end(), m[0]) for m in re.finditer("[^A-Za-z]", colours))
        raise InputError(
            f"{what} has {quoted(wrong)} as colour {place}, but a colour is a letter from A to Z."
        )
    return colours.upper()


def checked_rows(rows: Iterable[str | Iterable[str]], pattern: str) -> tuple[str, ...]:
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InputError("The rows must be a list of strings. To read a text, use Maze.parse.")
    grid = tuple(checked_colours(row, f"Row {index}") for index, row in enumerate(rows))
    for index, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise InputError(f"Row {index} has {len(row)} colours, but row 0 has {len(grid[0])}.")
    check_size(len(grid), len(grid[0]) if grid else 0, pattern)
    return grid


def split_rows(height: int, colours: str) -> list[str]:
    """The rows of a grid that is given as one string."""
    if height < 1 or len(colours) % height:
        raise InputError(f"{len(colours)} colours do not make {height} rows of equal length.")
    width = len(colours) // height
    return [colours[start : start + width] for start in range(0, len(colours), width)]


def check_size(height: int, width: int, pattern: str) -> None:
    if height < 2 or width < 2:
        raise InputError(
            f"A maze needs at least 2 rows and 2 columns, but this one is {height}x{width}."
        )
    if height * width > MOST_CELLS:
        raise InputError(f"A maze has {MOST_CELLS:,} cells at most, but this is {height}x{width}.")
    if height * width * len(pattern) > MOST_STATES:
        raise InputError(
            f"The cells times the length of the pattern may be {MOST_STATES:,} at most, but this "
            f"maze is {height}x{width} with a pattern of {len(pattern):,}."
        )


def checked_number(value: int, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {value!r}.")
    return operator.index(value)


def checked_position(position: Sequence[int], height: int, width: int) -> Position:
    try:
        row, column = map(operator.index, position)
    except (TypeError, ValueError):
        raise InputError(f"A position is a row and a column, not {position!r}.") from None
    if not (0 <= row < height and 0 <= column < width):
        raise InputError(
            f"({row}, {column}) is outside the maze, which has rows 0 to {height - 1} and "
            f"columns 0 to {width - 1}."
        )
    return row, column


def checked_route(route: Iterable[Sequence[int]] | None, height: int, width: int) -> Route:
    """Positions in the grid, each next to the one before. `None` is the empty route."""
    if route is None:
        return ()
    if not isinstance(route, Iterable):
        raise InputError(f"A route is a list of positions, not {quoted(str(route))}.")
    positions = tuple(checked_position(position, height, width) for position in route)
    for here, there in pairwise(positions):
        if _step(here, there) not in _DIRECTIONS:
            raise InputError(f"The route goes from {here} to {there}, which is not next to it.")
    return positions


def directions(route: Route) -> str:
    return "".join(_DIRECTIONS[_step(here, there)] for here, there in pairwise(route))


def _step(here: Position, there: Position) -> tuple[int, int]:
    return there[0] - here[0], there[1] - here[1]
