"""Run a test of queries on a submission, and put its result into words."""

import zlib
from dataclasses import dataclass, field, replace

from puzzlog.grading._compare import Verdict, judge
from puzzlog.grading._definition import in_language
from puzzlog.grading._examiner import Examiner
from puzzlog.grading._feedback import clipped, describe, expected_and_got
from puzzlog.grading._hints import Hinter
from puzzlog.grading._key import QueryTest, seconds_for
from puzzlog.grading._report import Language, Note, Status, TestResult
from puzzlog.grading._session import Session, query_options
from puzzlog.grading._watchdog import Allowance
from puzzlog.grading._words import say

_EXPLAINING_HINTS = ("hint-is", "hint-cut", "hint-syntax", "hint-full-stop")
_HINTS_FROM_NOTES = ("hint-syntax", "hint-singleton", "hint-library")
_MOST_MISTAKES_FOR_HINTS = 30
MOST_PRINTED = 500


@dataclass(frozen=True)
class Graded:
    result: TestResult
    behaviour: object = None
    """Equal for submissions that fail the test in the same way."""
    notes: list[Note] = field(default_factory=list)


def grade_queries(test: QueryTest, fresh: bool, hinter: Hinter, examiner: Examiner) -> Graded:
    """With `fresh`, each query gets a fork of its own, since one may leave traces for the next."""
    spec, language = test.spec, hinter.language
    verdicts = verdicts_on(test, fresh, hinter.session, examiner)
    failures = [verdict for verdict in verdicts if verdict.status is not Status.PASSED]
    notes = [] if spec.hidden else _remarks(test, verdicts, language)
    name = in_language(spec.names, language)
    passed = TestResult(name, Status.PASSED, spec.points, spec.points, hidden=spec.hidden)
    if not failures:
        return Graded(passed, notes=notes)
    first = failures[0]
    result = replace(passed, status=first.status, score=0)
    difference = () if first.outcome.trouble else (first.missing, sorted(first.extra))
    behaviour = (
        first.case.query,
        difference,
        first.outcome.details,
        first.outcome.printed[:2000] if spec.output else "",
    )
    if spec.hidden:
        message = f"{say(first.status, language)} {say('hidden', language)}"
        whole = describe(spec, first, language, lambda _query, _answers: [])
        return Graded(replace(result, message=message, teacher_message=whole), behaviour)
    found = hinter.for_query(test, first)
    # An experiment that bears out a cause says more than the pattern in the answers does.
    explained = any(hint.kind in _EXPLAINING_HINTS for hint in found)
    own = [] if explained else examiner.hints(language, _mistakes(failures))
    expected, got = expected_and_got(spec, first)
    result = replace(
        result,
        message=describe(spec, first, language, examiner.pictures),
        query=f"{first.case.shown}.",
        expected=expected,
        got=got,
        printed=clipped(first.outcome.printed, MOST_PRINTED),
    )
    return with_hints(Graded(result, behaviour, notes), own, found, language)


def with_hints(graded: Graded, own: list[str], found: list[Note], language: Language) -> Graded:
    """Add the exercise's own hints, and those that the grader found."""
    hints = tuple(dict.fromkeys([*own, *(hint.text for hint in found)]))
    lines = [graded.result.message, *(say("hint", language, text=hint) for hint in hints)]
    result = replace(graded.result, message="\n".join(lines), hints=hints)
    placed = [hint for hint in found if hint.line and hint.kind not in _HINTS_FROM_NOTES]
    return Graded(result, graded.behaviour, graded.notes + placed)


def verdicts_on(
    test: QueryTest, fresh: bool, session: Session, examiner: Examiner
) -> list[Verdict]:
    """One for each case, or up to one that does not finish, which fails the test."""
    spec = test.spec
    # Rounded up, so that it tells the program next to nothing of how many answers are right.
    most = 10 ** (len(str(max(len(case.answers) for case in test.cases))) + 2)
    options = query_options(test.budget, spec.first, most)
    allowance = Allowance(spec.seconds or seconds_for(test.budget), printed=_most_printed(test))
    size = 1 if fresh or spec.output else len(test.cases)
    verdicts: list[Verdict] = []
    while len(verdicts) < len(test.cases) and not (verdicts and verdicts[-1].outcome.trouble):
        cases = test.cases[len(verdicts) :][:size]
        outcomes = session.run("queries", [case.query for case in cases], options, allowance)
        if outcomes[-1].ending == "output" and len(outcomes) > 1:
            outcomes.pop()  # it starts the next fork, since the limit is one for each query
        for case, outcome in zip(cases, outcomes, strict=False):
            # Code that asserts may define a target later, and a query may be about its absence.
            excused = not outcome.events or fresh or "existence_error" in repr(case)
            shown = outcome if excused else outcome.without_cover()
            verdicts.append(judge(spec, case, shown, examiner.rejected))
    return verdicts


def _most_printed(test: QueryTest) -> int:
    """Far more than debugging takes, and little enough to stop a loop that prints."""
    longest = max(len(case.printed) for case in test.cases)
    return max(1_000_000, min(test.budget // 2, Allowance.printed), 20 * longest)


def _mistakes(failures: list[Verdict]) -> list[tuple[str, str, str]]:
    """The first mistake, and a sample of the others."""
    mistakes = [
        (kind, verdict.case.query, answer.text)
        for verdict in failures
        if not verdict.outcome.trouble
        for kind, answers in (("extra", verdict.extra), ("missing", verdict.missing))
        for answer in answers[:10]
        if len(answer.text) < 5000
    ]
    # Not a fixed stride, which could fall in step with the cases and pick one kind only.
    by_chance = sorted(mistakes[1:], key=lambda mistake: zlib.crc32(repr(mistake).encode()))
    return mistakes[:1] + by_chance[: _MOST_MISTAKES_FOR_HINTS - 1]


def _remarks(test: QueryTest, verdicts: list[Verdict], language: Language) -> list[Note]:
    notes = []
    if not test.spec.output and any(verdict.outcome.has_printed for verdict in verdicts):
        notes.append(Note(None, say("note-prints", language), "prints"))
    for verdict in verdicts:
        if verdict.repeated and verdict.status is Status.PASSED:
            text = say("note-duplicates", language, query=clipped(verdict.case.shown))
            return [*notes, Note(None, text, "duplicates")]
    return notes
