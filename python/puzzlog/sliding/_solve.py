"""Choosing an engine, and checking what it returns."""

from collections.abc import Callable

from puzzlog.errors import InputError, PuzzlogError
from puzzlog.sliding import _prolog
from puzzlog.sliding._board import Board
from puzzlog.sliding._parse import as_board
from puzzlog.sliding._solution import Solution, leads_to, require_solvable

ENGINES = ("auto", *_prolog.PREDICATES)


def solve(
    board: Board, goal: Board | None = None, engine: str = "auto", *, timeout: float | None = None
) -> Solution:
    """Moves from `board` to `goal`, which by default has the tiles in order and the gap last.

    Raises `Unsolvable` if there are none, and a `LimitReached` if the engine gave up.
    """
    return solve_checked(board, goal, engine, timeout, check=lambda: None)


def solve_checked(
    board: Board, goal: Board | None, engine: str, timeout: float | None, check: Callable[[], None]
) -> Solution:
    """`solve`, which stops as soon as `check` raises."""
    if engine not in ENGINES:
        raise InputError(f"There is no engine {engine!r}. Choose from {', '.join(ENGINES)}.")
    board = as_board(board)
    goal = Board.solved(board.rows, board.cols) if goal is None else as_board(goal)
    require_solvable(board, goal)
    solution = _prolog.search(
        board, goal, "idastar" if engine == "auto" else engine, timeout, check
    )
    if not leads_to(board, solution.tiles, goal):
        raise PuzzlogError(
            f"The {solution.engine} engine gave moves that do not solve the board. "
            "This is a fault in puzzlog."
        )
    return solution
