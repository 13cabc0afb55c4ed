import pickle
from itertools import islice
from xml.etree import ElementTree

import pytest

from puzzlog.errors import InputError
from puzzlog.polyomino import Polyomino, count, shapes, svg_sheet, text_sheet


def normal(cells):
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    return tuple(sorted((r - top, c - left) for r, c in cells))


def images(cells, kind):
    found = [cells]
    for _ in range(0 if kind == "fixed" else 3):
        found.append([(c, -r) for r, c in found[-1]])
    return found + [[(r, -c) for r, c in image] for image in found if kind == "free"]


@pytest.mark.parametrize("kind", ["fixed", "one-sided", "free"])
def test_against_adding_a_cell_in_every_way(kind):
    expected = {((0, 0),)}
    for n in range(1, 9):
        assert sorted(shapes(n, kind)) == sorted(expected)
        assert count(n, kind) == len(expected)
        expected = {
            min(map(normal, images([*shape, cell], kind)))
            for shape in expected
            for r, c in shape
            for cell in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
            if cell not in shape and n < 8
        }


def test_the_order_is_stable():
    drawn = [str(shape).replace("\n", "/") for shape in shapes(4)]
    assert drawn == ["####", "###/..#", "###/.#.", "###/#..", "##./.##", "##/##", "#./##/.#"]


def test_it_is_lazy_but_checks_its_arguments_at_once():
    assert [len(shape) for shape in islice(shapes(45, "free"), 50)] == [45] * 50
    with pytest.raises(InputError, match="from 1 to 45"):
        shapes(0)


def test_a_shape_is_a_tuple_of_cells():
    shape = Polyomino([(5, 8), (4, 8), (5, 7)])
    assert shape == pickle.loads(pickle.dumps(shape)) == ((0, 1), (1, 0), (1, 1))
    assert (shape.height, shape.width) == (2, 2)


def test_a_text_sheet_wraps():
    lines = list(text_sheet(shapes(3, "free"), width=8, ascii_only=True))
    assert lines == ["[][][]", "", "[][]", "[]"]


def test_an_svg_sheet_has_every_cell_once():
    paths = ElementTree.fromstring(svg_sheet(shapes(6))).findall(".//{*}path")
    squares = [square for path in paths for square in path.get("d").split("M")[1:]]
    assert (len(paths), len(set(squares))) == (60, 360)
    assert next(shapes(2))._repr_svg_() == svg_sheet(shapes(2))
