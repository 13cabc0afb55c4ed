"""The class that the exercise asks for, with its Dutch names."""

from collections.abc import Iterable, Sequence

from puzzlog._text import quoted
from puzzlog.errors import InputError
from puzzlog.maze._grid import (
    STEPS,
    Position,
    checked_colours,
    checked_number,
    checked_position,
    split_rows,
)
from puzzlog.maze._maze import Maze


class Doolhof:
    """A maze from its number of rows, all its colours in reading order, and its pattern."""

    def __init__(self, rijen: int, rooster: str, patroon: str) -> None:
        height = checked_number(rijen, "The number of rows")
        self.maze = Maze(split_rows(height, checked_colours(rooster, "The grid")), patroon)

    def kleur(self, r: int, k: int) -> str:
        """The colour in row `r` and column `k`."""
        row, column = self._checked((r, k))
        return self.maze.rows[row][column]

    def route(self, positie: Sequence[int], richtingen: str) -> list[Position]:
        """The route that starts at a position and takes these steps, each N, E, S or W."""
        if not isinstance(richtingen, str):
            raise InputError(f"The directions must be a string, not {quoted(str(richtingen))}.")
        route = [self._checked(positie)]
        for number, direction in enumerate("".join(richtingen.upper().split()), 1):
            if direction not in STEPS:
                raise InputError(f"Step {number} is {quoted(direction)}, not N, E, S or W.")
            (row, column), (down, right) = route[-1], STEPS[direction]
            try:
                route.append(self._checked((row + down, column + right)))
            except InputError as error:
                raise InputError(f"Step {number} goes {direction}, but {error}") from None
        return route

    def weergave(self, route: Iterable[Sequence[int]] | None) -> str:
        """The grid with the colours on the route, and a dot for every other circle."""
        return self.maze.text(() if route is None else route)

    def uitweg(self) -> list[Position] | None:
        """The way out that `Maze.solve` finds, or `None` if there is none."""
        route = self.maze.solve().route
        return None if route is None else list(route)

    def _checked(self, position: Sequence[int]) -> Position:
        return checked_position(position, self.maze.height, self.maze.width)

    def __repr__(self) -> str:
        return f"Doolhof({self.maze.height}, {''.join(self.maze.rows)!r}, {self.maze.pattern!r})"

    def _repr_svg_(self) -> str | None:
        return self.maze._repr_svg_()
