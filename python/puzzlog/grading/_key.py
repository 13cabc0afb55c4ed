"""The answer key: every test of an exercise, made ready to run, with what the reference gave."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzlog.grading._definition import Predicate, TestSpec

DEFAULT_BUDGET = 10_000_000
BUDGET_FACTOR = 100
SLOW_INFERENCES_PER_SECOND = 2_000_000


class Answer(NamedTuple):
    text: str
    unbound: int = 0
    """How many variables are left in it."""


class Operator(NamedTuple):
    priority: int
    kind: str
    name: str


class Case(NamedTuple):
    query: str
    shown: str
    """The query as the teacher typed it."""
    answers: tuple[Answer, ...]
    printed: str = ""


@dataclass(frozen=True)
class QueryTest:
    spec: TestSpec
    cases: tuple[Case, ...]
    """The smallest first."""
    budget: int


@dataclass(frozen=True)
class UnitTest:
    name: str
    selector: str
    """What `run_tests/1` takes."""
    query: str
    skip: str | None
    candidates: tuple[Predicate, ...]
    """If it calls only library predicates: those that it may be about."""
    budget: int
    seconds: float
    needs_candidate: bool = False
    """Whether a submission must define one of the candidates."""
    expects_undefined: bool = False


@dataclass(frozen=True)
class Part:
    """The tests that share their given code, and so can share a process."""

    files: dict[str, bytes]
    preload: tuple[str, ...]
    targets: tuple[Predicate, ...]
    operators: tuple[Operator, ...] = ()
    stateful: bool = False
    tests: tuple[QueryTest, ...] = ()
    unit_tests: tuple[UnitTest, ...] = ()
    indirect: bool = False
    """Some plunit test calls a goal that is only known when it runs."""
    free: tuple[Predicate, ...] = ()
    """The given rules that the reference does not call. A student's helper may have their name."""
    independent: bool = False
    """A known solution shows that no plunit test builds on another."""
    borrowed: tuple[Predicate, ...] = ()
    """The library predicates that plunit tests call. A submission may define one in earnest."""
    loads: tuple[str, ...] = ()
    """The stems of the files that plunit tests load, and that the submission stands in for."""

    @property
    def wanted(self) -> tuple[Predicate, ...]:
        """Every predicate that a submission may have to define."""
        candidates = (candidate for test in self.unit_tests for candidate in test.candidates)
        return tuple(dict.fromkeys((*self.targets, *candidates)))


def seconds_for(budget: int) -> float:
    """Enough processor time to use up a budget, so that the budget is what decides."""
    return 2 + budget / SLOW_INFERENCES_PER_SECOND
