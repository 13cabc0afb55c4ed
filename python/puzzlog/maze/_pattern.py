"""A pattern as people type it: with arrows, with an ellipsis, or after a label."""

import re

from puzzlog._text import quoted
from puzzlog.errors import InputError
from puzzlog.maze._lines import (
    ARROWS,
    COLOUR_NAME,
    QUOTES,
    TITLE_WORD,
    Line,
    colours_of,
    foreign_letters,
    names_colours,
    words_of,
)

PATTERN_LABEL = re.compile(
    rf"[{QUOTES}]?(?:colou?r |kleuren)?(?:pattern|patroon|sequence)\b[{QUOTES}]?\s*([:=])?",
    re.IGNORECASE,
)
_ENDING = f".\u2026\u22ef \t,;|)]}}{QUOTES}-=>\u2013\u2014\u2192"
_AND_SO_ON = re.compile(r"\.\s*\.|[\u2026\u22ef>\u2192]")
_COLOUR_NAMES = re.compile(f"(?:{COLOUR_NAME.pattern})+", re.IGNORECASE)


def parse_pattern(text: str, what: str, grid: str = "") -> str:
    """A pattern alone. `what` starts a message.

    A colour's name is taken for letters only if `grid` has them all.
    """
    typed = text.rstrip(_ENDING)
    colours = colours_of(ARROWS.sub(" ", typed), what)
    word, *others = words_of(ARROWS.sub(" ", typed))
    if not others and _COLOUR_NAMES.fullmatch(word) and not set(colours) <= set(grid.upper()):
        raise InputError(
            f"{what} has {quoted(word)}, which names a colour. Write each colour as one letter, "
            "or put spaces between these letters if each is a colour."
        )
    return _repeated(colours, what) if _AND_SO_ON.search(text, len(typed)) else colours


def _repeated(colours: str, what: str) -> str:
    """The pattern that `colours ...` stands for, which may have begun its next round."""
    period = _period(colours)
    if period < len(colours) < 2 * period:
        raise InputError(
            f"{what} ends as it starts and then goes on, so the pattern may be "
            f"{quoted(colours[:period])} or {quoted(colours)}. Write it once, "
            "with no dots or arrow after it."
        )
    return colours[:period]


def _period(colours: str) -> int:
    """The least shift under which the colours match themselves, by Knuth, Morris and Pratt."""
    borders = [0]
    for colour in colours[1:]:
        border = borders[-1]
        while border and colours[border] != colour:
            border = borders[border - 1]
        borders.append(border + (colours[border] == colour))
    return len(colours) - borders[-1]


def is_labelled(line: Line, lines: list[Line]) -> bool:
    """Whether a line is `Pattern: OG` or `Pattern OG`, and no title such as `Pattern maze`."""
    label = PATTERN_LABEL.match(line.text)
    if not label:
        return False
    rest = line._replace(text=line.text[label.end() :])
    if label[1] or not rest.words() or names_colours(rest):
        return True
    if TITLE_WORD.search(rest.text) or not any(map(str.isalpha, rest.text)):
        return False
    words = " ".join(re.findall(r"[^\W\d_]{3,}", rest.text))
    return bool(_COLOUR_NAMES.fullmatch(words)) or len(foreign_letters(Line(0, words), lines)) < 2
