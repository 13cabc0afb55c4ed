"""Find an exercise, and keep its answer key."""

import hashlib
import os
import pickle
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from puzzlog._files import prolog_folder, write_whole
from puzzlog.errors import ExerciseError
from puzzlog.grading._cache import cache_file
from puzzlog.grading._definition import MANIFEST, SOLUTION, Definition, in_language
from puzzlog.grading._key import Part
from puzzlog.grading._manifest import read_folder
from puzzlog.grading._process import Process, Settings
from puzzlog.grading._state import grader_digest
from puzzlog.swipl._install import find_prolog

_PLANNING = threading.Lock()


def bundled_folders() -> dict[str, Path]:
    manifests = sorted(prolog_folder().glob(f"exercises/*/{MANIFEST}"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


class Exercise:
    """What submissions are graded on. Get one with `Exercise.load`."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._key: tuple[str, tuple[Part, ...]] | None = None

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str]) -> Self:
        """A bundled exercise, an exercise folder, a plunit file, or an Exercism or Dodona folder.

        Raises ExerciseError, with file and line, for a mistake that shows without running Prolog.
        """
        path = Path(name_or_path)
        if path.name == MANIFEST and path.is_file():
            path = path.parent
        if (path / MANIFEST).exists():
            return cls(read_folder(path))
        bundled = bundled_folders()
        if isinstance(name_or_path, str) and name_or_path in bundled:
            return cls(read_folder(bundled[name_or_path]))
        if not path.exists():
            raise ExerciseError(
                f"There is no exercise {os.fspath(name_or_path)!r}: it is no file or folder, "
                f"and the bundled ones are {', '.join(bundled)}."
            )
        from puzzlog.grading._existing import read_existing

        return cls(read_existing(path))

    @property
    def name(self) -> str:
        return self._definition.name

    def title(self, lang: str = "en") -> str:
        return in_language(self._definition.titles, lang)

    def prepare(self, trust: bool = False) -> str:
        """Work out the reference's answers now, and check that submissions can be isolated.

        Returns a digest that changes whenever the exercise, the grader or SWI-Prolog does.
        """
        settings = Settings(trust)
        digest, _ = self._answer_key(settings)
        Process("plain", {}, settings).close()
        return digest

    def _answer_key(self, settings: Settings) -> tuple[str, tuple[Part, ...]]:
        with _PLANNING:
            if self._key is None:
                content = repr(replace(self._definition, source=Path(), folder=Path()))
                digest = hashlib.sha256(f"{grader_digest(find_prolog())}{content}".encode())
                name = digest.hexdigest()[:32]
                self._key = name, _cached_key(cache_file(f"{name}.key"), self._definition, settings)
        return self._key

    def __repr__(self) -> str:
        return f"<Exercise {self.name!r}>"


def _cached_key(path: Path, definition: Definition, settings: Settings) -> tuple[Part, ...]:
    with suppress(OSError):
        data = path.read_bytes()
        if data[:32] == hashlib.sha256(data[32:]).digest():
            cached: tuple[Part, ...] = pickle.loads(data[32:])
            return cached
    parts = _plan(definition, settings)
    data = pickle.dumps(parts)
    with suppress(OSError):
        write_whole(path, hashlib.sha256(data).digest() + data)
    return parts


def _plan(definition: Definition, settings: Settings) -> tuple[Part, ...]:
    if not definition.tests:
        from puzzlog.grading._simple_tests import plan_simple
        from puzzlog.grading._suites import plan_suite

        return (
            *(plan_suite(definition, file, settings) for file in definition.suites),
            *(plan_simple(definition, file, settings) for file in definition.simple),
        )
    if SOLUTION not in definition.private:
        from puzzlog.grading._practice import stored_part

        return (stored_part(definition),)
    from puzzlog.grading._reference import plan_queries

    return (plan_queries(definition, settings),)
