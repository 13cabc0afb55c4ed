"""A sliding-puzzle board, as a grid and as the Prolog list `[PosEmpty, Pos1, ...]`."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from puzzlog.errors import InputError

Position = tuple[int, int]
"""A row and a column, counted from 1."""

Grid = tuple[tuple[int, ...], ...]

GAP = 0
MAX_SIDE = 50


@dataclass(frozen=True, slots=True)
class Board:
    """A rectangle of the tiles 1, 2, ... and one gap, which is 0."""

    grid: Grid

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", _checked_grid(self.grid))

    @classmethod
    def from_grid(cls, rows: Iterable[Iterable[int | None]]) -> Self:
        """The board with these rows. The gap is 0 or `None`."""
        return cls(_checked_grid(rows))

    @classmethod
    def from_positions(cls, positions: Iterable[Sequence[int]]) -> Self:
        """The board with the gap on the first position, tile 1 on the second, and so on."""
        return cls(_grid_of(_checked_positions(positions)))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a board as people type it: `8 6 7/2 5 4/3 0 1`, lines, or a Prolog list."""
        from puzzlog.sliding._parse import parse_board

        return cls(parse_board(text).grid)

    @classmethod
    def solved(cls, rows: int, cols: int) -> Self:
        """The default goal: the tiles in reading order, and the gap last."""
        _check_size(rows, cols)
        cells = [*range(1, rows * cols), GAP]
        return cls.from_grid(cells[start : start + cols] for start in range(0, len(cells), cols))

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cells(self) -> tuple[int, ...]:
        """The tiles in reading order."""
        return tuple(chain.from_iterable(self.grid))

    @property
    def positions(self) -> tuple[Position, ...]:
        """Where the gap stands, then tile 1, tile 2, and so on."""
        places = [(0, 0)] * (self.rows * self.cols)
        for r, row in enumerate(self.grid, 1):
            for c, tile in enumerate(row, 1):
                places[tile] = r, c
        return tuple(places)

    def slide(self, tile: int) -> Self:
        """The board after `tile` slides into the gap."""
        places = {
            wanted: (r, row.index(wanted))
            for r, row in enumerate(self.grid)
            for wanted in (GAP, tile)
            if wanted in row
        }
        (gap_row, gap_col), (row, col) = places[GAP], places.get(tile, places[GAP])
        if abs(gap_row - row) + abs(gap_col - col) != 1:
            raise InputError(f"Tile {tile} cannot slide: it is not next to the gap.")
        # Untouched rows are shared and nothing is checked again, as a solution has many boards.
        grid = list(self.grid)
        for r, c, content in ((gap_row, gap_col, grid[row][col]), (row, col, GAP)):
            grid[r] = (*grid[r][:c], content, *grid[r][c + 1 :])
        board = object.__new__(type(self))
        object.__setattr__(board, "grid", tuple(grid))
        return board

    def _repr_svg_(self) -> str:
        from puzzlog.sliding._svg import picture

        return picture(self)

    def __str__(self) -> str:
        width = len(str(self.rows * self.cols - 1))
        return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in self.grid)


def _check_size(rows: int, cols: int) -> None:
    if not (2 <= rows <= MAX_SIDE and 2 <= cols <= MAX_SIDE):
        raise InputError(
            f"A board has 2 to {MAX_SIDE} rows and 2 to {MAX_SIDE} columns, "
            f"but this one is {rows}x{cols}."
        )


def _checked_grid(rows: Iterable[Iterable[Any]]) -> Grid:
    try:
        grid = tuple(
            tuple(_tile(cell, r, c) for c, cell in enumerate(row, 1))
            for r, row in enumerate(rows, 1)
        )
    except TypeError:
        raise InputError("A grid is a list of rows, such as [[1, 2], [3, 0]].") from None
    widths = [len(row) for row in grid]
    width = max(widths[:MAX_SIDE], key=widths.count, default=0)
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            advice = "" if any(GAP in row for row in grid) else " Write the gap as 0."
            raise InputError(
                f"Row {number} has {len(row)} cells, but row {widths.index(width) + 1} "
                f"has {width}. All rows must be equally long.{advice}"
            )
    _check_size(len(grid), width)
    _check_tiles(grid)
    return grid


def _tile(cell: Any, row: int, col: int) -> int:
    try:
        return GAP if cell is None else operator.index(cell)
    except TypeError:
        raise InputError(
            f"Row {row}, column {col} holds {cell!r}, which is no whole number. "
            "For a board in text, use Board.parse."
        ) from None


def _check_tiles(grid: Grid) -> None:
    size = len(grid) * len(grid[0])
    missing = min(set(range(size)).difference(*grid), default=None)
    if missing is None:
        return
    lack = f"Tile {missing} is missing." if missing else "There is no gap: write it as 0."
    seen: dict[int, str] = {}
    for r, row in enumerate(grid, 1):
        for c, tile in enumerate(row, 1):
            place = f"row {r}, column {c}"
            if not 0 <= tile < size:
                raise InputError(
                    f"Tile {tile} in {place} does not belong on a {len(grid)}x{len(row)} board, "
                    f"whose tiles are 1 to {size - 1}. {lack}"
                )
            if tile in seen:
                name = f"Tile {tile}" if tile else "The gap"
                raise InputError(f"{name} appears twice: in {seen[tile]} and in {place}. {lack}")
            seen[tile] = place


def _checked_positions(positions: Iterable[Sequence[int]]) -> list[Position]:
    try:
        checked = [(operator.index(row), operator.index(col)) for row, col in positions]
    except (TypeError, ValueError):
        raise InputError("Each position is a pair of whole numbers, such as (3, 2).") from None
    seen: dict[Position, str] = {}
    for tile, (row, col) in enumerate(checked):
        name = f"tile {tile}" if tile else "the gap"
        if row < 1 or col < 1:
            raise InputError(f"Rows and columns count from 1, but {name} stands on {row}/{col}.")
        if (row, col) in seen:
            raise InputError(f"Both {seen[row, col]} and {name} stand on {row}/{col}.")
        seen[row, col] = name
    return checked


def _grid_of(positions: list[Position]) -> Grid:
    rows = max((row for row, _ in positions), default=0)
    cols = max((col for _, col in positions), default=0)
    _check_size(rows, cols)
    tile_on = {position: tile for tile, position in enumerate(positions)}
    cells = [[(r, c) for c in range(1, cols + 1)] for r in range(1, rows + 1)]
    if empty := [f"{r}/{c}" for row in cells for r, c in row if (r, c) not in tile_on]:
        raise InputError(
            f"This list has {len(positions)} positions, but a {rows}x{cols} board needs "
            f"{rows * cols}: nothing stands on {', '.join(empty[:5])}"
            f"{' and others' if len(empty) > 5 else ''}."
        )
    return tuple(tuple(tile_on[cell] for cell in row) for row in cells)
