"""The lines of a typed maze, and how to tell colours from words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlog._text import quoted
from puzzlog.errors import InputError
from puzzlog.maze._grid import USUAL_COLOURS, checked_colours

QUOTES = "\"'\u2018\u2019\u201c\u201d"
ARROWS = re.compile("[-=>\u2013\u2014\u2192]+")
COLOUR_NAME = re.compile(
    "red|orange|yellow|green|blue|purple|pink|white|black|brown|gr[ae]y|cyan|magenta|violet|"
    "rood|oranje|geel|groen|blauw|paars|roze|wit|zwart|bruin|grijs",
    re.IGNORECASE,
)
TITLE_WORD = re.compile("maze|doolhof|puzz[el]|tit[el]{2}|example|voorbeeld", re.IGNORECASE)

_EMPTY_CELL = re.compile(r"[,;]\s*[,;]|\t *\t")
_TO_SPACES = str.maketrans(dict.fromkeys(f"\t,;|[](){{}}\u2502{QUOTES}", " "))
_COMMENT = re.compile(r"(?:^|\s)(?:[#%]|//)")
_BORDER = re.compile(r"[\s|:+]*(?:[-=_*~`\u2500-\u257f]{3}[-=_*~`\u2500-\u257f\s|:+]*)?|```\w+")
_ROW_BREAK = re.compile(r"/|[\])]\s*(?:,\s*)?[\[(]")
_GRID_LABEL = re.compile(r"\s*(?:grid|rooster|rows|rijen|maze|doolhof)\s*[:=]", re.IGNORECASE)
_ROWS_SAMPLED = 100  # for the letters that a maze uses


class Line(NamedTuple):
    number: int
    text: str

    def words(self) -> list[str]:
        return words_of(self.text)


def words_of(text: str) -> list[str]:
    return text.translate(_TO_SPACES).split()


def colours_of(text: str, what: str) -> str:
    """The colours on a line, as capitals. `what` starts a message."""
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


def content(lines: list[Line]) -> Iterator[Line]:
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
            yield Line(number, text)


def split(lines: list[Line]) -> list[Line]:
    """Part the rows that share a line, between slashes or as the lists of a nested list."""
    pieces = []
    for line in lines:
        parted = "/" in line.text or "]" in line.text or ")" in line.text
        for text in _ROW_BREAK.split(line.text) if parted else [line.text]:
            if text.translate(_TO_SPACES).strip():
                pieces.append(Line(line.number, text))
    return pieces


def is_colours(line: Line) -> bool:
    for piece in split([line]):
        words = piece.words()
        letters = "".join(words)
        if not (letters.isalpha() and len(words) in (1, len(letters))):
            return False
    return True


def names_colours(line: Line) -> bool:
    names = ARROWS.sub(" ", " ".join(line.words())).split()
    return len(names) > 1 and all(map(COLOUR_NAME.fullmatch, names))


def foreign_letters(line: Line, others: list[Line]) -> set[str]:
    """The line's letters that are neither usual colours nor in a row among the other lines."""
    rows = filter(is_colours, others[:_ROWS_SAMPLED])
    used = "".join(row.text for row in rows).upper() + USUAL_COLOURS
    return {letter for letter in set(line.text.upper()) if letter.isalpha() and letter not in used}
