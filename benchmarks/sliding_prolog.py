"""Prolog's IDA*, called from Python, against PyPI's slidingpuzzle on the hardest 3x3 boards."""

from functools import partial

import slidingpuzzle
from timing import median_seconds, print_ratios

from puzzlog.sliding import Board, solve

HARDEST = ("8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1")


def main() -> None:
    for text in HARDEST:
        board = Board.parse(text)
        theirs = slidingpuzzle.from_rows(*board.grid)
        work = {
            "puzzlog idastar": partial(solve, board, engine="idastar"),
            "slidingpuzzle A*": partial(slidingpuzzle.search, theirs),
        }
        print(text)
        print_ratios(median_seconds(work, rounds=9), baseline="puzzlog idastar")


if __name__ == "__main__":
    main()
