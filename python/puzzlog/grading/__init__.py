"""Grade Prolog homework: `grade(Exercise.load("sliding-successor"), "answer.pl")`."""

from puzzlog.grading._exercise import Exercise
from puzzlog.grading._grade import grade
from puzzlog.grading._report import Note, Report, Status, TestResult

__all__ = ["Exercise", "Note", "Report", "Status", "TestResult", "grade"]
