"""A maze as lines of text."""

from collections.abc import Sequence
from functools import cache

from puzzlog.maze._grid import Route
from puzzlog.maze._palette import Rgb, fill, ink

COLOURED_CELL_WIDTH = 3

_RESET = "\x1b[0m"
_CUBE_START = 16  # of the 256 colours that nearly every terminal has, 216 form a cube
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def plain(rows: Sequence[str], route: Route | None) -> str:
    """The statement's form: a space between cells, and a dot for each one off the route."""
    if route is None:
        return "\n".join(map(" ".join, rows))
    shown = [["."] * len(row) for row in rows]
    for row, column in route:
        shown[row][column] = rows[row][column]
    return "\n".join(map(" ".join, shown))


def coloured(rows: Sequence[str], route: Route | None) -> str:
    """A block of colour for each cell; off the route, only a coloured letter."""
    passed = set(route or ())
    return "\n".join(
        "".join(
            _cell(letter, route is None or (row, column) in passed)
            for column, letter in enumerate(letters)
        )
        for row, letters in enumerate(rows)
    )


@cache
def _cell(letter: str, filled: bool) -> str:
    colour = _nearest(fill(letter))
    if filled:
        return f"\x1b[1;38;5;{_nearest(ink(letter))};48;5;{colour}m {letter} {_RESET}"
    return f"\x1b[38;5;{colour}m {letter.lower()} {_RESET}"


def _nearest(colour: Rgb) -> int:
    number = 0
    for value in colour:
        distances = [abs(level - value) for level in _CUBE_LEVELS]
        number = number * len(_CUBE_LEVELS) + distances.index(min(distances))
    return _CUBE_START + number
