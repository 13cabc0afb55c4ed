"""Reading a teacher's Moodle grading worksheet or Canvas export: who is where, and out of what."""

import codecs
import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, takewhile
from pathlib import Path
from typing import Literal

from puzzlog._text import quoted, read_bytes
from puzzlog.classroom._names import Assignment
from puzzlog.classroom._table import LARGEST_TABLE, Row, Table, label, plain, read_table
from puzzlog.errors import InputError

_NUMBER = re.compile(r"(\d{1,9}(?:[., ']\d{3}(?=[., '])){0,3})(?:([.,])(\d{1,9}))?")
_PARTICIPANT = re.compile(r"\D+?(\d{1,30})")
_NO = {"no", "nee", "nein", "non", "não", "nej", "nie", "ne", "ei", "нет"}
_CANVAS_ASSIGNMENT = re.compile(r"(.*?) ?\((\d+)\)")
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_LOGINS = ("SIS User ID", "SIS Login ID", "Integration ID")


@dataclass(frozen=True)
class Line:
    """A student's row."""

    row: int
    id: str
    name: str
    """Empty under blind marking."""
    aliases: tuple[str, ...]
    maximum: Decimal | None
    groups: tuple[str, ...] = ()
    """The cells that may name the student's group."""
    locked: bool = False


@dataclass(frozen=True)
class Sheet:
    platform: Literal["moodle", "canvas"]
    table: Table
    lines: list[Line]
    grade_column: int
    text_columns: list[int]
    """Those that students can write in, and that the platform does not import."""
    decimal_mark: str
    decimals: int
    byte_order_mark: bool
    line_end: str

    @property
    def grade_header(self) -> str:
        return plain(self.table.header[self.grade_column])


@dataclass(frozen=True)
class _Layout:
    lines: list[Line]
    grade_column: int
    text_columns: list[int]
    numbers: list[str]
    """Cells that show how the sheet writes a number, the surest first."""


def read_sheet(path: Path, assignment: Assignment) -> Sheet:
    data = read_bytes(path, LARGEST_TABLE)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or a zip. The gradebook must be a CSV file.")
    platform: Literal["moodle", "canvas"]
    if table := read_table(str(path), data, _starts_canvas):
        platform, layout = "canvas", _canvas(path, table, assignment)
    elif table := read_table(str(path), data, _starts_moodle):
        platform, layout = "moodle", _moodle(path, table)
    else:
        raise InputError(
            f"{path} is neither a Moodle grading worksheet, with rows such as 'Participant 123', "
            "nor a Canvas export, with the columns Student and ID."
        )
    if not layout.lines:
        raise InputError(f"{path} has no students.")
    decimals = (found for cell in layout.numbers if (found := _NUMBER.fullmatch(plain(cell))))
    shown = next((found for found in decimals if found[2]), None)
    return Sheet(
        platform,
        table,
        layout.lines,
        layout.grade_column,
        layout.text_columns,
        decimal_mark=shown[2] if shown else "," if table.separator == ";" else ".",
        decimals=max(2, len(shown[3])) if shown else 2,
        byte_order_mark=data.startswith(codecs.BOM_UTF8) or not _is_utf8(data),
        line_end="\r\n" if b"\r" in data else "\n",
    )


def number(cell: str) -> Decimal | None:
    """The last point or comma is the decimal mark, as it is to both platforms."""
    found = _NUMBER.fullmatch(plain(cell))
    return Decimal(re.sub(r"\D", "", found[1]) + "." + (found[3] or "0")) if found else None


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _starts_moodle(rows: list[Row]) -> bool:
    header = [label(cell) for cell in rows[0]]
    if sum(map(bool, header)) < 3:
        return False
    if "identifier" in header:
        return True
    first = [_PARTICIPANT.fullmatch(plain(row[0])) for row in rows[:2]]
    return len(first) == 2 and not first[0] and bool(first[1])


