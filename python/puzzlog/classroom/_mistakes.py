"""The class grouped by mistake: submissions that fail the same tests in the same way."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from puzzlog.classroom._result import StudentResult
from puzzlog.grading._report import Report, TestResult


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


def by_mistake(students: Sequence[StudentResult]) -> list[Mistake]:
    """The groups, largest first. Who was accepted or has no grade is in none."""
    groups: dict[object, list[tuple[StudentResult, Report]]] = defaultdict(list)
    for student in students:
        if (report := student.report) and not report.accepted:
            verdicts = tuple((test.status, test.score) for test in report.tests)
            groups[report._behaviour, verdicts].append((student, report))
    return sorted(map(_mistake, groups.values()), key=lambda mistake: -len(mistake.students))


def mistake_numbers(mistakes: Sequence[Mistake]) -> dict[str, int]:
    """The number of each student's group, by id."""
    return {
        student.student_id: number
        for number, mistake in enumerate(mistakes, 1)
        for student in mistake.students
    }


def _mistake(members: list[tuple[StudentResult, Report]]) -> Mistake:
    hints = Counter(_hint(report) for _, report in members)

    def rank(member: tuple[StudentResult, Report]) -> tuple[int, int]:
        return -hints[_hint(member[1])], sum(map(len, member[1].sources.values()))

    sample, report = min(members, key=rank)
    students = tuple(student for student, _ in members)
    return Mistake(students, sample, report, _telling(report), _hint(report))


def _telling(report: Report) -> TestResult | None:
    failed = [test for test in report.tests if test.failed]
    return min(failed, key=lambda test: (not test.hints, test.hidden), default=None)


def _hint(report: Report) -> str:
    """What the grader takes the mistake for, or else the first thing that it said."""
    test = _telling(report)
    errors = (note.text for note in report.notes if note.severity == "error")
    return next(errors, test.hints[0] if test and test.hints else "")
