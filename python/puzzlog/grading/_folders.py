"""Make exercise folders: a new one for a teacher, and a practice copy for a student."""

import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from puzzlog._files import prolog_folder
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
    paths = [path for path in model.rglob("*") if path.is_file()]
    _write_folder(folder, {path.relative_to(model).as_posix(): path.read_bytes() for path in paths})


def export_practice(exercise: Exercise, folder: Path, settings: Settings) -> None:
    definition = exercise._definition
    if not definition.tests or SOLUTION not in definition.private:
        raise InputError(
            f"A practice copy is made from a folder with {MANIFEST} and {SOLUTION}. "
            "Students can run plunit tests as they are."
        )

    def try_out(copy: Path) -> None:
        reference = {SOLUTION: definition.private[SOLUTION]}
        try:
            report = grade_with(Exercise.load(copy), reference, "en", settings)
            problem = "" if report.accepted else f"{SOLUTION} does not pass it."
        except ExerciseError as error:
            problem = str(error).replace(f"{copy}{os.sep}", "")
        if problem:
            raise ExerciseError(
                f"The practice copy does not work: {problem} Mind that {CHECKERS} must do "
                "without the reference and the generators there."
            )

    _, (part,) = exercise._answer_key(settings)
    _write_folder(folder, practice_files(definition, part), try_out)


def _write_folder(
    folder: Path, files: Mapping[str, bytes], try_out: Callable[[Path], None] | None = None
) -> None:
    """Whole or not at all, and never over something else."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already. Choose another name, or remove it first.")
    place = folder.resolve()
    scratch = place.with_name(f".{os.urandom(6).hex()}.part")
    try:
        for name, data in files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)
        if try_out:
            try_out(scratch)
        if place.exists():  # it may be the shell's working folder, which must stay the same one
            for entry in scratch.iterdir():
                entry.rename(place / entry.name)
        else:
            scratch.rename(place)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
