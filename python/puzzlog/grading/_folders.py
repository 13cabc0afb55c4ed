"""Make exercise folders: a new one for a teacher, and a practice copy for a student."""

import os
from pathlib import Path

from puzzlog._files import files_in, new_folder, prolog_folder, write_files
from puzzlog.errors import ExerciseError, InputError
from puzzlog.grading._definition import CHECKERS, MANIFEST, SOLUTION
from puzzlog.grading._exercise import Exercise, bundled_folders
from puzzlog.grading._grade import grade_with
from puzzlog.grading._practice import practice_files
from puzzlog.grading._process import Settings


def new_exercise(folder: Path, like: str | None = None) -> None:
    """A working exercise to edit: a small one, or a copy of a bundled one."""
    bundled = bundled_folders()
    if like is not None and like not in bundled:
        raise InputError(f"There is no bundled exercise {like!r}. There are {', '.join(bundled)}.")
    model = bundled[like] if like else prolog_folder() / "exercise-template"
    with new_folder(folder) as scratch:
        write_files(scratch, files_in(model))


def export_practice(exercise: Exercise, folder: Path, settings: Settings) -> None:
    definition = exercise._definition
    if not definition.tests or SOLUTION not in definition.private:
        raise InputError(
            f"A practice copy is made from a folder with {MANIFEST} and {SOLUTION}. "
            "Students can run plunit tests as they are."
        )

    _, (part,) = exercise._answer_key(settings)
    with new_folder(folder) as copy:
        write_files(copy, practice_files(definition, part))
        try:
            reference = {SOLUTION: definition.private[SOLUTION]}
            report = grade_with(Exercise.load(copy), reference, "en", settings)
            problem = "" if report.accepted else f"{SOLUTION} does not pass it."
        except ExerciseError as error:
            problem = str(error).replace(f"{copy}{os.sep}", "")
        if problem:
            raise ExerciseError(
                f"The practice copy does not work: {problem} Mind that {CHECKERS} must do "
                "without the reference and the generators there."
            )
