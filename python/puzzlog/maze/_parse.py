"""Reads a maze as people type it: a pattern line, then the rows.

The danger in being lenient is a silent misreading: pass over a mistyped pattern as a title, and the
first row takes its place. So a line is passed over only if it is plainly not made of colours,
and `_doubts.py` has the last word.
"""

import re
from collections import Counter

from puzzlog._text import quoted, tidy
from puzzlog.errors import InputError
from puzzlog.maze._doubts import check_comment, check_is_no_word, check_pattern_is_no_row
from puzzlog.maze._grid import split_rows
from puzzlog.maze._lines import (
    QUOTES,
    TITLE_WORD,
    Line,
    colours_of,
    content,
    foreign_letters,
    is_colours,
    names_colours,
    split,
)
from puzzlog.maze._pattern import PATTERN_LABEL, is_labelled, parse_pattern

_MOST_TITLE_LINES = 20
_FOREIGN_IN_A_CAPTION = 4  # a mistyped row has fewer letters that occur nowhere else
# The three arguments of the statement's constructor, with or without the call around them.
_ARGUMENTS = re.compile(
    rf"(?:[\w\s=>]{{0,40}}Doolhof\s*\()?\s*(\d{{1,9}})[\s,;{QUOTES}]+([A-Za-z]{{4,}})"
    rf"[\s,;{QUOTES}]+([A-Za-z]+)([\s{QUOTES});.]*)"
)


def parse(text: str) -> tuple[list[str], str]:
    """The rows and the pattern."""
    if not isinstance(text, str):
        raise InputError(f"A maze to parse must be a string, not {type(text).__name__}.")
    text = tidy(text)
    if arguments := _ARGUMENTS.fullmatch(text.strip()):
        height, colours, pattern, ending = arguments.groups()
        if len(pattern) < len(colours):  # or else the number is a title
            return split_rows(int(height), colours), parse_pattern(
                pattern + ending, "The pattern", colours
            )
    every_line = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    filled = list(content(every_line))
    first, lines = _pattern_and_rows(filled)
    grid = "".join(line.text for line in lines)
    pattern = parse_pattern(first.text, f"Line {first.number}", grid)
    lines = split(lines)
    if len(lines) == 1:
        lines = _split_lone(lines[0])
    rows = _rows(lines, first)
    if len(rows) > 1:
        check_is_no_word(lines[0], lines[1:])
        check_is_no_word(lines[-1], lines[:-1])
        labelled = any(is_labelled(line, filled) for line in filled)
        if not (labelled and first.text.isupper()):
            check_is_no_word(first, lines)
        if not labelled and len(pattern) == len(rows[0]):
            check_pattern_is_no_row(every_line[: first.number - 1], first, lines)
    for line in every_line[first.number :]:
        check_comment(line, len(rows[0]))
    return rows, pattern


def _pattern_and_rows(lines: list[Line]) -> tuple[Line, list[Line]]:
    """The pattern is on the line that is labelled so, or else on the first after any titles."""
    if not lines:
        raise InputError("There is no maze here. Give a pattern line, and then the rows.")
    labelled = [at for at, line in enumerate(lines) if is_labelled(line, lines)]
    if len(labelled) > 1:
        raise InputError(f"Line {lines[labelled[1]].number} has a second pattern. Give one maze.")
    start = 0
    last = min(len(lines) - 1, _MOST_TITLE_LINES)
    while start < last and start not in labelled and _is_title(lines, start):
        start += 1
    at = labelled[0] if labelled else start
    before, first, after = lines[start:at], lines[at], lines[at + 1 :]
    if labelled and (label := PATTERN_LABEL.match(first.text)):
        first = first._replace(text=first.text[label.end() :])
    if not first.words() and after:
        first, *after = after
    if after and _is_caption(after[0], after[1:]):
        del after[0]
    pieces = split([first]) or [first]
    if len(pieces) == 1 and not before and not after:
        pieces = _split_lone(first)
    return pieces[0], before + pieces[1:] + after


def _is_title(lines: list[Line], at: int) -> bool:
    """Whether a line reads as words, and uses letters that the maze under it does not."""
    text, words = lines[at].text, lines[at].words()
    if names_colours(lines[at]):
        return False
    if not any(map(str.isalpha, text)):
        return any(map(str.isalpha, lines[-1].text))
    if not re.search(r"[^\W\d_]{3}", text):
        return False
    if TITLE_WORD.search(text) or PATTERN_LABEL.match(text):
        return True
    foreign = foreign_letters(lines[at], lines[at + 1 :])
    if not is_colours(lines[at]):
        return bool(foreign)
    # One word may as well be a pattern. It is not if the next line cannot be a row.
    following = ["".join(line.words()) for line in split(lines[at + 1 : at + 3])[:2]]
    capitalised = "".join(words).istitle() and not any(map(str.istitle, following))
    return len(foreign) > 1 and (len(set(map(len, following))) > 1 or capitalised)


def _is_caption(line: Line, below: list[Line]) -> bool:
    """Whether a line between the pattern and the rows is words, beyond doubt."""
    is_words = sum(len(word) > 1 and word.isalpha() for word in line.words()) > 1
    if not below or not is_words or names_colours(line) or is_colours(line):
        return False
    return len(foreign_letters(line, below)) >= _FOREIGN_IN_A_CAPTION


def _split_lone(line: Line) -> list[Line]:
    """On a line that holds the whole grid, semicolons, commas or spaces may part the rows."""
    if not names_colours(line):
        for separator in ";, ":
            pieces = split([Line(line.number, text) for text in line.text.split(separator)])
            if len(pieces) > 1 and all(len("".join(piece.words())) > 1 for piece in pieces[1:]):
                return pieces
    return [line]


def _rows(lines: list[Line], pattern: Line) -> list[str]:
    if not lines:
        raise InputError(f"Line {pattern.number} is read as the pattern, but no rows follow it.")
    rows = [colours_of(line.text, f"Line {line.number}") for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            usual = lines[[len(other) for other in rows].index(width)]
            raise InputError(
                f"Line {line.number} has a row of {len(row)} colours, {quoted(row)}, but line "
                f"{usual.number} has one of {width}. Line {pattern.number} is read as the pattern."
            )
    return rows
