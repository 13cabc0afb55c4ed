import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlog.errors import InputError
from puzzlog.sliding import Board

HARD = Board.from_grid([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
STATEMENT_LIST = "4/4,1/3,1/2,4/1,2/2,2/3,3/4,2/1,3/2,3/3,2/4,1/4,4/3,4/2,1/1"


@st.composite
def boards(draw):
    rows, cols = draw(st.integers(2, 5)), draw(st.integers(2, 5))
    cells = draw(st.permutations(range(rows * cols)))
    return Board.from_grid(cells[r * cols : (r + 1) * cols] for r in range(rows))


def test_positions_start_with_the_gap():
    assert HARD.positions[:3] == ((3, 2), (3, 3), (2, 1))


@given(boards())
def test_positions_round_trip(board):
    assert Board.from_positions(board.positions) == board
    assert Board.parse(str([f"{r}/{c}" for r, c in board.positions]).replace("'", "")) == board


@given(
    boards(),
    st.sampled_from([" ", "  ", ",", ", ", ";", "\t", " | "]),
    st.sampled_from(["/", " / ", "\n", "\r\n", "\n\n", "\r"]),
    st.sampled_from(["0", "_", ".", ""]),
)
def test_text_round_trip(board, between_cells, between_rows, gap):
    gap = gap or ("" if between_cells.strip(" ") else "0")
    rows = (between_cells.join(str(tile or gap) for tile in row) for row in board.grid)
    assert Board.parse(between_rows.join(rows)) == board
    assert Board.parse(str(board)) == Board.parse(str(board.grid)) == board


@pytest.mark.parametrize(
    "text",
    [
        "8 6 7 2 5 4 3 0 1",
        "8,6,7,2,5,4,3,,1",
        "867/254/301",
        "8 6 7; 2 5 4; 3 0 1",
        "8 6 7/2 5 4/3 0 1.",
        "\ufeffPuzzle 1\r\n\r\n8 6 7\r\n2 5 4\r\n3 _ 1\r\n",
        "8-puzzle\n8\xa06\xa07\n2 5 4\n3 . 1",
        "Week 3,,\n,,\n8,6,7,\n2,5,4,\n3,,1,\n",
        '"8";"6";"7"\n"2";"5";"4"\n"3";"";"1"',
        "8 6 7\n2 5 4\n3   1",
        "[[8, 6, 7],\n [2, 5, 4],\n [3, None, 1]]",
        "[[8 6 7]\n [2 5 4]\n [3 0 1]]",
        "[[8,6,7],[2,5,4],[3,_,1]].",
        "[3/2, 3/3, 2/1, 3/1, 2/3, 2/2, 1/2, 1/3, 1/1].",
        "Board = [3/2,3/3,2/1,\n3/1,2/3,2/2,1/2,1/3,1/1]. % hard",
        "start([3/2,3/3,2/1,3/1,2/3,2/2,1/2,1/3,1/1]).",
        "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 |   | 1 |\n+---+---+---+",
    ],
)
def test_as_people_type_it(text):
    assert Board.parse(text) == HARD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STATEMENT_LIST, "15 positions, but a 4x4 board needs 16: nothing stands on 3/1"),
        ("1 2 3/4 5 5/7 8 0", "Tile 5 appears twice: in row 2, column 2 and in row 2, column 3"),
        ("1 2 3/4 5/6 7 0", "Row 2 has 2 cells, but row 1 has 3"),
        ("1 2 3\n4 5\n6 7 8", "Row 2 has 2 cells"),
        ("1 2 3 4 5 0", "no square board"),
        ("1 2/3 4", "There is no gap"),
        ("6 7 x\n1 2 3\n4 5 0", "Row 1, column 3 holds 'x'"),
        ("#REF!,6,7\n2,5,4\n3,0,1", "Row 1, column 1 holds '#REF!'"),
        ("1 2/0 0", "The gap appears twice"),
        ("[2/2,1/1,1/1,2/1]", "Both tile 1 and tile 2 stand on 1/1"),
        ("[2/2,1/1,1-2,2/1]", "Position 3 is '1-2'"),
        ("[1/1,0/1,1/0,0/0]", "count from 1"),
        ("[1/1,1/2,2/1,999999999/999999999]", "2 to 50 rows"),
        ("[[1,2],[3,0]", "brackets"),
        (" ".join(map(str, range(51 * 51))), "2 to 50 rows"),
        ("1 " * 100_000, "largest board is 50x50"),
        ("", "no board"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text)


@given(st.text("0123 ,;/\n\t[]()._-|x#"))
def test_any_text_gives_a_board_or_a_message(text):
    try:
        board = Board.parse(text)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert sorted(board.cells) == list(range(board.rows * board.cols))
