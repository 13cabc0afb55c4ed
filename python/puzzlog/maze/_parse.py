"""Reads a maze as people type it: a pattern line, then the rows.

The danger in being lenient is a silent misreading: pass over a mistyped pattern as a title, and the
first row takes its place. So a line is passed over only if it is plainly not made of colours.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from puzzlog._text import quoted, tidy
from puzzlog.errors import InputError
from puzzlog.maze._grid import USUAL_COLOURS, checked_colours, split_rows

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_TO_SPACES = str.maketrans(dict.fromkeys(f"\t,;|[](){{}}\u2502{_QUOTES}", " "))
_ARROWS = re.compile("[-=>\u2013\u2014\u2192]+")
_COMMENT = re.compile(r"(?:^|\s)(?:[#%]|//)")
_BORDER = re.compile(r"[\s|:+]*(?:[-=_*~`\u2500-\u257f]{3}[-=_*~`\u2500-\u257f\s|:+]*)?|```\w+")
_ROW_BREAK = re.compile(r"/|[\])]\s*,?\s*[\[(]")
_EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
_PATTERN_LABEL = re.compile(
    rf"[{_QUOTES}]?(?:colou?r |kleuren)?(?:pattern|patroon|sequence)\b[{_QUOTES}]?\s*[:=]?",
    re.IGNORECASE,
)
_GRID_LABEL = re.compile(r"\s*(?:grid|rooster|rows|rijen|maze|doolhof)\s*[:=]", re.IGNORECASE)
_TITLE_WORD = re.compile("maze|doolhof|puzz[el]|tit[el]{2}|example|voorbeeld", re.IGNORECASE)
_COLOUR_NAME = re.compile(
    "red|orange|yellow|green|blue|purple|pink|white|black|"
    "rood|oranje|geel|groen|blauw|paars|roze|wit|zwart",
    re.IGNORECASE,
)
_MOST_TITLE_LINES = 20
_ROWS_SAMPLED = 100  # for the letters that a maze uses
_FOREIGN_IN_A_CAPTION = 4  # a mistyped row has fewer letters that occur nowhere else
# The three arguments of the statement's constructor, with or without the call around them.
_ARGUMENTS = re.compile(
    rf"(?:[\w\s=>]{{0,40}}Doolhof\s*\()?\s*(\d{{1,9}})[\s,;{_QUOTES}]+([A-Za-z]{{4,}})"
    rf"[\s,;{_QUOTES}]+([A-Za-z]+)[\s{_QUOTES});.]*"
)


class _Line(NamedTuple):
    number: int
    text: str

    def words(self) -> list[str]:
        return self.text.translate(_TO_SPACES).split()


def parse(text: str) -> tuple[list[str], str]:
    """The rows and the pattern."""
    if not isinstance(text, str):
        raise InputError(f"A maze to parse must be a string, not {type(text).__name__}.")
    text = tidy(text)
    if arguments := _ARGUMENTS.fullmatch(text.strip()):
        height, colours, pattern = arguments.groups()
        if len(pattern) < len(colours):  # or else the number is a title
            return split_rows(int(height), colours), pattern
    every_line = [_Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    first, lines = _pattern_and_rows(list(_content(every_line)))
    pattern = _colours(first._replace(text=_ARROWS.sub(" ", first.text).rstrip(". \u2026")))
    rows = _rows(lines, first)
    for line in every_line[first.number :]:
        _check_comment(line, len(rows[0]))
    return rows, pattern


def _content(lines: list[_Line]) -> Iterator[_Line]:
    """The lines without comments, borders, blank lines and a list's full stop."""
    for number, text in lines:
        if "#" in text or "%" in text or "//" in text:
            text = _COMMENT.split(text, maxsplit=1)[0]
        if label := _GRID_LABEL.match(text):
            text = text[label.end() :]
        text = text.strip()
        if text.endswith(("].", ").")):
            text = text[:-1]
        if not _BORDER.fullmatch(text.translate(_TO_SPACES).strip()):
            yield _Line(number, text)


def _pattern_and_rows(lines: list[_Line]) -> tuple[_Line, list[_Line]]:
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
    pieces = _split([first]) or [first]
    if len(pieces) == 1 and not before and not after:
        pieces = _split_lone(first)
    return pieces[0], before + pieces[1:] + after


