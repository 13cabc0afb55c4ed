"""Grade a whole class: a platform's download in; grades, feedback and an overview out."""

from puzzlog.classroom._grade_class import grade_class
from puzzlog.classroom._result import ClassResult, StudentResult

__all__ = ["ClassResult", "StudentResult", "grade_class"]
