"""Read tests that were written for another grader: a plunit file, or an Exercism folder."""

import json
import re
from pathlib import Path
from typing import Any

from puzzlog._text import decode
from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import MANIFEST, Definition, mistake_in
from puzzlog.grading._manifest import read_teacher_file

_EXERCISM_CONFIG = ".meta/config.json"
_PROLOG_SUFFIXES = (".pl", ".pro")
_MOST_NEIGHBOURS = 5000


def read_existing(path: Path) -> Definition:
    if not path.is_dir():
        suites = {path.name: read_teacher_file(path, as_prolog=True)}
        return _with_neighbours(path, path.parent, path.name.partition(".")[0], suites)
    if (path / "evaluation").is_dir():
        from puzzlog.grading._dodona_folder import read_dodona_folder

        return read_dodona_folder(path)
    listed = read_json(path / _EXERCISM_CONFIG).get("files")
    names = _listed(path, listed, "test") or [file.name for file in sorted(path.glob("*.plt"))]
    if not names:
        raise ExerciseError(
            f"{path} is no exercise: it has no {MANIFEST}, no *.plt file and no evaluation folder."
        )
    suites = {name: read_teacher_file(path / name, as_prolog=True) for name in names}
    examples = [name for name in _listed(path, listed, "example") if (path / name).is_file()]
    return _with_neighbours(path, path, path.resolve().name, suites, *examples[:1])


def read_json(path: Path) -> dict[str, Any]:
    """The object in a configuration file, which need not exist."""
    if not path.exists():
        return {}
    try:
        found = json.loads(decode(read_teacher_file(path)))
    except json.JSONDecodeError as error:
        raise mistake_in(path, error.lineno, f"{error.msg}.") from None
    if not isinstance(found, dict):
        raise mistake_in(path, 1, "The file must hold one JSON object.")
    return found


def _listed(folder: Path, files: object, role: str) -> list[str]:
    names = files.get(role, []) if isinstance(files, dict) else []
    if not isinstance(names, list) or not all(map(_is_inside, names)):
        problem = f"`files.{role}` must list files in the exercise's folder."
        raise mistake_in(folder / _EXERCISM_CONFIG, None, problem)
    return names


def _is_inside(name: object) -> bool:
    return isinstance(name, str) and not Path(name).is_absolute() and ".." not in Path(name).parts


def _with_neighbours(
    source: Path, folder: Path, name: str, suites: dict[str, bytes], example: str | None = None
) -> Definition:
    private = dict(suites)
    for other in (example, _EXERCISM_CONFIG):
        if other and source == folder and (folder / other).is_file():
            private[other] = read_teacher_file(folder / other)
    return Definition(
        name=name,
        source=source,
        folder=folder,
        titles={"en": name},
        given=_mentioned_files(folder, suites),
        private=private,
        suites=tuple(suites),
        example=example,
    )


def _mentioned_files(folder: Path, suites: dict[str, bytes]) -> dict[str, bytes]:
    """The files near the tests that these might load or open. Prolog tells later which do count."""
    from itertools import chain, islice

    near = islice(chain(folder.glob("[!.]*"), folder.glob("[!.]*/[!.]*")), _MOST_NEIGHBOURS)
    unread = {path.relative_to(folder).as_posix() for path in near} - suites.keys()
    found: dict[str, bytes] = {}
    texts = [data.decode() for data in suites.values()]
    while texts:
        text = texts.pop()
        for name in sorted(unread):
            is_prolog = name.endswith(_PROLOG_SUFFIXES)
            word = name.rpartition(".")[0] if is_prolog else name
            if "." in name and word in text and _has_word(text, word) and (folder / name).is_file():
                unread.remove(name)
                found[name] = read_teacher_file(folder / name)
                texts += [found[name].decode()] * is_prolog
    return found


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))
