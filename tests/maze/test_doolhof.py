"""The statement's own examples."""

import pytest

from puzzlog.errors import InputError
from puzzlog.maze import Doolhof

SMALL = Doolhof(5, "BOROYORBGRBOGOYYGBYGRORBR", "OG")
LARGE = Doolhof(
    10,
    "OBYRPORROBRYPPPPGYPRRGOOPOYYYGBOPPGOPBRYYOBRPGRGGPGYBORBRRBGPOPRGPOBRYYORYBRBROY"
    "RRRRBOBRBPYOROGRGYOGOYOYBGORROBBBYPGYGOYROBOYBGGGBROYRBBBYRGBPGYGGRPYOOROYBOGBRP",
    "BRYYO",
)


def test_the_first_example():
    assert [SMALL.kleur(*cell) for cell in [(4, 1), (3, 1), (2, 1), (2, 2)]] == list("OGOG")
    route = SMALL.route([4, 1], "NNEE")
    assert route == [(4, 1), (3, 1), (2, 1), (2, 2), (2, 3)]
    assert SMALL.weergave(route) == ". . . . .\n. . . . .\n. O G O .\n. G . . .\n. O . . ."
    assert SMALL.uitweg() == [*route, (1, 3), (0, 3)]
    assert SMALL.weergave([list(cell) for cell in SMALL.uitweg()]).startswith(". . . O .\n. . . G")


def test_the_second_example_passes_four_cells_twice():
    route = LARGE.uitweg()
    assert route == LARGE.route([9, 10], "NWSWNNWNWNESSWSWWNNNNEEENWSWNNEEEEEENN")
    assert (len(route), len(set(route))) == (39, 35)
    assert LARGE.weergave(route).splitlines() == [
        ". . . . . . . . . . . Y . . . .",
        ". . . . . . . . . . . Y . . . .",
        ". . . . . B R Y Y O B R . . . .",
        ". . . . . O R B . . . . . . . .",
        ". . . . R Y Y O . . . . . . . .",
        ". . . . B . B R . . . . . . . .",
        ". . . . O . O Y . . . . . . . .",
        ". . . . Y . O Y R . . . . . . .",
        ". . . . Y R B . B Y R . . . . .",
        ". . . . . . . . O Y B . . . . .",
    ]


def test_no_way_out_though_routes_can_go_round_for_ever():
    doolhof = Doolhof(3, "BBOGGO", "OG")
    assert doolhof.uitweg() is None
    assert doolhof.weergave(doolhof.uitweg()) == ". .\n. .\n. ."


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Doolhof(4, "OGOGOG", "OG"), "6 colours do not make 4 rows"),
        (lambda: Doolhof(0, "OGOG", "OG"), "do not make 0 rows"),
        (lambda: Doolhof("2", "OGOG", "OG"), "number of rows must be a whole number"),
        (lambda: Doolhof(2, "OG0G", "OG"), "'0' as colour 3"),
        (lambda: Doolhof(2, "OGOG", ""), "pattern is empty"),
        (lambda: Doolhof(2, None, "O"), "grid must be letters"),
        (lambda: SMALL.kleur(-1, 0), r"\(-1, 0\) is outside"),
        (lambda: SMALL.route([4, 1], "NX"), "Step 2 is 'X'"),
        (lambda: SMALL.route([4, 1], "WW"), r"Step 2 goes W, but \(4, -1\) is outside"),
        (lambda: SMALL.route(4, "N"), "A position is a row and a column"),
        (lambda: SMALL.weergave([(4, 1), (2, 1)]), "not next to it"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()
