"""What every platform tells a student, apart from the feedback on each test."""

import traceback
from collections.abc import Iterable

from puzzlog._text import printable
from puzzlog.errors import PuzzlogError, SubmissionError
from puzzlog.grading._plain_text import note_line
from puzzlog.grading._report import Language, Note, Report

NO_TEST_RAN = {"en": "No test ran.", "nl": "Er is geen enkele test uitgevoerd."}
_NOT_YOUR_FAULT = {
    "en": "There is no grade, because of a problem with the grader or the exercise. "
    "This says nothing about your code. Please tell your teacher.",
    "nl": "Er is geen beoordeling, door een probleem met de verbeteraar of de oefening. "
    "Dit zegt niets over je code. Verwittig je lesgever.",
}
_OUT_OF_TIME = {
    "en": "The time for grading ran out before the last test. Look for a query that does not end.",
    "nl": "De tijd was op voor de laatste test. Zoek een query die niet eindigt.",
}


class OutOfTime(PuzzlogError):
    """The platform's time ran out while the submission, and not the reference, was running."""


def for_student(error: Exception, language: Language) -> str:
    """Why there is no report. Most errors may quote the reference or a hidden test."""
    if isinstance(error, SubmissionError):
        return printable(str(error))
    return (_OUT_OF_TIME if isinstance(error, OutOfTime) else _NOT_YOUR_FAULT)[language]


def for_teacher(error: Exception) -> str:
    expected = isinstance(error, PuzzlogError | OSError)
    return printable(str(error) if expected else "".join(traceback.format_exception(error)))


def note_lines(report: Report, notes: Iterable[Note]) -> list[str]:
    return [printable(note_line(report, note)) for note in notes]


def has_syntax_error(report: Report) -> bool:
    return any(note.kind == "syntax" for note in report.notes)


def nothing_ran(report: Report) -> bool:
    return not report.accepted and not any(test.failed for test in report.tests)
