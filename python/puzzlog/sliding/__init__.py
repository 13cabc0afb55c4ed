"""The sliding puzzle: boards, and the solvers that move them."""

from puzzlog.errors import LimitReached, Timeout, TooDeep, Unsolvable
from puzzlog.sliding._board import Board
from puzzlog.sliding._prolog import query, successors
from puzzlog.sliding._solution import Solution
from puzzlog.sliding._solve import solve

__all__ = [
    "Board",
    "LimitReached",
    "Solution",
    "Timeout",
    "TooDeep",
    "Unsolvable",
    "query",
    "solve",
    "successors",
]
