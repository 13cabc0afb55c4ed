import random

import pytest

from puzzlog.errors import InputError, LimitReached
from puzzlog.maze import generate


def wrong_turns(maze, route):
    """Steps that the pattern allows, from the route to a cell that it does not pass."""
    return [
        (r, c)
        for place, (row, column) in enumerate(route[:-1], 1)
        for r, c in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        if 0 <= r < maze.height and 0 <= c < maze.width and (r, c) not in route
        if maze.rows[r][c] == maze.pattern[place % len(maze.pattern)]
    ]


@pytest.mark.parametrize(
    ("pattern", "revisit"),
    [(pattern, False) for pattern in ["O", "OG", "OGOG", "BRYYO", "RRRRRB", "ROYGBP"]]
    + [(pattern, True) for pattern in ["BRYYO", "ROGO", "RRB", "RRRRRB"]],
)
def test_one_way_out_that_is_worth_solving(pattern, revisit):
    for seed, (height, width) in enumerate([(6, 6), (10, 16), (30, 5)]):
        maze = generate(height, width, pattern, seed=seed, revisit=revisit)
        solution = maze.solve()
        assert (maze.height, maze.width, maze.pattern) == (height, width, pattern)
        assert solution.shortest_routes == 1
        assert len(solution.route) >= 1.5 * height
        assert len(wrong_turns(maze, solution.route)) >= 2
        assert (len(set(solution.route)) < len(solution.route)) == revisit


def test_any_pattern_in_any_grid_has_one_way_out():
    chance = random.Random(3)
    for seed in range(6):
        pattern = chance.choices("RGB", k=chance.randint(1, 8))
        maze = generate(chance.randint(2, 9), chance.randint(2, 9), pattern, seed=seed)
        assert maze.solve().shortest_routes == 1


def test_the_seed_decides_the_maze():
    assert generate(5, 5, "og", seed=7).rows == ("RBOBG", "OOOGO", "GOGGG", "GGBGO", "GOGGO")
    assert len({generate(5, 5, "OG", seed=seed) for seed in (-1, 0, 1, 1)}) == 3


@pytest.mark.parametrize("pattern", ["O", "OGOG", "RGB", "RRGG"])
def test_patterns_that_rule_out_a_revisit(pattern):
    with pytest.raises(InputError, match="no shortest route can pass a cell twice"):
        generate(9, 9, pattern, revisit=True)


def test_no_room_for_a_revisit():
    with pytest.raises(LimitReached, match="wider or taller"):
        generate(2, 2, "BRYYO", revisit=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, 5, "OG"), "at least 2 rows"),
        ((5, 201, "OG"), "200 rows and columns at most"),
        ((5.0, 5, "OG"), "height must be a whole number"),
        ((5, 5, "O" * 25), "pattern of 24 at most"),
    ],
)
def test_bad_requests(arguments, message):
    with pytest.raises(InputError, match=message):
        generate(*arguments)
