"""Boards as people type them."""

import math
import re
from textwrap import dedent
from typing import Any

from puzzlog._text import quoted
from puzzlog.errors import InputError
from puzzlog.sliding._board import GAP, MAX_SIDE, Board
from puzzlog.sliding._lines import GAP_SIGNS, WORD, batch_lines, board_lines, is_words

_LONGEST_TEXT = 100_000
_MOST_DIGITS = 10  # on a board whose tiles are written without separators
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:\.0*)?")
_POSITION = re.compile(r"(-?\d{1,9})/(-?\d{1,9})")
_ENDS_IN_ITS_GAP = re.compile(r"(?:[1-9]{2,}(?:\s*/\s*|[;,|] ?|\s*\n| ))*[1-9]+\.\s*")  # 12/3.
_BAR = "[|\u2502\u2503\u2551]"

Cells = list[list[str]]


def as_board(value: Any) -> Board:
    """A board, from a board, its text or its grid."""
    if isinstance(value, Board):
        return value
    return parse_board(value) if isinstance(value, str) else Board.from_grid(value)


def parse_board(text: str) -> Board:
    if not isinstance(text, str):
        raise InputError(f"Expected the text of a board, but got a {type(text).__name__}.")
    if len(text) > _LONGEST_TEXT:
        raise InputError(
            f"This text is longer than {_LONGEST_TEXT:,} characters, "
            f"and the largest board is {MAX_SIDE}x{MAX_SIDE}."
        )
    text = "\n".join(board_lines(text))
    if not text.strip():
        raise InputError('There is no board here. One looks like "8 6 7/2 5 4/3 0 1".')
    text = _without_wrapping(text)
    if positions := _position_list(text):
        return Board.from_positions(positions)
    cells = _with_one_gap(_cells(text))
    grid = [
        [_tile(cell, f"Row {r}, column {c}") for c, cell in enumerate(row, 1)]
        for r, row in enumerate(cells, 1)
    ]
    if _is_pairs(grid) and re.search(r"[\[(]", text):
        return Board.from_positions(grid)
    return Board.from_grid(_square(grid[0]) if len(grid) == 1 else grid)


def parse_batch(text: str) -> dict[int, Board | InputError]:
    """For each line number, the board on that line or what is wrong with it."""
    boards = {number: _batch_entry(line) for number, line in batch_lines(text)}
    if not boards:
        raise InputError("There are no boards in this file. Put one on each line.")
    return boards


def _batch_entry(line: str) -> Board | InputError:
    if is_words(line):
        return InputError(f"{quoted(line.strip())} is no board. Put # before a remark.")
    try:
        return parse_board(line)
    except InputError as error:
        return error


def _without_wrapping(text: str) -> str:
    """Without `Name =` or `goal(...)` around a list, quotes, and a closing full stop."""
    if not _ENDS_IN_ITS_GAP.fullmatch(dedent(text)):
        text = re.sub(r"(?<=[\d_.\])])\.\s*$|(?<=[\])])\s+\.\s*$", "", text)
    if wrapped := re.fullmatch(r"\s*[\w.]+\s*(?:=\s*(\[.*\])|\(\s*(\[.*\])\s*\))\s*", text, re.S):
        text = wrapped[1] or wrapped[2]
    return re.sub("[\"'\u2018\u2019\u201c\u201d]", "", text)


def _position_list(text: str) -> list[tuple[int, int]] | None:
    """`[3/2, 3/3, ...]`. Rows split by `/` never look so, as a row has two cells or more."""
    text = "/".join(part.strip() for part in text.split("/")).removesuffix(".")
    tokens = re.findall(r"[^\s,;\[\]()]+", text)
    found = [_POSITION.fullmatch(token) for token in tokens]
    if len(tokens) < 3:
        return None
    if all(found):
        return [(int(position[1]), int(position[2])) for position in found if position]
    if found[0] and sum(map(bool, found)) > len(found) * 2 / 3:
        wrong = found.index(None)
        raise InputError(f"Position {wrong + 1} is {quoted(tokens[wrong])}, which is no Row/Col.")
    return None


def _is_pairs(grid: list[list[int]]) -> bool:
    """`((3, 2), (3, 3), ...)`. A board of two columns has a gap, and higher numbers."""
    return len(grid) > 2 and all(
        len(row) == 2 and all(1 <= number <= len(grid) for number in row) for row in grid
    )


def _cells(text: str) -> Cells:
    rows = _rows(text)
    if len(rows) > MAX_SIDE:
        raise InputError(f"A board has at most {MAX_SIDE} rows, but this one has {len(rows)}.")
    cells = [_split_row(row) for row in rows]
    if digits := _joined_digits(rows, cells):
        return digits
    return _with_blank_cell(rows, cells) if "\n" in text else cells


