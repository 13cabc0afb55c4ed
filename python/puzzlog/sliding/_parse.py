"""Boards as people type them."""

import math
import re
from typing import Any

from puzzlog._text import quoted, tidy
from puzzlog.errors import InputError
from puzzlog.sliding._board import GAP, MAX_SIDE, Board

_LONGEST_TEXT = 100_000
_GAP_SIGNS = {"_", "__", ".", "none", "null"}
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:\.0*)?")
_POSITION = re.compile(r"(-?\d{1,9})/(-?\d{1,9})")
_BORDER = re.compile(r"[-+=|:\s\u2500-\u257f]*[-=\u2500\u2501\u2550]{2}[-+=|:\s\u2500-\u257f]*")
_COMMENT = re.compile(r"(?<![^\s.])(%|#(?![A-Z]+[!?/])|^```).*")  # but #REF! is a broken cell
_BAR = "[|\u2502\u2503\u2551]"
_SEPARATORS = ",;|\t"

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
    text = "\n".join(line for _, line in _content_lines(text))
    if not text:
        raise InputError('There is no board here. One looks like "8 6 7/2 5 4/3 0 1".')
    text = _without_wrapping(text)
    if positions := _position_list(text):
        return Board.from_positions(positions)
    cells = _with_one_gap(_cells(text))
    grid = [
        [_tile(cell, f"Row {r}, column {c}") for c, cell in enumerate(row, 1)]
        for r, row in enumerate(cells, 1)
    ]
    return Board.from_grid(_square(grid[0]) if len(grid) == 1 else grid)


def parse_batch(text: str) -> dict[int, Board | InputError]:
    """For each line number, the board on that line or what is wrong with it."""
    boards: dict[int, Board | InputError] = {}
    for number, line in _content_lines(text):
        try:
            boards[number] = parse_board(line)
        except InputError as error:
            boards[number] = error
    if not boards:
        raise InputError("There are no boards in this file. Put one on each line.")
    return boards


def _content_lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines, without comments, blank lines, drawn borders and titles."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(tidy(text).split("\n"), 1):
        line = _COMMENT.sub("", line)
        empty = not line.strip(' "' + _SEPARATORS) or _BORDER.fullmatch(line)
        if not empty and (lines or not _is_title(line)):
            lines.append((number, line))
    return lines


def _is_title(line: str) -> bool:
    """Whether a line is words. A row with a slip in it is not, so that it gets its error."""
    if re.search(r"\[\s*($|[\d\[(_])", line):  # Board = [3/2, ...
        return False
    tokens = re.findall(r"""[^\s,;|"']+""", line)
    words = [t for t in tokens if re.search(r"[^\W\d_]", t) and t.lower() not in _GAP_SIGNS]
    numbers = [t for t in tokens if re.fullmatch(r"[\d/]+", t)]
    has_word = any(re.search(r"[^\W\d_]{2}", word) for word in words)
    return bool(words) and len(numbers) < len(words) + has_word


def _without_wrapping(text: str) -> str:
    """Without `Name =` or `goal(...)` around a list, quotes, and a closing full stop."""
    text = re.sub(r"(?<=[\d\])])\.\s*$|(?<=[\])])\s+\.\s*$", "", text)
    if wrapped := re.fullmatch(r"\s*[\w.]+\s*(?:=\s*(\[.*\])|\(\s*(\[.*\])\s*\))\s*", text, re.S):
        text = wrapped[1] or wrapped[2]
    return re.sub("[\"'\u2018\u2019\u201c\u201d]", "", text)


def _position_list(text: str) -> list[tuple[int, int]] | None:
    """`[3/2, 3/3, ...]`. Rows split by `/` never look so, as a row has two cells or more."""
    tokens = re.findall(r"[^\s,;\[\]()]+", "/".join(part.strip() for part in text.split("/")))
    found = [_POSITION.fullmatch(token) for token in tokens]
    if len(tokens) < 3:
        return None
    if all(found):
        return [(int(position[1]), int(position[2])) for position in found if position]
    if found[0] and sum(map(bool, found)) > len(found) * 2 / 3:
        wrong = found.index(None)
        raise InputError(f"Position {wrong + 1} is {quoted(tokens[wrong])}, which is no Row/Col.")
    return None


def _cells(text: str) -> Cells:
    rows = _rows(text)
    if len(rows) > MAX_SIDE:
        raise InputError(f"A board has at most {MAX_SIDE} rows, but this one has {len(rows)}.")
    cells = [_split_row(row) for row in rows]
    if all(len(row) == 1 for row in cells) and sum(len(row[0]) for row in cells) <= 10:
        return [list(row[0]) for row in cells]  # 867/254/301: each tile is one digit
    return _with_blank_cell(rows, cells) if "\n" in text else cells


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
    for edge in (0, -1):
        while cells and all(row and not row[edge] for row in cells):
            if len(cells) == 1 and _flat_needs_its_empty_cell(cells[0]):
                break
            for row in cells:
                row.pop(edge)
    if any(_is_gap(cell) for row in cells for cell in row):
        return [[cell for cell in row if cell] for row in cells]
    return cells


def _flat_needs_its_empty_cell(row: list[str]) -> bool:
    return row.count("") == 1 and not any(map(_is_gap, row))


def _is_gap(cell: str) -> bool:
    number = _NUMBER.fullmatch(cell)
    return int(number[1]) == GAP if number else cell.lower() in _GAP_SIGNS


def _tile(cell: str, place: str) -> int:
    if not cell or _is_gap(cell):
        return GAP
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    raise InputError(
        f"{place} holds {quoted(cell)}. A tile is a number, and the gap is 0, _ or '.'."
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