def _moodle(path: Path, table: Table) -> _Layout:
    """The headers are in the teacher's language, so the columns are found by their place too."""
    identifier = table.column("Identifier") or 0
    rows = {}
    for place, row in enumerate(table.rows):
        if found := _PARTICIPANT.fullmatch(plain(row[identifier])):
            _check_width(path, table, row, identifier)
            rows[place] = found[1], [plain(cell) for cell in row]
    if not rows:
        raise InputError(f"{path} has no students: no row is for a 'Participant' with a number.")
    grade, maximum = _moodle_grade_columns(path, table, [row for _, row in rows.values()])
    name = table.column("Full name")
    if name is None and grade > identifier + 2 and label(table.header[identifier + 1]) != "status":
        name = identifier + 1
    lines = []
    for place, (participant, row) in rows.items():
        if not number(row[maximum]):
            raise InputError(
                f"In {path}, the maximum grade of {row[identifier]} is {quoted(row[maximum])}, "
                "and not a number above zero."
            )
        between = row[identifier + 2 : grade - 1]
        lines.append(
            Line(
                place,
                participant,
                "" if name is None else row[name],
                tuple(cell for cell in between if cell and " " not in cell),
                number(row[maximum]),
                # The group follows the status, and only a marker's name can come after it.
                groups=tuple(filter(None, row[max(identifier + 2, grade - 2) : grade])),
                locked=any(cell.lower() in _NO for cell in row[maximum + 1 : maximum + 3]),
            )
        )
    numbers = [row[column] for column in (maximum, grade) for _, row in rows.values()]
    texts = [column for column in (name, table.column("Online text")) if column is not None]
    return _Layout(lines, grade, texts, numbers)


def _moodle_grade_columns(path: Path, table: Table, rows: list[Row]) -> tuple[int, int]:
    grade, maximum = table.column("Grade"), table.column("Maximum grade")
    if grade is not None and maximum is not None:
        return grade, maximum
    # The maximum is one number for all, after a column of numbers and blanks, and before words.
    fitting = [
        column
        for column in range(3, len(table.header))
        if len({number(row[column]) for row in rows}) == 1
        and number(rows[0][column])
        and all(row[column - 1] in ("", "-") or number(row[column - 1]) is not None for row in rows)
        and all(re.match(r"[^\W\d]|$", "".join(row[column + 1 : column + 2])) for row in rows)
    ]
    written_as_grade = [column for column in fitting if not rows[0][column].isdigit()]
    if len(fitting := written_as_grade or fitting) != 1:
        raise InputError(
            f"Cannot tell which columns of {path} hold the grade and its maximum. Use the "
            "worksheet as Moodle gives it, of an assignment with points instead of a scale."
        )
    return fitting[0] - 1, fitting[0]


def _starts_canvas(rows: list[Row]) -> bool:
    header = set(map(label, rows[0]))
    return {"student", "id"} <= header or {"lastname", "firstname", "id"} <= header


def _canvas(path: Path, table: Table, assignment: Assignment) -> _Layout:
    names = [n for n in map(table.column, ("Student", "LastName", "FirstName")) if n is not None]
    logins = [n for n in map(table.column, _CANVAS_LOGINS) if n is not None]
    identifier = table.column("ID") or 0
    options = {
        column: [plain(header), found[1], found[2]]
        for column, header in enumerate(table.header)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(plain(header)))
        and not _CANVAS_TOTAL.search(header)
    }
    if not options:
        raise InputError(
            f"{path} has no column for an assignment, such as 'Homework 1 (123)'. "
            "Publish the assignment in Canvas, and export the gradebook again."
        )
    grade = assignment.choose(options, str(path))
    # The rows above the students have no id. One of them holds the maxima, whatever it is called.
    above = takewhile(lambda row: not plain(row[identifier]), table.rows)
    named = (row for row in table.rows if label(row[names[0]]) == "pointspossible")
    possible = next(chain(named, (row for row in above if _is_maxima(row, grade, logins))), None)
    maximum = number(possible[grade]) if possible else None
    if possible and not maximum:
        raise InputError(
            f"In {path}, Points Possible for {options[grade][0]} is {quoted(possible[grade])}, "
            "and not a number above zero."
        )
    lines = []
    for place, row in enumerate(table.rows):
        _check_width(path, table, row, names[0])
        name = ", ".join(re.sub(r'^="(.*)"$', r"\1", plain(row[n])) for n in names).strip(", ")
        if row is not possible and (name or plain(row[identifier])):
            aliases = tuple(plain(row[n]) for n in logins)
            user = re.sub(r"^(\d+)[.,]0+$", r"\1", plain(row[identifier]))
            lines.append(Line(place, user, name, aliases, maximum))
    numbers = [row[grade] for row in ([possible] if possible else []) + table.rows]
    return _Layout(lines, grade, names, numbers + [c for row in table.rows for c in row[grade:]])


def _is_maxima(row: Row, grade: int, logins: list[int]) -> bool:
    return bool(number(row[grade])) and not any(plain(row[column]) for column in logins)


def _check_width(path: Path, table: Table, row: Row, who: int) -> None:
    """A separator in a cell without quotes would move the grade to another column."""
    if any(map(plain, row[len(table.header) :])):
        raise InputError(
            f"In {path}, the row of {quoted(row[who])} has more cells than the header. "
            "Download the file again."
        )