def _joined_digits(rows: list[str], cells: Cells) -> Cells | None:
    """`867/254/301`, where each sign is a cell. A space that fills its row up is the gap."""
    filled = [[cell for cell in row if cell] for row in cells]
    signs = "".join(cell for row in filled for cell in row)
    if len(signs) > _MOST_DIGITS or WORD.search(" ".join(rows)):
        return None
    if any(row[: len(kept)] != kept for row, kept in zip(cells, filled, strict=True)):
        return None  # an empty cell before a tile may be the gap
    if len(filled) == 1 and len(filled[0]) not in (1, 4):  # 867 254 301, but not 01 02 03 00
        lengths = set(map(len, filled[0]))
        return list(map(list, filled[0])) if len(lengths) == 1 and lengths != {1} else None
    if not any(len(row) == 1 and len(row[0]) > 1 and row[0] != "__" for row in filled):
        return None
    digits = [list("".join(row)) for row in filled]
    if not any(map(_is_gap, signs)):
        width = max(map(len, digits))
        for row, text in zip(digits, map(str.strip, rows), strict=True):
            if len(row) + 1 == len(text) == width and " " in text:
                row.insert(text.index(" "), "")
    return digits


def _rows(text: str) -> list[str]:
    if re.search(r"[\[({]", text):
        brackets = re.sub(r"[^\[\](){}]", "", text)
        if len(re.findall(r"[\[({]", brackets)) * 2 != len(brackets):
            raise InputError("The brackets of this list do not match.")
        innermost = r"[\[({]([^\[\](){}]*)[\])}]"
        if stray := re.search(r"[^\s,;\[\](){}]+", re.sub(innermost, "", text)):
            raise InputError(f"{quoted(stray[0])} stands outside the rows of this list.")
        lists = re.findall(innermost, text)
        if len(lists) != 1:
            return [row.replace("\n", " ") for row in lists]
        text = lists[0]
    rows = [row for row in re.split("[/\n]", text) if row.strip()]
    if len(rows) == 1:
        for separator in ";|,":  # 1 2 3; 4 5 0
            parts = [part for part in rows[0].split(separator) if part.strip()]
            if len(parts) > 1 and all(len(_split_row(part)) > 1 for part in parts):
                return parts
    return rows


def _split_row(row: str) -> list[str]:
    """The cells of a row. Two separators with nothing between them hold an empty cell."""
    row = re.sub(_BAR, "|", row)
    separator = "[,;|]" if re.search("[,;|]", row) else "\t"
    return [cell for part in re.split(separator, row) for cell in part.split() or [""]]


def _with_blank_cell(rows: list[str], cells: Cells) -> Cells:
    """Where spaces line up the columns, one blank place among them is the gap."""
    width = max(map(len, cells), default=0)
    short = [r for r, row in enumerate(cells) if len(row) < width]
    if len(short) != 1 or any(_is_gap(cell) or not cell for row in cells for cell in row):
        return cells
    line = rows[short[0]]
    full = rows[short[0] - 1]
    spans = [found.span() for found in re.finditer(r"\S+", full)]
    touched = [bool(line[start:end].strip()) for start, end in spans]
    if len(spans) == width and touched.count(False) == 1 and len(line) >= spans[-1][0] + 1:
        cells[short[0]].insert(touched.index(False), "")
    return cells


def _with_one_gap(cells: Cells) -> Cells:
    """Without the empty cells that are only padding. One that remains is the gap."""
    cells = _without_trailing_separators(cells)
    for edge in (0, -1):
        while cells and all(row and not row[edge] for row in cells):
            if len(cells) == 1 and _flat_needs_its_empty_cell(cells[0]):
                break
            for row in cells:
                row.pop(edge)
    if any(_is_gap(cell) for row in cells for cell in row):
        return [[cell for cell in row if cell] for row in cells]
    return cells


def _without_trailing_separators(cells: Cells) -> Cells:
    """A separator may close some rows and not others, as in a list that is spread over lines."""
    if len(cells) < 2 or not any(row[0] for row in cells):
        return cells
    width = max(len(row) - row.count("") for row in cells)
    # A short row among closed ones: its last separator need not stand for the gap.
    if any(len(row) <= width and not row[-1] for row in cells[:-1]):
        return cells
    return [row if any(row[width:]) else row[:width] for row in cells]


def _flat_needs_its_empty_cell(row: list[str]) -> bool:
    return row.count("") == 1 and not any(map(_is_gap, row))


def _is_gap(cell: str) -> bool:
    number = _NUMBER.fullmatch(cell)
    return int(number[1]) == GAP if number else cell.lower() in GAP_SIGNS


def _tile(cell: str, place: str) -> int:
    if not cell or _is_gap(cell):
        return GAP
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    advice = " Put # before a remark, or : after a label." if WORD.match(cell) else ""
    raise InputError(
        f"{place} holds {quoted(cell)}. A tile is a number, and the gap is 0, _ or '.'.{advice}"
    )


def _square(tiles: list[int]) -> list[list[int]]:
    side = math.isqrt(len(tiles))
    if side < 2 or side * side != len(tiles):
        gap = "" if GAP in tiles else " There is no gap either: write it as 0."
        raise InputError(
            f"{len(tiles)} cell(s) make no square board, so the shape is unclear. "
            f'Split the rows with /, as in "1 2 3/4 5 0".{gap}'
        )
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]
