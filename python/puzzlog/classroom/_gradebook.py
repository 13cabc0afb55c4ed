"""Filling in a teacher's gradebook, and saying what did not fit."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from puzzlog.classroom._names import folded, person_key, resemble
from puzzlog.classroom._result import StudentResult, full_name
from puzzlog.classroom._sheets import Line, Sheet, number
from puzzlog.classroom._submission import Person
from puzzlog.classroom._table import as_text, csv_text, plain
from puzzlog.grading._report import Report

_NO_SUBMISSION = "Gradebook rows without a submission, left as they were"
_NO_ROW = "Submissions without a row in the gradebook"
_NO_GRADE = "Gradebook rows left as they were, since the submission has no grade"
_EXEMPT = "Gradebook rows left as they were, since they are marked EX or N/A"
_BY_NAME = "Gradebook rows matched by name, user name or email address instead of by id"
_OTHER_NAME = "Gradebook rows whose submission has the same id, but another name or a group's"
_REPLACED = "Grades in the gradebook that were replaced"
_LOCKED = "Gradebook rows that are locked, and that Moodle will skip"
_UNSCALED = "The gradebook has no Points Possible row, so the scores in it are not scaled."


def fill(
    sheet: Sheet, people: Sequence[Person], students: Sequence[StudentResult]
) -> tuple[str, list[str]]:
    """The sheet with each student's grade in it, and the warnings."""
    rows = [list(row) for row in sheet.table.rows]
    owners = _by_id(sheet, people)
    by_name = _by_name(sheet, people, owners)
    owners |= by_name
    said: dict[str, list[str]] = defaultdict(list)
    matched = set(owners.values())
    said[_NO_ROW] = [full_name(s) for place, s in enumerate(students) if place not in matched]
    for line in sheet.lines:
        row = rows[line.row]
        for column in sheet.text_columns:
            if not re.fullmatch(r'="[^"]*"', row[column]):  # Canvas's own way to keep text text
                row[column] = as_text(row[column])
        who = f"{line.name} ({line.id})" if line.name else line.id
        student = students[owners[line]] if line in owners else None
        before = plain(row[sheet.grade_column])
        if not student or not student.report:
            said[_NO_GRADE if student else _NO_SUBMISSION].append(who)
            continue
        if before.upper() in ("EX", "N/A"):
            said[_EXEMPT].append(who)
            continue
        grade = row[sheet.grade_column] = _grade(sheet, line, student.report)
        if line in by_name:
            said[_BY_NAME].append(who)
        elif not _is_named(line, student):
            said[_OTHER_NAME].append(f"{who}, handed in as {student.student}")
        if before not in ("", "-") and number(before) != number(grade):
            said[_REPLACED].append(f"{who}, {before} by {grade}")
        if line.locked:
            said[_LOCKED].append(who)
    warnings = [f"{what} ({len(who)}): {'; '.join(who)}." for what, who in said.items() if who]
    if sheet.lines[0].maximum is None:
        warnings.append(_UNSCALED)
    text = csv_text([sheet.table.header, *rows], sheet.table.separator, sheet.line_end)
    return "\ufeff" * sheet.byte_order_mark + text, warnings


def _grade(sheet: Sheet, line: Line, report: Report) -> str:
    grade = Decimal(str(report.score))
    if line.maximum is not None:
        # An exercise whose tests have no points is all or nothing.
        total = Decimal(str(report.max_score))
        grade = grade * line.maximum / total if total else line.maximum * report.accepted
    rounded = grade.quantize(Decimal(10) ** -sheet.decimals, ROUND_HALF_UP)
    return f"{rounded:f}".replace(".", sheet.decimal_mark)


def _by_id(sheet: Sheet, people: Sequence[Person]) -> dict[Line, int]:
    """Whose grade each row gets, where the download is from the gradebook's own platform."""
    own = {place: p for place, p in enumerate(people) if p.platform == sheet.platform}
    ids = {person.id: place for place, person in own.items()}
    matches = {line: ids[line.id] for line in sheet.lines if line.id in ids}
    # Moodle puts a group's id where it puts a student's, so the same number can mean either.
    sure = {n for line, n in matches.items() if line.name and resemble(line.name, own[n].name)}
    unsure: dict[str, list[int]] = defaultdict(list)
    for place in sorted(own.keys() - sure):
        unsure[folded(own[place].name)].append(place)
    in_groups = {
        line: places
        for line in sheet.lines
        for group in line.groups
        if matches.get(line) not in sure and (places := unsure.get(folded(group) or " "))
    }
    groups = {place for places in in_groups.values() for place in places}
    singles = {line: place for line, place in matches.items() if place not in groups}
    return {line: places[0] for line, places in in_groups.items() if len(places) == 1} | singles


def _by_name(sheet: Sheet, people: Sequence[Person], taken: dict[Line, int]) -> dict[Line, int]:
    """The same for the others, where exactly one row and one submission fit each other."""
    lines: dict[str, set[Line]] = defaultdict(set)
    for line in sheet.lines:
        for key in (person_key(line.name), *_logins(line.aliases)):
            lines[key].add(line)
    lines.pop("", None)
    claims: dict[Line, list[int]] = defaultdict(list)
    for place, person in enumerate(people):
        if person.platform != sheet.platform:
            logins = _logins((*person.aliases, person.name))
            fitting = set().union(*(lines.get(key, ()) for key in logins))
            fitting = fitting or lines.get(person_key(person.name), set())
            if len(fitting) == 1:
                claims[next(iter(fitting))].append(place)
    return {line: who[0] for line, who in claims.items() if len(who) == 1 and line not in taken}


def _logins(aliases: Sequence[str]) -> list[str]:
    """Keys that no name's key equals. An email address also stands for its user name."""
    return [f"@{key.casefold()}" for a in aliases if a for key in (a, a.partition("@")[0])]


def _is_named(line: Line, student: StudentResult) -> bool:
    """Whether the names agree, as far as blind marking shows them."""
    if student.student == student.student_id:
        return True
    return any(resemble(name, student.student) for name in (line.name, *line.groups))
