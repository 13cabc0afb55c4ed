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
from puzzlog.maze._grid import checked_colours, split_rows
from puzzlog.maze._lines import (
    ARROWS,
    QUOTES,
    Line,
    content,
    foreign_letters,
    is_colours,
    names_colours,
    split,
    words_of,
)

_EMPTY_CELL = re.compile(r"[,;]\s*[,;]|\t *\t")
_PATTERN_LABEL = re.compile(
    rf"[{QUOTES}]?(?:colou?r |kleuren)?(?:pattern|patroon|sequence)\b[{QUOTES}]?\s*[:=]?",
    re.IGNORECASE,
)
_TITLE_WORD = re.compile("maze|doolhof|puzz[el]|tit[el]{2}|example|voorbeeld", re.IGNORECASE)
_MOST_TITLE_LINES = 20
_FOREIGN_IN_A_CAPTION = 4  # a mistyped row has fewer letters that occur nowhere else
# The three arguments of the statement's constructor, with or without the call around them.
_ARGUMENTS = re.compile(
    rf"(?:[\w\s=>]{{0,40}}Doolhof\s*\()?\s*(\d{{1,9}})[\s,;{QUOTES}]+([A-Za-z]{{4,}})"
    rf"[\s,;{QUOTES}]+([A-Za-z]+)[\s{QUOTES});.]*"
)


def parse(text: str) -> tuple[list[str], str]:
    """The rows and the pattern."""
    if not isinstance(text, str):
        raise InputError(f"A maze to parse must be a string, not {type(text).__name__}.")
    text = tidy(text)
    if arguments := _ARGUMENTS.fullmatch(text.strip()):
        height, colours, pattern = arguments.groups()
        if len(pattern) < len(colours):  # or else the number is a title
            return split_rows(int(height), colours), pattern
    every_line = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    filled = list(content(every_line))
    first, lines = _pattern_and_rows(filled)
    pattern = parse_pattern(first.text, f"Line {first.number}")
    lines = split(lines)
    if len(lines) == 1:
        lines = _split_lone(lines[0])
    rows = _rows(lines, first)
    if len(rows) > 1:
        check_is_no_word(lines[0], lines[1:])
        check_is_no_word(lines[-1], lines[:-1])
        if not any(_PATTERN_LABEL.match(line.text) for line in filled):
            check_is_no_word(first, lines)
            if len(pattern) == len(rows[0]):
                check_pattern_is_no_row(every_line[: first.number - 1], first, lines)
    for line in every_line[first.number :]:
        check_comment(line, len(rows[0]))
    return rows, pattern


def parse_pattern(text: str, what: str) -> str:
    """A pattern alone, with or without arrows. `what` starts a message."""
    return _colours(ARROWS.sub(" ", text).rstrip(". \u2026"), what)


def _pattern_and_rows(lines: list[Line]) -> tuple[Line, list[Line]]:
    """The pattern is on the line that is labelled so, or else on the first after any titles."""
    if not lines:
        raise InputError("There is no maze here. Give a pattern line, and then the rows.")
    labelled = [at for at, line in enumerate(lines) if _PATTERN_LABEL.match(line.text)]
    if len(labelled) > 1:
        raise InputError(f"Line {lines[labelled[1]].number} has a second pattern. Give one maze.")
    start = 0
    last = min(len(lines) - 1, _MOST_TITLE_LINES)
    while start < last and start not in labelled and _is_title(lines, start):
        start += 1
    at = labelled[0] if labelled else start
    before, first, after = lines[start:at], lines[at], lines[at + 1 :]
    if label := _PATTERN_LABEL.match(first.text):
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
    if _TITLE_WORD.search(text):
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
    rows = [_colours(line.text, f"Line {line.number}") for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            usual = lines[[len(other) for other in rows].index(width)]
            raise InputError(
                f"Line {line.number} has a row of {len(row)} colours, {quoted(row)}, but line "
                f"{usual.number} has one of {width}. Line {pattern.number} is read as the pattern."
            )
    return rows


def _colours(text: str, what: str) -> str:
    words = words_of(text)
    colours = checked_colours("".join(words), what)
    if len(words) not in (1, len(colours)):
        word = next(word for word in words if len(word) > 1)
        raise InputError(
            f"{what} has {quoted(word)} as one colour. Write each colour as one "
            "letter, and put a space between all the letters of a line or between none."
        )
    inside = text.strip(f",; \t{QUOTES}")
    if any(sign in inside for sign in ",;\t") and (empty := _EMPTY_CELL.search(inside)):
        before = len("".join(words_of(inside[: empty.start()])))
        raise InputError(f"{what} has an empty cell after colour {before}.")
    return colours
