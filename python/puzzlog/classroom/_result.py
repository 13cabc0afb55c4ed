"""What grading a class gives."""

from dataclasses import dataclass, field
from typing import Literal

from puzzlog.classroom._submission import Platform
from puzzlog.grading._report import Report

Outcome = Literal["graded", "needs-person", "grader-fault"]


@dataclass(frozen=True, kw_only=True)
class StudentResult:
    """One student's grade, or the reason why there is none."""

    student: str
    student_id: str
    """The platform's id, or the name of the file or folder. No two students share one."""
    status: Outcome
    report: Report | None = field(default=None, repr=False)
    """None unless the status is `graded`."""
    reason: str = ""
    late: bool = False
    attempts: int = 1
    files: tuple[str, ...] = ()
    """The names of all that was handed in for the attempt that counts."""
    remarks: tuple[str, ...] = ()
    feedback: str
    """The student's page, from the output folder."""


@dataclass(frozen=True, kw_only=True)
class ClassResult:
    """All students, in the order of their names."""

    platform: Platform
    students: tuple[StudentResult, ...]
    similar: tuple[tuple[str, str], ...]
    """The ids of each pair with similar code, the closest pair first."""
    warnings: tuple[str, ...]
    """What the teacher should check, such as rows of the gradebook that got no grade."""
    reused: int
    """How many reports came from an earlier run."""
    gradebook_column: str | None = None
    """The header of the column that was filled in."""


def full_name(result: StudentResult) -> str:
    """The name, and the id if that adds something."""
    same = result.student == result.student_id
    return result.student if same else f"{result.student} ({result.student_id})"


def points(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")
