"""An exercise as the teacher wrote it, whatever its format. No Prolog has looked at it yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from puzzlog.errors import ExerciseError

GIVEN = "given.pl"
SOLUTION = "solution.pl"
MANIFEST = "exercise.toml"
STORED_ANSWERS = "answers.json"
GENERATORS, CHECKERS, FEEDBACK = "generators.pl", "checkers.pl", "feedback.pl"

OutputRule = Literal["exact", "lines", "words"]


class Predicate(NamedTuple):
    name: str
    """As Prolog writes it, with quotes where it needs them."""
    arity: int | None

    def __str__(self) -> str:
        return self.name if self.arity is None else f"{self.name}/{self.arity}"


@dataclass(frozen=True)
class Rules:
    banned: tuple[Predicate, ...] = ()
    """The cut is `!/0`."""
    required: tuple[Predicate, ...] = ()
    points: float | None = None
    """Without points of their own, a broken rule voids those of all tests."""

    def __bool__(self) -> bool:
        return bool(self.banned or self.required)


@dataclass(frozen=True)
class TestSpec:
    """One `[[test]]` of `exercise.toml`."""

    names: Mapping[str, str]
    line: int = 0
    points: float = 1
    hidden: bool = False
    queries: tuple[str, ...] = ()
    generator: str | None = None
    cases: int | None = None
    ordered: bool = False
    unique: bool = False
    deterministic: bool = False
    first: int | None = None
    checker: str | None = None
    output: OutputRule | None = None
    inferences: int | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Definition:
    name: str
    source: Path
    """What `Exercise.load` takes: the folder, or a lone plunit file in it."""
    folder: Path
    titles: Mapping[str, str]
    rules: Rules = Rules()
    given: Mapping[str, bytes] = field(default_factory=dict)
    """The files that a submission may see."""
    private: Mapping[str, bytes] = field(default_factory=dict)
    """The files that only the examiner sees."""
    tests: tuple[TestSpec, ...] = ()
    seed: int = 1
    predicates: tuple[Predicate, ...] = ()
    """Targets that the teacher named."""
    suites: tuple[str, ...] = ()
    """The private files that hold plunit tests."""
    simple: tuple[str, ...] = ()
    """The private files that hold Dodona's simple tests."""
    example: str | None = None
    """The private file with a right answer to the suites, if there is one."""
    unknown_is_error: tuple[Predicate, ...] | None = None
    """Dodona's `predefined`: if set, a call of any other undefined predicate breaks a rule."""

    def mistake(self, file: str, line: int | str | None, problem: str) -> ExerciseError:
        return mistake_in(self.folder / file, line, problem)


def mistake_in(path: Path, line: int | str | None, problem: str) -> ExerciseError:
    return ExerciseError(f"{path}{f', line {line}' if line else ''}: {problem}")


def file_stem(name: str) -> str:
    """What a directive that loads this file is matched on."""
    return PurePosixPath(name).name.partition(".")[0].lower()


def in_language(texts: Mapping[str, str], language: str) -> str:
    return texts.get(language) or next(iter(texts.values()))
