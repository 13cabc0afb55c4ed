"""The lines of a typed board or batch, and how to tell a title from tiles.

A title is passed over in silence, so a line in doubt is kept, and gets a result or an error.
"""

import re
from itertools import dropwhile
from typing import NamedTuple

from puzzlog._text import tidy

GAP_SIGNS = {"_", "__", ".", "none", "null"}
WORD = re.compile(r"[^\W\d_]{2,}(?:['\u2019]s\b)?")

_LETTER = re.compile(r"[^\W\d_]")
_TOKEN = re.compile(r"""[^\s,;|"']+""")
_BORDER = re.compile(r"[-+=|:\s\u2500-\u257f]*[-=\u2500\u2501\u2550]{2}[-+=|:\s\u2500-\u257f]*")
_COMMENT = re.compile(r"(?<![^\s.])(%|#(?![A-Z]+[!?/])|^```).*")  # but #REF! is a broken cell
_LABEL = re.compile(r"""["'\s]*[^\W\d_][^:=\[/\n]{0,40}[:=]""")
_LIST = re.compile(r"\[\s*(?:$|[\[(]|[\d_]+\s*[,/ ]\s*[\d_])")
_YEAR = r"(?:19|20)\d\d"
_TITLE_NUMBER = re.compile(
    rf"""(?<![\w/.-])(?:
        \d\d?[-/.]\d\d?[-/.]{_YEAR} | {_YEAR}[-/.]\d\d?[-/.]\d\d?
      | (?:0?[1-9]|1[0-2])/(?:[12]\d|3[01])/2[4-9] | [0-3]?\d/(?:0?[1-9]|1[0-2])/2[4-9]
      | \d\d?:\d\d(?::\d\d)?                            # a time
      | \d\d?[xX\u00d7]\d\d?                            # a size
      | (?:{_YEAR}[-/])?{_YEAR}
      | \d{{1,3}}-\d{{1,3}}                             # a range
    )(?![\w/-])""",
    re.VERBOSE,
)
_FEWEST_CELLS = 4
_LONGEST_TITLE = 1000


class Line(NamedTuple):
    number: int
    text: str


def board_lines(text: str) -> list[str]:
    """The lines of one board, without the titles over it and the label before it."""
    lines = [line.text for line in _content(text)]
    start = next((at for at, line in enumerate(lines) if not _is_title(line)), None)
    if start is None:
        start = next((at for at, line in enumerate(lines) if _may_be_board(line)), len(lines))
    elif start and _is_row_over(lines[start - 1], lines[start]):
        start -= 1
    return [_without_label(line) for line in lines[start : start + 1]] + lines[start + 1 :]


def batch_lines(text: str) -> list[Line]:
    """The lines of a batch, from the first that may be a board."""
    return list(dropwhile(lambda line: is_words(line.text), _content(text)))


def is_words(line: str) -> bool:
    """Whether a line is plainly no board, not even one with a slip or a remark."""
    return _is_title(line) and not _may_be_board(line)


def _content(text: str) -> list[Line]:
    """The lines without comments, blank lines and drawn borders."""
    lines = (_COMMENT.sub("", line) for line in tidy(text).split("\n"))
    return [
        Line(number, line)
        for number, line in enumerate(lines, 1)
        if line.strip(' ",;|\t') and not _BORDER.fullmatch(line)
    ]


def _without_label(line: str) -> str:
    """Without `Start:` or `Board =`."""
    label = _LABEL.match(line)
    return line[label.end() :] if label and not _may_be_board(label[0]) else line


def _is_title(line: str) -> bool:
    """Whether words have the upper hand. In a row with a slip in it, they do not."""
    if len(line) > _LONGEST_TITLE or _LIST.search(line):
        return False
    text = _without_title_numbers(line)
    tokens = _TOKEN.findall(text if WORD.search(text) else text.replace("/", " "))
    words = [token for token in tokens if _LETTER.search(token) and token.lower() not in GAP_SIGNS]
    if not tokens:  # a size or a date, alone
        return bool(re.search(rf"[xX\u00d7]|{_YEAR}[-/.]|[-/.]{_YEAR}", line))
    if not words or any(map(_counts_up, _between_words(line))):
        return False
    numbers = [token for token in tokens if re.fullmatch(r"[\d/]+", token)]
    return len(numbers) < len(words) + any(map(WORD.search, words))


def _without_title_numbers(line: str) -> str:
    """Without dates, times, sizes and ranges, unless their digits make a board, as in `12-30`."""
    tiles = "".join(sorted(re.findall(r"\d", line))).removeprefix("0")
    if len(tiles) >= _FEWEST_CELLS - 1 and "123456789".startswith(tiles):
        return line
    return _TITLE_NUMBER.sub(" ", line)


def _between_words(line: str) -> list[str]:
    return WORD.split(_without_title_numbers(line))


def _counts_up(text: str) -> bool:
    """Whether a text has the tiles of a whole board, give or take a slip."""
    numbers = re.findall(r"\d", text)
    if len(numbers) > 10:
        numbers = re.findall(r"\d{1,4}", text)
    tiles = {number for number in map(int, numbers) if number <= len(numbers)}
    return len(tiles) >= max(5, len(numbers) - 1) and len(_LETTER.findall(text)) <= 2


def _may_be_board(line: str) -> bool:
    """Whether there are cells enough for the smallest board, anywhere between the words."""
    parts = _between_words(line)
    for part in parts:
        cells, digits = len(re.findall(r"[\w.?*-]", part)), len(set(re.findall(r"\d", part)))
        if "/" in part and digits >= 2:
            cells += 1  # the gap may be an empty cell
        if cells >= _FEWEST_CELLS and (digits >= (2 if "/" in part else 3) or len(parts) == 1):
            return True
    return False


def _is_row_over(title: str, row: str) -> bool:
    """Whether what reads as a title has the form of the row under it, as `67x` over `123`."""
    cells, below = (
        _TOKEN.findall(_without_label(_without_title_numbers(title))),
        _TOKEN.findall(row),
    )
    if len(cells) == len(below) == 1:
        cells, below = list(cells[0]), list(below[0])
    return len(cells) == len(below) and sum(map(str.isdecimal, cells)) >= max(2, len(cells) - 1)
