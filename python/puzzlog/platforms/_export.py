"""Write what a teacher uploads to Gradescope or Dodona, with puzzlog itself inside."""

import json
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from puzzlog._files import files_in, new_folder, write_files, write_whole
from puzzlog._text import decode
from puzzlog.errors import InputError
from puzzlog.grading._definition import Definition
from puzzlog.grading._dodona_folder import EVALUATION
from puzzlog.grading._exercise import Exercise
from puzzlog.grading._manifest import CUT
from puzzlog.grading._report import LANGUAGES, Language
from puzzlog.platforms import _autograder, _dodona_judge
from puzzlog.platforms._bundle import (
    ZIP_COMMENT,
    Files,
    library,
    mode,
    script,
    under,
    zipped,
)

_DODONA_MEMORY = 500_000_000
"""Dodona's default leaves too little stack for a search that keeps its boards."""


def export(
    exercise: Exercise, to: Literal["gradescope", "dodona"], out: Path, lang: Language = "en"
) -> None:
    """Write a zip for Gradescope, with feedback in `lang`, or a new folder for Dodona."""
    definition = exercise._definition
    if to == "gradescope":
        _write_zip(out, _for_gradescope(definition, lang))
    else:
        judge = {"run": script("run"), "config.json": _json({})}
        judge |= under("lib", library("puzzlog.cli"))
        _write_folder(out, under("judge", judge) | under("exercise", _for_dodona(exercise)))


def _for_gradescope(definition: Definition, language: Language) -> Files:
    files, entry = _loadable(definition)
    settings = {
        "exercise": entry,
        "natural_language": language,
        "memory_limit": _autograder.DEFAULT_MEMORY,
        "time_limit": _autograder.DEFAULT_SECONDS,
    }
    return {
        **{name: script(name) for name in ("setup.sh", "run_autograder", "grader.sh")},
        _autograder.SETTINGS: _json(settings),
        **under(_autograder.EXERCISE, files),
        **under("lib", library(_autograder.__name__)),
    }


def _for_dodona(exercise: Exercise) -> Files:
    definition = exercise._definition
    files = {**definition.given, **definition.private}
    keys = {"handler": "puzzlog", "memory_limit": _DODONA_MEMORY} | _rule_keys(definition)
    if definition.tests:
        files = under("evaluation", files)
    elif not _is_from_dodona(definition):
        packed, keys["exercise"] = _loadable(definition)
        files = {EVALUATION + _dodona_judge.PACKED: zipped(packed)}
    config = {
        "type": "exercise",
        "programming_language": "prolog",
        "access": "private",
        "description": {"names": {lang: exercise.title(lang) for lang in LANGUAGES}},
        "evaluation": keys,
    }
    return files | under("description", _description(exercise)) | {"config.json": _json(config)}


def _description(exercise: Exercise) -> Files:
    definition = exercise._definition
    folder = definition.folder
    if _is_from_dodona(definition) and (own := files_in(folder / "description")):
        return own
    # Students download what is in `media/`. The neighbours of a plunit file may be answers.
    given = definition.given if definition.tests else {}
    links = "".join(f"\n- [`{name}`](<media/{name}>)" for name in given)
    files = under("media", given)
    for lang in LANGUAGES:
        names = [f"statement.{lang}.md", "statement.md", ".docs/instructions.md"]
        paths = [*(folder / name for name in names), *sorted(folder.glob("statement.*.md"))]
        found = [path for path in paths if path.is_file() and definition.source == folder]
        text = decode(found[0].read_bytes()) if found else exercise.title(lang)
        files[f"description.{lang}.md"] = f"{text.rstrip()}\n{links}\n".encode()
    return files


def _loadable(definition: Definition) -> tuple[Files, str]:
    """The files that grading needs, and the path among them that `Exercise.load` takes."""
    files = {**definition.given, **definition.private}
    if _is_from_dodona(definition):
        files["config.json"] = _json({"evaluation": _rule_keys(definition)})
    name = definition.folder.resolve().name if definition.source == definition.folder else "tests"
    entry = Path(name, definition.source.relative_to(definition.folder))
    return under(name, files), entry.as_posix()


def _is_from_dodona(definition: Definition) -> bool:
    return any(name.startswith(EVALUATION) for name in (*definition.suites, *definition.simple))


def _rule_keys(definition: Definition) -> dict[str, Any]:
    """Spelt out, since they may have come from a `dirconfig.json` above the exercise."""
    if not _is_from_dodona(definition):
        return {}
    keys: dict[str, Any] = {"cutallowed": CUT not in definition.rules.banned}
    if definition.unknown_is_error is not None:
        keys["predefined"] = list(map(str, definition.unknown_is_error))
    return keys


def _json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2)}\n".encode()


def _write_zip(out: Path, files: Files) -> None:
    if os.path.lexists(out) and not _is_our_zip(out):
        raise InputError(f"{out} exists, and is no earlier export. Choose another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, zipped(files))


def _is_our_zip(path: Path) -> bool:
    if path.is_file():
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return archive.comment == ZIP_COMMENT
    return False


def _write_folder(out: Path, files: Files) -> None:
    """An earlier export is not replaced either, since it has become two repositories."""
    with new_folder(out) as scratch:
        write_files(scratch, files)
        for name, content in files.items():
            (scratch / name).chmod(mode(content))
