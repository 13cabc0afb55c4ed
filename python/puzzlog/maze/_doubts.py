"""Refuses a text that reads as a valid maze, but may well mean another one."""

import re
import unicodedata
from collections import Counter

from puzzlog._text import quoted
from puzzlog.errors import InputError
from puzzlog.maze._lines import COLOUR_NAME, TITLE_WORD, Line, foreign_letters
from puzzlog.maze._pattern import PATTERN_LABEL

_FOREIGN_IN_A_WORD = 2
_FEWEST_LINES = 3  # a pattern and two rows


def check_pattern_is_no_row(above: list[Line], pattern: Line, rows: list[Line]) -> None:
    """A pattern that has no label and is as long as a row may be a row, with the pattern elsewhere.

    `above` are the lines over it, which were passed over as titles and comments.
    """
    elsewhere = next((line for line in above if _may_hold_pattern(line, [pattern, *rows])), None)
    if elsewhere := elsewhere or _set_apart(pattern, rows):
        raise InputError(
            f"Line {pattern.number} is as long as a row, so the pattern may be there or on line "
            f"{elsewhere.number}, {quoted(elsewhere.text.strip())}. Give one maze, and write its "
            "pattern with a label, as in 'Pattern: O G'."
        )


def _may_hold_pattern(line: Line, maze: list[Line]) -> bool:
    """Whether it has a label, a colour's name or symbol, or a word in the maze's own letters."""
    if any(unicodedata.category(sign) == "So" and sign >= "\u25a0" for sign in line.text):
        return True
    if PATTERN_LABEL.match(line.text.strip()) and not TITLE_WORD.search(line.text):
        return True
    foreign = foreign_letters(line, maze)
    for word in re.findall(r"[^\W\d_]+", line.text):
        slips = sum(letter in foreign for letter in word.upper())
        allowed = 1 if word.isupper() and len(word) > 3 else 0
        if COLOUR_NAME.fullmatch(word) or (slips <= allowed and word != "by"):
            return True
    return False


def _set_apart(pattern: Line, rows: list[Line]) -> Line | None:
    """The line after a gap, if the gaps suggest a pattern under the grid, or several mazes."""
    lines = [pattern, *rows]
    # Lines with no gap between them have the same difference between their number and their index.
    blocks = list(Counter(line.number - at for at, line in enumerate(lines)).values())
    if len(blocks) < 2 or blocks[0] < _FEWEST_LINES:
        return None
    return lines[blocks[0]] if blocks[1:] == [1] or len(set(blocks)) == 1 else None


def check_is_no_word(line: Line, rows: list[Line]) -> None:
    """A caption or a last word may happen to fit. It has other letters and another style."""
    if len(line.words()) > 1 or len(foreign_letters(line, rows)) < _FOREIGN_IN_A_WORD:
        return
    if all(_style(row) != _style(line) for row in rows):
        raise InputError(
            f"Line {line.number}, {quoted(line.text.strip())}, may be a word or colours. Delete "
            "it, or write it in the same way as the other rows."
        )


def _style(line: Line) -> tuple[bool, bool, bool]:
    return len(line.words()) > 1, line.text.isupper(), line.text.islower()


def check_comment(line: Line, width: int) -> None:
    """A row that starts with a wall sign or a spreadsheet's error must not vanish as a comment."""
    if line.text.lstrip().startswith(("#", "%")):
        words = line.words()
        cells = list(words[0]) if len(words) == 1 else words
        if len(cells) == width and all(len(cell) == 1 for cell in cells[1:]):
            rest = "".join(cells[1:])
            if rest.isupper() or (rest.islower() and len(words) > 1) or set(rest) == {"#"}:
                raise InputError(
                    f"Line {line.number} looks like a row, but starts with {quoted(cells[0])}. "
                    "Make that a letter, or delete the line."
                )
