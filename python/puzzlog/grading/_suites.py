"""Make the answer key of a plunit file: list its tests, and tell given code from the solution."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import Definition, Predicate, file_stem
from puzzlog.grading._dodona_folder import EVALUATION, WORKDIR
from puzzlog.grading._examiner import Examiner, operators_in
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import BUDGET_FACTOR, Part, UnitTest, seconds_for
from puzzlog.grading._process import Reply, Settings
from puzzlog.grading._reference import predicates_in
from puzzlog.grading._session import Session, source_list
from puzzlog.grading._unit_tests import has_passed, run_alone

SUITE = "puzzlog-suite.pl"
_LEAST_BUDGET = 30_000_000
_EXAMPLE_BUDGET = 1_000_000_000
_AMPLE_BUDGET = 200_000_000
_INFERENCES_PER_SECOND = 20_000_000
_GIVEN_STEMS = {"given", "database", "db", "data", "facts", "kb", "helpers", "utils", "common"}
_SOLUTION_STEMS = {"solution", "submission", "answer", "student", "oplossing", "antwoord"}


class _Listing(NamedTuple):
    part: Part
    wants: list[str]
    """The stems of the files that the tests load."""
    calls_stub: bool
    calls_rule: bool
    """Whether a test calls a rule in one of those files."""


def plan_suite(definition: Definition, suite: str, settings: Settings) -> Part:
    if suite.startswith(EVALUATION):
        part, example = _dodona_part(definition, suite, settings), None
    else:
        part, example = _part_and_solution(definition, suite, settings)
    if not part.wanted and not part.indirect:
        problem = "The tests call nothing that a submission must define, so any file would pass."
        raise definition.mistake(suite, None, problem)
    example = definition.private[definition.example] if definition.example else example
    return part if example is None else _fitted_to(example.decode(), part, settings)


def _dodona_part(definition: Definition, suite: str, settings: Settings) -> Part:
    workdir = {name.removeprefix(WORKDIR): data for name, data in definition.given.items()}
    helpers = {
        name.removeprefix(EVALUATION): data
        for name, data in definition.private.items()
        if name.startswith(EVALUATION) and name not in definition.suites + definition.simple
    }
    part, wants, *_ = _list_tests(definition, suite, workdir | helpers, settings, {})
    for stem in sorted(set(wants) - set(map(file_stem, part.files)) - _SOLUTION_STEMS):
        problem = f"It loads {stem}, which is neither in {WORKDIR} nor in {EVALUATION}."
        raise definition.mistake(suite, None, problem)
    return replace(part, files=workdir | part.files)


def _part_and_solution(
    definition: Definition, suite: str, settings: Settings
) -> tuple[Part, bytes | None]:
    """The submission takes the place of the solution that the tests load. The rest is given."""
    files = dict(definition.given)
    own_stem = re.sub(r"^tests?[-_]?|[-_]?tests?$", "", file_stem(suite))

    def without(stems: Collection[str]) -> _Listing:
        kept = {name: data for name, data in files.items() if not _is_named(name, stems)}
        solutions = {name: data for name, data in files.items() if name not in kept}
        return _list_tests(definition, suite, kept, settings, solutions)

    named = _SOLUTION_STEMS | {own_stem, file_stem(suite)}
    listing = without(named)
    part, wants = listing.part, listing.wants
    given = [name for name in part.files if _is_named(name, wants)]
    absent = [stem for stem in wants if not any(_is_named(name, [stem]) for name in given)]
    if part.targets or len(given) > 1:
        given = [name for name in given if not _is_named(name, _GIVEN_STEMS)]
    if given and not absent and _holds_the_solution(listing, settings):
        if len(given) > 1:
            raise definition.mistake(
                suite,
                None,
                f"It loads {', '.join(given)}, and it is unclear which of these the submission "
                "replaces. Move that file out of the folder.",
            )
        absent = [file_stem(given[0])]
        part = without(absent).part
    solutions = [data for name, data in files.items() if _is_named(name, absent)]
    if solutions:  # a submission may well load the same files as this solution does
        with suppress(ExerciseError):
            loaded = without(()).part.files
            more = {name: data for name, data in loaded.items() if not _is_named(name, absent)}
            part = replace(part, files=more | part.files)
    return replace(part, loads=tuple(absent)), solutions[0] if len(solutions) == 1 else None


def _is_named(name: str, stems: Collection[str]) -> bool:
    return _is_prolog(name) and file_stem(name) in stems


def _is_prolog(name: str) -> bool:
    return name.endswith((".pl", ".pro"))


def _holds_the_solution(listing: _Listing, settings: Settings) -> bool:
    """Whether the files that were taken for given code are, at least in part, what is tested."""
    part = listing.part
    if not part.targets or listing.calls_stub:
        return True
    if not listing.calls_rule:
        return False
    with Session(part, {"empty.pl": ""}, ["empty.pl"], [], settings) as session:
        tests = [test for test in part.unit_tests if test.skip is None and not test.candidates]
        return any(has_passed(run_alone(test, session)) for test in tests)


def _list_tests(
    definition: Definition,
    suite: str,
    files: dict[str, bytes],
    settings: Settings,
    solutions: Mapping[str, bytes],
) -> _Listing:
    """Tests that do not load by themselves may count on the operators of the solution."""
    try:
        return _listing(definition, suite, files, settings, {})
    except ExerciseError:
        lenders = {name: data.decode() for name, data in solutions.items()}
        if definition.example:
            lenders[definition.example] = definition.private[definition.example].decode()
        if not lenders:
            raise
        return _listing(definition, suite, files, settings, lenders)


def _listing(
    definition: Definition,
    suite: str,
    files: dict[str, bytes],
    settings: Settings,
    lenders: Mapping[str, str],
) -> _Listing:
    with Examiner(replace(definition, private={}), Part(files, (), ()), settings) as examiner:
        job = term("suite", Atom(suite), definition.private[suite].decode(), source_list(lenders))
        reply = examiner.ask(job, suite)
        reply.records = [r for r in reply.records if r[0] != "note" or r[2] not in lenders]
        lines = {record[0]: record[1] for record in reply.of_kind("line")}
        for record in reply.records:
            if record[:2] == ["fault", SUITE]:
                record[1:3] = suite, lines.get(record[2], "")
        examiner.raise_faults(reply)
    tests = _unit_tests(reply, file_stem(suite) if len(definition.suites) > 1 else None)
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
        indirect=bool(reply.of_kind("indirect")),
        borrowed=tuple(predicates_in(reply, "borrowed")),
    )
    wants = list(dict.fromkeys(stem for (stem,) in reply.of_kind("wants")))
    return _Listing(part, wants, bool(reply.of_kind("stub")), bool(reply.of_kind("rule")))


def _unit_tests(reply: Reply, file: str | None) -> tuple[UnitTest, ...]:
    several_units = len({record[1] for record in reply.of_kind("test")}) > 1
    seen: Counter[str] = Counter()
    tests: list[UnitTest] = []
    for kind, *fields in reply.records:
        if kind == "test":
            selector, unit, name, skip, timeout, expects_undefined, query = fields
            name = ": ".join(filter(None, (file, unit if several_units else None, name)))
            seen[name] += 1
            name += f" ({seen[name]})" if seen[name] > 1 else ""
            reason = None if skip == "run" else skip.removeprefix("skip ")
            budget = max(_LEAST_BUDGET, int(float(timeout) * _INFERENCES_PER_SECOND))
            seconds = max(float(timeout), seconds_for(_LEAST_BUDGET))
            test = UnitTest(name, selector, query, reason, (), budget, seconds)
            tests.append(replace(test, expects_undefined=expects_undefined == "true"))
        elif kind == "candidate":
            test, predicate = tests[-1], Predicate(fields[1], int(fields[2]))
            if fields[0] == "subject":
                tests[-1] = replace(
                    test, candidates=(predicate, *test.candidates), needs_candidate=True
                )
            else:
                tests[-1] = replace(test, candidates=(*test.candidates, predicate))
    return tuple(tests)


def _fitted_to(example: str, part: Part, settings: Settings) -> Part:
    """A known solution tells which library names a submission defines, and what each test costs."""
    tests = list(part.unit_tests)
    with Session(part, {"example.pl": example}, ["example.pl"], [], settings) as session:
        targets = tuple(predicates_in(session.loading, "linked")) or part.targets
        independent = not part.stateful and not session.reading.of_kind("stateful")
        for number, test in enumerate(tests):
            if test.skip is not None:
                continue
            ample = replace(test, budget=_EXAMPLE_BUDGET, seconds=seconds_for(_AMPLE_BUDGET))
            outcome = run_alone(ample, session)
            independent = independent and not any(event[0] == "failed" for event in outcome.events)
            if outcome.trouble:
                return replace(part, targets=targets, unit_tests=tuple(tests))
            if has_passed(outcome):
                used = outcome.inferences
                budget = max(test.budget, min(BUDGET_FACTOR * used, _AMPLE_BUDGET + 10 * used))
                tests[number] = replace(
                    test,
                    budget=budget,
                    seconds=max(test.seconds, seconds_for(budget)),
                    needs_candidate=any(each in targets for each in test.candidates),
                )
    return replace(part, targets=targets, unit_tests=tuple(tests), independent=independent)
