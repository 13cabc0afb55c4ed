"""Run the tests of a plunit file on a submission, and put their results into words."""

from dataclasses import replace

from puzzlog.grading._feedback import clipped, headline, indented
from puzzlog.grading._hints import Hinter
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import Part, UnitTest
from puzzlog.grading._outcome import Outcome
from puzzlog.grading._process import Record
from puzzlog.grading._queries import MOST_PRINTED, Graded, with_hints
from puzzlog.grading._report import Language, Note, Status, TestResult
from puzzlog.grading._session import Session, query_options
from puzzlog.grading._watchdog import Allowance
from puzzlog.grading._words import say

_DETAILS_OF_CAUSE = {
    "answer": 2,
    "answers": 2,
    "wrong-error": 2,
    "assertion": 1,
    "failed": 0,
    "succeeded": 0,
    "no-error": 0,
    "setup": 0,
    "reported": 0,
}


def run_alone(test: UnitTest, session: Session) -> Outcome:
    options = query_options(test.budget)
    return session.run("unit_tests", [test.selector], options, Allowance(test.seconds))[0]


def has_passed(outcome: Outcome) -> bool:
    """Only on plunit's word that the test ran and passed, and with no word against it."""
    kinds = {event[0] for event in outcome.events}
    return not outcome.trouble and {"passed", "clean"} <= kinds and "failed" not in kinds


def grade_unit_tests(part: Part, hinter: Hinter) -> list[Graded]:
    tests = [test for test in part.unit_tests if test.skip is None]
    outcomes = {test: run_alone(test, hinter.session) for test in tests}
    if part.stateful or hinter.program.stateful:
        outcomes |= _in_sequence(outcomes, part, hinter.session)
    return [
        _graded(test, outcomes[test], part, hinter)
        if test.skip is None
        else _skipped(test, test.skip, hinter.language)
        for test in part.unit_tests
    ]


def _in_sequence(
    alone: dict[UnitTest, Outcome], part: Part, session: Session
) -> dict[UnitTest, Outcome]:
    """A test may build on what the tests before it assert, as it can under plain plunit.

    Once one has failed, what it left behind must cost no other test: a pass either way counts.
    """
    tests = [test for test, outcome in alone.items() if not outcome.trouble]
    if len(tests) < 2:
        return {}
    options = query_options(max(test.budget for test in tests))
    allowance = Allowance(max(test.seconds for test in tests))
    outcomes = session.run("unit_tests", [test.selector for test in tests], options, allowance)
    later = dict(zip(tests, outcomes, strict=False))
    counting = {test: outcome for test, outcome in later.items() if has_passed(outcome)}
    for test in () if part.independent else alone:
        if test not in counting and not _was_left_out(alone[test]):
            return counting | ({test: later[test]} if test in later else {})
    return counting


def _was_left_out(outcome: Outcome) -> bool:
    kinds = {event[0] for event in outcome.events}
    return "skipped" in kinds and not kinds & {"passed", "failed"} and not outcome.trouble


def _skipped(test: UnitTest, reason: str, language: Language) -> Graded:
    message = f"{say(Status.SKIPPED, language)} {clipped(reason)}"
    return Graded(TestResult(test.name, Status.SKIPPED, 0, 0, message))


def _graded(test: UnitTest, outcome: Outcome, part: Part, hinter: Hinter) -> Graded:
    language = hinter.language
    if _was_left_out(outcome):
        return _skipped(test, say("unit-condition", language), language)
    if has_passed(outcome) and not (test.expects_undefined or hinter.program.stateful):
        outcome = outcome.without_cover()
    if not has_passed(outcome):
        return _failed(test, outcome, hinter)
    notes = [Note(None, say("note-prints", language), "prints")] * outcome.has_printed
    if ["choice"] in outcome.events:
        notes.append(Note(None, say("note-choice-point", language, name=test.name), "choice-point"))
    if test.candidates and not hinter.program.defined.keys() & set(test.candidates):
        name, arity = test.candidates[0]
        # The library must not do the student's work.
        if test.needs_candidate or not (part.targets or part.indirect):
            return _failed(test, Outcome(ending="undefined", details=(name, str(arity))), hinter)
        notes.append(Note(None, say("note-library", language, name=test.name), "library"))
    return Graded(TestResult(test.name, Status.PASSED, 1, 1), notes=notes)


def _failed(test: UnitTest, outcome: Outcome, hinter: Hinter) -> Graded:
    language = hinter.language
    instance, (cause, *details) = _first_failure(outcome.events)
    if cause == "raised" and not outcome.trouble:
        outcome = replace(outcome)
        try:
            outcome.end_with(*details)
        except (TypeError, ValueError):
            cause, details = "reported", []
    elif _DETAILS_OF_CAUSE.get(cause) != len(details):
        cause, details = "dropped", []
    status = outcome.trouble or Status.FAILED
    lines = headline(status, outcome, test.query, language)
    lines += [say("unit-instance", language, text) for text in instance]
    expected = got = ""
    if not outcome.trouble and cause != "raised":
        lines.append(say(f"unit-{cause}", language, *details))
        if len(details) == 2:
            expected, got = map(clipped, details)
            lines.append(indented(say("expected-got", language, expected=expected, got=got)))
        elif cause in ("failed", "succeeded"):
            expected, got = ("true", "false") if cause == "failed" else ("false", "true")
    result = TestResult(
        test.name,
        status,
        0,
        1,
        "\n".join(lines),
        query=f"{test.query}." if test.query else "",
        expected=expected,
        got=got,
        printed=clipped(outcome.printed, MOST_PRINTED),
    )
    graded = Graded(result, (instance, cause, details, outcome.details))
    again = term(":", Atom("grader_unit_tests"), term("run_one", test.selector)).text
    hints = [*hinter.place(again, outcome), *hinter.from_reading(status, outcome)]
    return with_hints(graded, [], hints, language)


def _first_failure(events: list[Record]) -> tuple[Record, Record]:
    """The values of a `forall` test, if it is one, and the cause."""
    instance: Record = []
    failures = [event[1:] for event in events if event[0] == "failed" and len(event) > 1]
    for kind, *fields in events:
        if kind == "instance":
            instance = fields[:1]
            break
    return instance, failures[0] if failures else ["dropped"]
