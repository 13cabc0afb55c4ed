"""Read a Dodona exercise: `evaluation/`, `workdir/`, and the keys of its Prolog judge."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import Definition, Predicate, Rules, mistake_in
from puzzlog.grading._existing import read_json
from puzzlog.grading._manifest import CUT, parse_predicate, read_teacher_file
from puzzlog.grading._report import LANGUAGES

EVALUATION, WORKDIR = "evaluation/", "workdir/"
_CONFIG, _SHARED_CONFIG = "config.json", "dirconfig.json"
_MOST_FILES = 1000
_CONSULT = re.compile(r"^%-\s+consult\s+(public|private)\s(.*)", re.MULTILINE)


def read_dodona_folder(folder: Path) -> Definition:
    config = read_json(folder / _CONFIG)
    keys: dict[str, Any] = {}
    for each in (*map(read_json, _shared_configs(folder)), config):
        keys |= each["evaluation"] if isinstance(each.get("evaluation"), dict) else {}
    definition = read_dodona(folder / EVALUATION, folder / WORKDIR, keys)
    names = config.get("description")
    names = names.get("names") if isinstance(names, dict) else None
    titles: dict[str, str] = (
        {key: str(names[key]) for key in LANGUAGES if key in names} if names else {}
    )
    examples = sorted(folder.glob("solution/*.pl"))[:1]
    example = {path.relative_to(folder).as_posix(): read_teacher_file(path) for path in examples}
    return replace(
        definition,
        titles=titles or definition.titles,
        private={**definition.private, **example},
        example=next(iter(example), None),
    )


def _shared_configs(folder: Path) -> list[Path]:
    """Dodona lets the folders above an exercise set defaults, from the repository's root down."""
    found: list[Path] = []
    for parent in folder.resolve().parents:
        found.insert(0, parent / _SHARED_CONFIG)
        if (parent / ".git").exists():
            break
    return found


def read_dodona(evaluation: Path, workdir: Path, keys: Mapping[str, Any]) -> Definition:
    """`keys` holds the exercise's `evaluation` settings, as a judge gets them."""
    folder = evaluation.parent
    private = _files_in(evaluation, EVALUATION)
    tests = [name for name in private if "/" not in name.removeprefix(EVALUATION)]
    for name in tests:
        if name.endswith(".qc.pl"):
            problem = "QuickCheck tests are not supported. Remove it, or rewrite it as a generator."
            raise mistake_in(evaluation / name.removeprefix(EVALUATION), None, problem)
    suites = tuple(name for name in tests if name.endswith(".unit.pl"))
    simple = tuple(name for name in tests if name.endswith(".simple.pl"))
    if not suites and not simple:
        raise ExerciseError(f"{evaluation} has no *.unit.pl and no *.simple.pl file.")
    # Dodona's README calls false the default, but its judge allows the cut unless told not to.
    cut_allowed = keys.get("cutallowed", True)
    if not isinstance(cut_allowed, bool):
        raise mistake_in(folder / _CONFIG, None, "`cutallowed` must be true or false.")
    return Definition(
        name=folder.resolve().name,
        source=folder,
        folder=folder,
        titles={"en": folder.resolve().name},
        rules=Rules(banned=() if cut_allowed else (CUT,)),
        given=_files_in(workdir, WORKDIR),
        private=private,
        suites=suites,
        simple=simple,
        unknown_is_error=_predefined(keys.get("predefined"), folder),
    )


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    if len(paths) > _MOST_FILES:
        raise ExerciseError(f"{folder} holds more than {_MOST_FILES} files.")
    return {prefix + path.relative_to(folder).as_posix(): read_teacher_file(path) for path in paths}


def _predefined(listed: object, folder: Path) -> tuple[Predicate, ...] | None:
    if listed is None:
        return None
    try:
        if not isinstance(listed, list):
            raise ValueError('`predefined` must be a list such as ["word/8"].')
        return tuple(parse_predicate(str(text)) for text in listed)
    except ValueError as error:
        raise mistake_in(folder / _CONFIG, None, str(error)) from None


def consulted_files(definition: Definition, simple: str, scope: str) -> list[str]:
    """What the `%- consult` comments of a simple test name, within `workdir/` or `evaluation/`."""
    prefix, files = (
        (WORKDIR, definition.given) if scope == "public" else (EVALUATION, definition.private)
    )
    text = definition.private[simple].decode()
    names = []
    for comment in _CONSULT.finditer(text):
        for name in re.findall(r'"/?([^"]+)"', comment[2]) if comment[1] == scope else ():
            known = [each for each in (name, f"{name}.pl") if prefix + each in files]
            if not known:
                line = text.count("\n", 0, comment.start()) + 1
                raise definition.mistake(simple, line, f"There is no {prefix}{name}.")
            names.append(known[0])
    return names
