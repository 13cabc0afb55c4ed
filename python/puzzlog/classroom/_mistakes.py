"""The class grouped by mistake: submissions that fail the same tests in the same way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from puzzlog.classroom._result import StudentResult
from puzzlog.grading._report import Report, Status, TestResult


@dataclass(frozen=True)
class Mistake:
    students: tuple[StudentResult, ...]
    sample: StudentResult
    """The member with the least code, among those who got the group's most common hint."""
    report: Report
    """The sample's."""
    test: TestResult | None
    """The sample's failed test that says most."""
    hint: str
    hinted: int
    """How many members got that hint. The same behaviour can have several causes."""


def by_mistake(students: Sequence[StudentResult]) -> list[Mistake]:
    """The groups, largest first. Who was accepted or has no grade is in none."""
    groups: dict[object, list[tuple[StudentResult, Report]]] = defaultdict(list)
    for student in students:
        if (report := student.report) and not report.accepted:
            groups[_behaviour(report)].append((student, report))
    return sorted(map(_mistake, groups.values()), key=lambda mistake: -len(mistake.students))


def mistake_numbers(mistakes: Sequence[Mistake]) -> dict[str, int]:
    """The number of each student's group, by id."""
    return {
        student.student_id: number
        for number, mistake in enumerate(mistakes, 1)
        for student in mistake.students
    }


def _behaviour(report: Report) -> object:
    verdicts = tuple((test.status, test.score) for test in report.tests)
    if all(test.status is Status.UNDEFINED for test in report.tests if test.failed):
        # The name of what is missing is the student's own, so it makes no other mistake.
        return verdicts, any(note.kind == "syntax" for note in report.notes)
    return verdicts, report._behaviour


def _mistake(members: list[tuple[StudentResult, Report]]) -> Mistake:
    causes = Counter(_cause(report) for _, report in members)

    def rank(member: tuple[StudentResult, Report]) -> tuple[int, int]:
        return -causes[_cause(member[1])], sum(map(len, member[1].sources.values()))

    sample, report = min(members, key=rank)
    students = tuple(student for student, _ in members)
    hinted = causes[_cause(report)]
    return Mistake(students, sample, report, _telling(report), _hint(report), hinted)


def _cause(report: Report) -> str:
    """Equal for hints that differ only in a line number or a name."""
    hint = _hint(report)
    kinds = (note.kind for note in report.notes if note.text == hint)
    return next(kinds, re.sub(r"\S+/\d+|\d+", "", hint))


def _telling(report: Report) -> TestResult | None:
    failed = [test for test in report.tests if test.failed]
    return min(failed, key=lambda test: (not test.hints, test.hidden), default=None)


def _hint(report: Report) -> str:
    """What the grader takes the mistake for, or else the first thing that it said."""
    test = _telling(report)
    errors = (note.text for note in report.notes if note.severity == "error")
    return next(errors, test.hints[0] if test and test.hints else "")
