"""A made-up class for `sliding-successor`: distinct files that end, about a third of them wrong.

python benchmarks/classroom_files.py 300 class.zip
"""

import argparse
import random
import re
import zipfile
from pathlib import Path

_MOVES = (
    """successor([Gap|Tiles], [Tile|Rest]) :-
    swap(Gap, Tile, Tiles, Rest).

swap(Gap, Tile, [Tile|Tiles], [Gap|Tiles]) :-
    adjacent(Gap, Tile).
swap(Gap, Tile, [Other|Tiles], [Other|Rest]) :-
    swap(Gap, Tile, Tiles, Rest).
""",
    """successor([Gap|Tiles], [Tile|Rest]) :-
    select(Tile, Tiles, Gap, Rest),
    adjacent(Gap, Tile).
""",
    """successor([Gap|Tiles], [Tile|Rest]) :-
    append(Before, [Tile|After], Tiles),
    adjacent(Gap, Tile),
    append(Before, [Gap|After], Rest).
""",
    """successor([Gap|Tiles], [Tile|Rest]) :-
    member(Tile, Tiles),
    adjacent(Gap, Tile),
    swap(Tile, Gap, Tiles, Rest).

swap(_, _, [], []).
swap(Tile, Gap, [Other|Tiles], [Next|Rest]) :-
    (   Other == Tile -> Next = Gap ; Next = Other ),
    swap(Tile, Gap, Tiles, Rest).
""",
)
_RIGHT = (
    "adjacent(Row/Col, Row1/Col1) :-\n    abs(Row - Row1) + abs(Col - Col1) =:= 1.\n",
    "adjacent(Row/Col, Row1/Col1) :-\n    1 is abs(Row1 - Row) + abs(Col1 - Col).\n",
    "adjacent(Row/Col, Row/Col1) :- abs(Col - Col1) =:= 1.\n"
    "adjacent(Row/Col, Row1/Col) :- abs(Row - Row1) =:= 1.\n",
    "adjacent(Row/Col, Row1/Col1) :-\n    member(Down/Right, [1/0, 0/1, -1/0, 0/ -1]),\n"
    "    Row1 is Row + Down,\n    Col1 is Col + Right.\n",
)
_WRONG = {
    "adjacent(Row/Col, Row1/Col1) :-\n    max(abs(Row - Row1), abs(Col - Col1)) =:= 1.\n": 10,
    "adjacent(Row/Col, Row1/Col1) :-\n    1 = abs(Row - Row1) + abs(Col - Col1).\n": 6,
    "adjacent(Row/Col, Row1/Col1) :-\n    abs(Row - Row1) + abs(Col - Col1) =:= 1,\n"
    "    Row1 =< 3, Col1 =< 3.\n": 5,
    "adjacent(Row/Col, Row/Col1) :- abs(Col - Col1) =:= 1.\n"
    "adjacent(Row/Col, Row1/Col) :- Row1 is Row + 1.\n": 4,
    "adjacent(Row/Col, Row1/Col1) :-\n    abs(Row - Row1) + abs(Col - Col1 =:= 1.\n": 2,
}
_NAMES = {
    "adjacent": ("adjacent", "next_to", "neighbour", "buur"),
    "swap": ("swap", "exchange", "slide", "wissel"),
    "Gap": ("Gap", "Empty", "E", "Leeg"),
    "Tile": ("Tile", "T", "Pos", "Tegel"),
    "Rest": ("Rest", "Tiles1", "NewTiles"),
}
_WRONG_SHARE = 0.3
_CUT_SHARE = 0.06
_COPIED_SHARE = 0.01


def write_class(path: Path, size: int) -> Path:
    """Write a Moodle download. The same size gives the same files."""
    choices = random.Random(0)
    program = ""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, size + 1):
            if not program or choices.random() > _COPIED_SHARE:
                program = _program(choices)
            student = f"Student {number:03}"
            archive.writestr(
                f"{student}_{1000 + number}_assignsubmission_file/successor.pl",
                f"% {student}\n{_renamed(program, choices)}",
            )
    return path


def _program(choices: random.Random) -> str:
    """An answer, with a board of the student's own, so that no two have the same clauses."""
    move, adjacent = choices.choice(_MOVES), choices.choice(_RIGHT)
    fate = choices.random()
    if fate < _WRONG_SHARE:
        adjacent = choices.choices(list(_WRONG), list(_WRONG.values()))[0]
    elif fate < _WRONG_SHARE + _CUT_SHARE:
        move = move.replace(".\n", ",\n    !.\n", 1)
    cells = [f"{row}/{col}" for row in range(1, 5) for col in range(1, 5)]
    choices.shuffle(cells)
    board = ",\n         ".join(", ".join(half) for half in (cells[:8], cells[8:]))
    return f"{move}\n{adjacent}\nexample([{board}]).\n"


def _renamed(program: str, choices: random.Random) -> str:
    names = {name: choices.choice(options) for name, options in _NAMES.items()}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), program)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int)
    parser.add_argument("zip", type=Path)
    args = parser.parse_args()
    write_class(args.zip, args.size)


if __name__ == "__main__":
    main()
