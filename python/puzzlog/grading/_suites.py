"""Make the answer key of a plunit file: list its tests, and tell given code from the solution."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import Definition, Predicate
from puzzlog.grading._dodona_folder import EVALUATION, WORKDIR
from puzzlog.grading._examiner import Examiner, operators_in
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import BUDGET_FACTOR, DEFAULT_BUDGET, Part, UnitTest, seconds_for
from puzzlog.grading._process import Reply, Settings
from puzzlog.grading._reference import predicates_in
from puzzlog.grading._session import Session
from puzzlog.grading._unit_tests import has_passed, run_alone

SUITE = "puzzlog-suite.pl"
_BUDGET_WITHOUT_EXAMPLE = 30_000_000
_EXAMPLE_BUDGET = 1_000_000_000
_AMPLE_BUDGET = 200_000_000
_INFERENCES_PER_SECOND = 20_000_000
_SOLUTION_STEMS = {"solution", "submission", "answer", "student", "oplossing", "antwoord"}


class _Listing(NamedTuple):
    part: Part
    wants: list[str]
    """The stems of the files that the tests load."""


def plan_suite(definition: Definition, suite: str, settings: Settings) -> Part:
    if suite.startswith(EVALUATION):
        part, example = _dodona_part(definition, suite, settings), None
    else:
        part, example = _part_and_solution(definition, suite, settings)
    if not part.wanted:
        problem = "The tests call nothing that a submission must define, so any file would pass."
        raise definition.mistake(suite, None, problem)
    example = definition.private[definition.example] if definition.example else example
    return part if example is None else _fitted_to(example.decode(), part, settings)


def _stem(name: str) -> str:
    return PurePosixPath(name).name.partition(".")[0].lower()


def _dodona_part(definition: Definition, suite: str, settings: Settings) -> Part:
    workdir = {name.removeprefix(WORKDIR): data for name, data in definition.given.items()}
    helpers = {
        name.removeprefix(EVALUATION): data
        for name, data in definition.private.items()
        if name.startswith(EVALUATION) and name not in definition.suites + definition.simple
    }
    part, wants = _list_tests(definition, suite, workdir | helpers, settings)
    for stem in sorted(set(wants) - set(map(_stem, part.files)) - _SOLUTION_STEMS):
        problem = f"It loads {stem}, which is neither in {WORKDIR} nor in {EVALUATION}."
        raise definition.mistake(suite, None, problem)
    return replace(part, files=workdir | part.files)


def _part_and_solution(
    definition: Definition, suite: str, settings: Settings
) -> tuple[Part, bytes | None]:
    """The submission takes the place of the solution that the tests load. The rest is given."""
    files = dict(definition.given)
    own_stem = re.sub(r"^tests?[-_]?|[-_]?tests?$", "", _stem(suite))

    def without(stems: Collection[str]) -> _Listing:
        kept = {name: data for name, data in files.items() if not _is_named(name, stems)}
        return _list_tests(definition, suite, kept, settings)

    named = _SOLUTION_STEMS | {own_stem, _stem(suite)}
    part, wants = without(named)
    given = [name for name in part.files if _is_named(name, wants)]
    absent = [stem for stem in wants if not any(_is_named(name, [stem]) for name in given)]
    if given and not absent and (not part.targets or _passes_some(part, settings)):
        if len(given) > 1:
            raise definition.mistake(
                suite,
                None,
                f"It loads {', '.join(given)}, and it is unclear which of these the submission "
                "replaces. Move that file out of the folder.",
            )
        absent = [_stem(given[0])]
        part, _ = without(absent)
    solutions = [data for name, data in files.items() if _is_named(name, absent)]
    if solutions:  # a submission may well load the same files as this solution does
        with suppress(ExerciseError):
            loaded = without(()).part.files
            more = {name: data for name, data in loaded.items() if not _is_named(name, absent)}
            part = replace(part, files=more | part.files)
    return replace(part, loads=tuple(absent)), solutions[0] if len(solutions) == 1 else None


def _is_named(name: str, stems: Collection[str]) -> bool:
    return _is_prolog(name) and _stem(name) in stems


def _is_prolog(name: str) -> bool:
    return name.endswith((".pl", ".pro"))


def _passes_some(part: Part, settings: Settings) -> bool:
    """Whether the files that were taken for given code already pass a test."""
    with Session(part, {"empty.pl": ""}, ["empty.pl"], [], settings) as session:
        tests = [test for test in part.unit_tests if test.skip is None and not test.candidates]
        return any(has_passed(run_alone(test, session)) for test in tests)


def _list_tests(
    definition: Definition, suite: str, files: dict[str, bytes], settings: Settings
) -> _Listing:
    with Examiner(replace(definition, private={}), Part(files, (), ()), settings) as examiner:
        job = term("suite", Atom(suite), definition.private[suite].decode())
        reply = examiner.ask(job, suite)
        lines = {record[0]: record[1] for record in reply.of_kind("line")}
        for record in reply.records:
            if record[:2] == ["fault", SUITE]:
                record[1:3] = suite, lines.get(record[2], "")
        examiner.raise_faults(reply)
    tests = _unit_tests(reply, _stem(suite) if len(definition.suites) > 1 else None)
    if not tests:
        problem = "There is no test. Tests stand between begin_tests/1 and end_tests/1."
        raise definition.mistake(suite, None, problem)
    loaded = {record[0]: record[1] for record in reply.of_kind("given")}
    kept = {name: data for name, data in files.items() if name in loaded or not _is_prolog(name)}
    part = Part(
        kept | {SUITE: reply.of_kind("text")[0][0].encode()},
        (*(name for name, how in loaded.items() if how == "directly"), SUITE),
        tuple(predicates_in(reply, "target")),
        operators_in(reply),
        stateful=bool(reply.of_kind("stateful")),
        unit_tests=tests,
        borrowed=tuple(predicates_in(reply, "borrowed")),
    )
    return _Listing(part, list(dict.fromkeys(stem for (stem,) in reply.of_kind("wants"))))


def _unit_tests(reply: Reply, file: str | None) -> tuple[UnitTest, ...]:
    several_units = len({record[1] for record in reply.of_kind("test")}) > 1
    seen: Counter[str] = Counter()
    tests: list[UnitTest] = []
    for kind, *fields in reply.records:
        if kind == "test":
            selector, unit, name, skip, timeout, query = fields
            name = ": ".join(filter(None, (file, unit if several_units else None, name)))
            seen[name] += 1
            name += f" ({seen[name]})" if seen[name] > 1 else ""
            reason = None if skip == "run" else skip.removeprefix("skip ")
            budget = max(_BUDGET_WITHOUT_EXAMPLE, int(float(timeout) * _INFERENCES_PER_SECOND))
            seconds = max(float(timeout), seconds_for(_BUDGET_WITHOUT_EXAMPLE))
            tests.append(UnitTest(name, selector, query, reason, (), budget, seconds))
        elif kind == "candidate":
            candidates = (*tests[-1].candidates, Predicate(fields[0], int(fields[1])))
            tests[-1] = replace(tests[-1], candidates=candidates)
    return tuple(tests)


def _fitted_to(example: str, part: Part, settings: Settings) -> Part:
    """A known solution tells which library names a submission defines, and what each test costs."""
    tests = list(part.unit_tests)
    with Session(part, {"example.pl": example}, ["example.pl"], [], settings) as session:
        targets = tuple(predicates_in(session.loading, "linked")) or part.targets
        for number, test in enumerate(tests):
            if test.skip is not None:
                continue
            ample = replace(test, budget=_EXAMPLE_BUDGET, seconds=seconds_for(_AMPLE_BUDGET))
            if not has_passed(outcome := run_alone(ample, session)):
                break
            used = outcome.inferences
            budget = max(DEFAULT_BUDGET, min(BUDGET_FACTOR * used, _AMPLE_BUDGET + 10 * used))
            if test.budget > _BUDGET_WITHOUT_EXAMPLE:  # the teacher set a timeout
                budget = max(budget, test.budget)
            tests[number] = replace(test, budget=budget, seconds=seconds_for(budget))
    return replace(part, targets=targets, unit_tests=tuple(tests))
