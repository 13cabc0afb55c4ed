import math
import random
import shutil

import pytest

from puzzlog.errors import InputError
from puzzlog.maze import Maze, _compiled, _search
from support import ROOT, python, reference_data


@pytest.fixture(params=["plain", "compiled"])
def _each_search(request, monkeypatch):
    monkeypatch.setattr(_search, "_MOST_PLAIN_STATES", math.inf if request.param == "plain" else 0)
    monkeypatch.setattr(_compiled, "_WORK_PER_CALL", 50)


def random_maze(chance, side, longest_pattern):
    height, width = chance.randint(2, side), chance.randint(2, side)
    colours = "RGB"[: chance.randint(1, 3)]
    rows = [chance.choices(colours, k=width) for _ in range(height)]
    return Maze(rows, chance.choices(colours, k=chance.randint(1, longest_pattern)))


def all_shortest_routes(maze):
    """The statement's hint: every route of each length, until nothing new can be reached."""
    colour = {(r, c): letter for r, row in enumerate(maze.rows) for c, letter in enumerate(row)}
    routes = [((r, c),) for r, c in colour if r == maze.height - 1]
    seen = set()
    while True:
        place = (len(routes[0]) - 1) % len(maze.pattern)
        routes = [route for route in routes if colour.get(route[-1]) == maze.pattern[place]]
        ends = {(route[-1], place) for route in routes}
        if (out := [route for route in routes if route[-1][0] == 0]) or ends <= seen:
            return out
        routes = [
            (*route, (route[-1][0] + down, route[-1][1] + right))
            for route in routes
            if (route[-1], place) not in seen
            for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        ]
        seen |= ends


@pytest.mark.usefixtures("_each_search")
def test_against_listing_every_route():
    chance, counts = random.Random(1), set()
    for _ in range(1000):
        maze = random_maze(chance, side=6, longest_pattern=10)
        routes, solution = all_shortest_routes(maze), maze.solve()
        assert (solution.route, solution.shortest_routes) == (
            min(routes, default=None),
            len(routes),
        )
        assert bool(solution) == bool(routes)
        counts.add(len(routes))
    assert counts >= set(range(10))


def test_the_compiled_search_agrees_on_larger_mazes(monkeypatch):
    chance = random.Random(2)
    mazes = [random_maze(chance, side=70, longest_pattern=20) for _ in range(60)]
    monkeypatch.setattr(_search, "_MOST_PLAIN_STATES", math.inf)
    plain = [maze.solve() for maze in mazes]
    monkeypatch.setattr(_search, "_MOST_PLAIN_STATES", 0)
    assert [maze.solve() for maze in mazes] == plain
    assert max(solution.shortest_routes for solution in plain) > 2**32


@pytest.mark.usefixtures("_each_search")
def test_counts_far_past_64_bits():
    side = 200
    stripes = ["".join("RGB"[(c + side - 1 - r) % 3] for c in range(side)) for r in range(side)]
    rows = ["K" * (side - 1) + "RGB"[(2 * side - 1) % 3], *stripes, "R" + "K" * (side - 1)]
    rows[:-1] = [row.translate(str.maketrans("RGB", "GBR")) for row in rows[:-1]]
    assert Maze(rows, "RGB").solve().shortest_routes == math.comb(2 * side - 2, side - 1)


def test_a_million_cells():
    solution = Maze(["R" * 1000] * 1000, "RRRRR").solve()
    assert (solution.directions, solution.shortest_routes) == ("N" * 999, 1000)
    assert solution.route[0] == (999, 0)


@pytest.mark.parametrize(
    ("name", "length", "count"), [("maze-20x20.txt", 33, 4), ("maze-no-way-out.txt", 0, 0)]
)
def test_public_mazes(name, length, count):
    solution = Maze.parse(reference_data(name).read_text()).solve()
    assert (len(solution.route or ()), solution.shortest_routes) == (length, count)


@pytest.mark.parametrize(
    ("rows", "pattern", "message"),
    [
        ("OG\nGO", "OG", "use Maze.parse"),
        (["OG", "G"], "OG", "Row 1 has 1 colours, but row 0 has 2"),
        (["OG"], "OG", "this one is 1x2"),
        ([[1, 2], [2, 1]], "OG", "Row 0 must be letters"),
        (["O" * 5001] * 5000, "O", "25,000,000 cells at most"),
        (["O" * 1000] * 1000, "O" * 501, "times the length of the pattern"),
    ],
    ids=range(6),
)
def test_bad_mazes(rows, pattern, message):
    with pytest.raises(InputError, match=message):
        Maze(rows, pattern)


def test_it_compiles_with_nowhere_to_keep_the_code(tmp_path):
    """A file in the place of each folder stops even the superuser from writing there."""
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "python" / "puzzlog", tmp_path / "puzzlog", ignore=skip)
    blocked = tmp_path / "puzzlog" / "maze" / "__pycache__"
    blocked.touch()
    code = "from puzzlog.maze import *; print(Maze(['R' * 999] * 999, 'R').solve().shortest_routes)"
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], blocked)
    assert python("-c", code, cwd=tmp_path, env=folders).stdout == "999\n"
