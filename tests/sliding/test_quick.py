import itertools
import random

import pytest

from puzzlog.sliding import Board, Timeout, solve
from puzzlog.sliding._solution import leads_to
from sliding.boards import distances, shuffled


@pytest.mark.parametrize("shape", list(itertools.product((2, 3, 4, 5, 7), repeat=2)))
def test_any_board_reaches_any_goal(shape):
    rng = random.Random(str(shape))
    for _ in range(25):
        goal = shuffled(Board.solved(*shape), rng)
        board = shuffled(goal, rng)
        solution = solve(board, goal, "quick")
        assert solution.boards[-1] == goal
        assert solution.optimal == (board == goal)


def test_every_board_of_two_by_three():
    goal = Board.parse("0 1 2/3 4 5")
    for board, distance in distances(goal).items():
        assert solve(board, goal, "quick").length >= distance


@pytest.mark.parametrize("shape", [(50, 50), (2, 50), (50, 3)])
def test_the_largest_boards(shape):
    goal = Board.solved(*shape)
    board = shuffled(goal, random.Random(1))
    solution = solve(board)
    assert (solution.engine, solution.optimal) == ("quick", False)
    assert leads_to(board, solution.tiles, goal)


def test_a_solved_board_takes_no_moves():
    board = Board.parse("0 1 2 3/4 5 6 7/8 9 10 11")
    assert solve(board, board, "quick").tiles == ()


def test_timeout():
    with pytest.raises(Timeout):
        solve(shuffled(Board.solved(30, 30), random.Random(1)), engine="quick", timeout=1e-6)
