"""Make the answer key of an exercise folder: list its queries, and run the reference on them."""

import zlib
from dataclasses import replace

from puzzlog._text import quoted
from puzzlog.errors import ExerciseError
from puzzlog.grading._compare import judge
from puzzlog.grading._definition import GIVEN, MANIFEST, SOLUTION, Definition, Predicate, TestSpec
from puzzlog.grading._examiner import Examiner
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import BUDGET_FACTOR, DEFAULT_BUDGET, Case, Part, QueryTest
from puzzlog.grading._outcome import Outcome
from puzzlog.grading._process import Reply, Settings
from puzzlog.grading._report import Status
from puzzlog.grading._session import Session, query_options, trusted_allowance
from puzzlog.grading._words import ending_text

_REFERENCE_BUDGET = 100_000_000
_MOST_QUERIES = 10_000
_MOST_ANSWERS = 100_000


def given_part(definition: Definition) -> Part:
    preload = (GIVEN,) if GIVEN in definition.given else ()
    return Part(dict(definition.given), preload, definition.predicates)


def plan_queries(definition: Definition, settings: Settings) -> Part:
    with Examiner.for_planning(definition, given_part(definition), settings) as examiner:
        listed = [_list_cases(definition, examiner, spec) for spec in definition.tests]
        part = with_interface(given_part(definition), examiner, MANIFEST)
        if not part.targets:
            problem = f"No query calls a predicate of {SOLUTION}, so any file would pass."
            raise definition.mistake(MANIFEST, definition.tests[0].line, problem)
        sources = {SOLUTION: definition.private[SOLUTION].decode()}
        with Session(part, sources, [SOLUTION], [], settings) as session:
            tests = [
                _run_reference(definition, spec, cases, session, examiner)
                for spec, cases in zip(definition.tests, listed, strict=True)
            ]
    return replace(part, tests=tuple(tests))


def with_interface(part: Part, examiner: Examiner, file: str) -> Part:
    """Add what the queries that the examiner has seen need from a submission."""
    reply = examiner.ask(term("interface"), file)
    targets = tuple(dict.fromkeys((*part.targets, *predicates_in(reply, "target"))))
    stateful = bool(reply.of_kind("stateful"))
    free = tuple(predicates_in(reply, "free"))
    return replace(
        part, targets=targets, free=free, stateful=stateful, operators=examiner.operators
    )


def predicates_in(reply: Reply, kind: str) -> list[Predicate]:
    return [Predicate(record[-2], int(record[-1])) for record in reply.of_kind(kind)]


def _line_of(definition: Definition, spec: TestSpec, text: str) -> int:
    """The line of the manifest that holds this part of a test."""
    lines = enumerate(definition.private[MANIFEST].decode().split("\n"), 1)
    found = [(f'"{text}"' not in line, n) for n, line in lines if n >= spec.line and text in line]
    return min(found)[1] if found else spec.line


def _list_cases(definition: Definition, examiner: Examiner, spec: TestSpec) -> list[Case]:
    shown: dict[str, str] = {}
    for typed in spec.queries:
        text = typed.strip().removeprefix("?-").strip()
        line = _line_of(definition, spec, text)
        reply = examiner.ask(term("written", text), MANIFEST, line, f"In {quoted(text, 60)}: ")
        shown.setdefault(reply.of_kind("query")[0][0], text.removesuffix(".").rstrip())
    if spec.generator:
        seed = zlib.crc32(f"{definition.seed} {spec.generator} {spec.hidden}".encode())
        job = term("generated", spec.generator, spec.cases or Atom("all"), seed)
        line = _line_of(definition, spec, spec.generator)
        reply = examiner.ask(job, MANIFEST, line, f"In the generator {spec.generator}: ")
        queries = [record[0] for record in reply.of_kind("query")]
        if not 0 < len(queries) <= _MOST_QUERIES:
            problem = f"gives {len(queries):,} queries, and a test needs 1 to {_MOST_QUERIES:,}."
            raise definition.mistake(MANIFEST, line, f"The generator {spec.generator} {problem}")
        shown = {query: query for query in queries} | shown
    return [Case(query, shown[query], ()) for query in sorted(shown, key=len)]


def _run_reference(
    definition: Definition, spec: TestSpec, cases: list[Case], session: Session, examiner: Examiner
) -> QueryTest:
    def mistake(case: Case, problem: str) -> ExerciseError:
        line = _line_of(definition, spec, case.shown)
        return definition.mistake(MANIFEST, line, f"On {quoted(case.shown, 200)}: {problem}")

    options = query_options(spec.inferences or _REFERENCE_BUDGET, spec.first, _MOST_ANSWERS)
    known: list[Case] = []
    hardest = 0
    for case in cases:
        (outcome,) = session.run("queries", [case.query], options, trusted_allowance())
        if outcome.trouble:
            raise mistake(case, f"{SOLUTION} does not finish. {_explained(outcome)}")
        printed = outcome.printed if spec.output else ""
        known.append(case._replace(answers=tuple(outcome.answers), printed=printed))
        status = judge(spec, known[-1], outcome, examiner.rejected).status
        if status is Status.CHOICE_POINT:
            raise mistake(case, f"{SOLUTION} itself leaves a choice point.")
        if status is not Status.PASSED:
            raise mistake(case, f"The checker {spec.checker} rejects an answer of {SOLUTION}.")
        hardest = max(hardest, outcome.inferences)
    if spec.output and not any(case.printed.strip() for case in known):
        raise mistake(cases[0], f"The test compares output, but {SOLUTION} prints nothing.")
    budget = spec.inferences or max(DEFAULT_BUDGET, BUDGET_FACTOR * hardest)
    return QueryTest(spec, tuple(known), budget)


def _explained(outcome: Outcome) -> str:
    advice = {
        "answers": " Ask for some of them with `first = N`.",
        "budget": " Set `inferences` if it needs more, or `first = N` if it has no last answer.",
        "error": " To test for an error, wrap the query in catch/3.",
    }
    return ending_text(outcome.ending, outcome.details, "en") + advice.get(outcome.ending, "")