def _is_title(lines: list[_Line], at: int) -> bool:
    """Whether a line reads as words, and uses letters that the maze under it does not."""
    text, words = lines[at].text, lines[at].words()
    if _names_colours(words):
        return False
    if not any(map(str.isalpha, text)):
        return any(map(str.isalpha, lines[-1].text))
    if not re.search(r"[^\W\d_]{3}", text):
        return False
    if _TITLE_WORD.search(text):
        return True
    foreign = _foreign_letters(lines[at], lines[at + 1 :])
    if not _is_colours(lines[at]):
        return bool(foreign)
    # One word may as well be a pattern. It is not if the next line cannot be a row.
    following = ["".join(line.words()) for line in _split(lines[at + 1 : at + 3])[:2]]
    capitalised = "".join(words).istitle() and not any(map(str.istitle, following))
    return len(foreign) > 1 and (len(set(map(len, following))) > 1 or capitalised)


def _foreign_letters(line: _Line, below: list[_Line]) -> set[str]:
    rows = filter(_is_colours, below[:_ROWS_SAMPLED])
    used = "".join(row.text for row in rows).upper() + USUAL_COLOURS
    return {letter for letter in set(line.text.upper()) if letter.isalpha() and letter not in used}


def _is_caption(line: _Line, below: list[_Line]) -> bool:
    """Whether a line between the pattern and the rows is words, beyond doubt."""
    is_words = sum(len(word) > 1 and word.isalpha() for word in line.words()) > 1
    if not below or not is_words or _names_colours(line.words()) or _is_colours(line):
        return False
    return len(_foreign_letters(line, below)) >= _FOREIGN_IN_A_CAPTION


def _is_colours(line: _Line) -> bool:
    for piece in _split([line]):
        words = piece.words()
        letters = "".join(words)
        if not (letters.isalpha() and len(words) in (1, len(letters))):
            return False
    return True


def _names_colours(words: list[str]) -> bool:
    names = _ARROWS.sub(" ", " ".join(words)).split()
    return len(names) > 1 and all(map(_COLOUR_NAME.fullmatch, names))


def _split(lines: list[_Line]) -> list[_Line]:
    """Part the rows that share a line, between slashes or as the lists of a nested list."""
    pieces = []
    for line in lines:
        parted = "/" in line.text or "]" in line.text or ")" in line.text
        for text in _ROW_BREAK.split(line.text) if parted else [line.text]:
            if text.translate(_TO_SPACES).strip():
                pieces.append(_Line(line.number, text))
    return pieces


def _split_lone(line: _Line) -> list[_Line]:
    """On a line that holds the whole grid, semicolons, commas or spaces may part the rows."""
    if not _names_colours(line.words()):
        for separator in ";, ":
            pieces = _split([_Line(line.number, text) for text in line.text.split(separator)])
            if len(pieces) > 1 and all(len("".join(piece.words())) > 1 for piece in pieces[1:]):
                return pieces
    return [line]


def _rows(lines: list[_Line], pattern: _Line) -> list[str]:
    lines = _split(lines)
    if not lines:
        raise InputError(f"Line {pattern.number} is read as the pattern, but no rows follow it.")
    if len(lines) == 1:
        lines = _split_lone(lines[0])
    rows = [_colours(line) for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            usual = lines[[len(other) for other in rows].index(width)]
            raise InputError(
                f"Line {line.number} has a row of {len(row)} colours, {quoted(row)}, but line "
                f"{usual.number} has one of {width}. Line {pattern.number} is read as the pattern."
            )
    return rows


def _colours(line: _Line) -> str:
    words = line.words()
    colours = checked_colours("".join(words), f"Line {line.number}")
    if len(words) not in (1, len(colours)):
        word = next(word for word in words if len(word) > 1)
        raise InputError(
            f"Line {line.number} has {quoted(word)} as one colour. Write each colour as one "
            "letter, and put a space between all the letters of a line or between none."
        )
    inside = line.text.strip(f",; \t{_QUOTES}")
    if ("," in inside or ";" in inside) and (empty := _EMPTY_CELL.search(inside)):
        before = len("".join(_Line(0, inside[: empty.start()]).words()))
        raise InputError(f"Line {line.number} has an empty cell after colour {before}.")
    return colours


def _check_comment(line: _Line, width: int) -> None:
    """A row that starts with a wall sign or a spreadsheet's error must not vanish as a comment."""
    if line.text.lstrip().startswith(("#", "%")):
        words = line.words()
        cells = list(words[0]) if len(words) == 1 else words
        if len(cells) == width and all(len(cell) == 1 for cell in cells[1:]):
            letters = "".join(cells[1:])
            if letters.isupper() or (letters.islower() and len(words) > 1):
                raise InputError(
                    f"Line {line.number} looks like a row, but starts with {quoted(cells[0])}. "
                    "Make that a letter, or delete the line."
                )
