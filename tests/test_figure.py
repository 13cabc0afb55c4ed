import pytest

from puzzlog.figure import figure
from support import puzzlog


def test_size_one():
    assert figure(1) == "  ***\n  * *\n*** ***\n*     *\n*** ***\n  * *\n  ***"


@pytest.mark.parametrize("size", [2, 3, 10, 99])
def test_it_is_the_outline_of_a_diamond_of_squares(size):
    """Drawn another way: a point is a star if it touches both the diamond and the outside."""

    def inside(y, x):
        return abs(y // 2 - size) + abs(x // 2 - size) <= size

    points = range(4 * size + 3)
    touches = [
        [{inside(y - a, x - b) for a in (0, 1) for b in (0, 1)} for x in points] for y in points
    ]
    lines = ["".join("*" if len(t) == 2 else " " for t in row).rstrip() for row in touches]
    assert figure(size).split("\n") == lines


def test_as_a_contest_program():
    done = puzzlog("figure", stdin="\ufeff 2\r\n\r\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, figure(2) + "\n", "")


@pytest.mark.parametrize("text", ["0", "100", "two", "1 2", ""])
def test_bad_sizes(text):
    done = puzzlog("figure", stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert "number" in done.stderr
