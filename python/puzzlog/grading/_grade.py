"""Grade one submission: find its Prolog, run each test in isolation, and assemble the report."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlog.errors import InputError, SubmissionError
from puzzlog.grading._definition import Definition, file_stem
from puzzlog.grading._examiner import Examiner
from puzzlog.grading._exercise import Exercise
from puzzlog.grading._hints import Hinter
from puzzlog.grading._key import Part
from puzzlog.grading._process import Settings
from puzzlog.grading._program import RULE_KINDS, Program, read_program
from puzzlog.grading._queries import Graded, grade_queries
from puzzlog.grading._readings import other_readings, up_to
from puzzlog.grading._report import LANGUAGES, Language, Note, Report, Status, TestResult
from puzzlog.grading._roots import choose_roots
from puzzlog.grading._sandbox import Isolation
from puzzlog.grading._session import AS_WRITTEN, Reading, Session, rule_terms
from puzzlog.grading._submission import described, find_prolog_in, read_files
from puzzlog.grading._words import say

_SAID_ONCE = ("duplicates", "choice-point")


class _Attempt(NamedTuple):
    graded: list[Graded]
    program: Program
    isolation: Isolation

    @property
    def failures(self) -> int:
        return sum(each.result.failed for each in self.graded)


def grade(
    exercise: Exercise | str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    lang: Language = "en",
    trust: bool = False,
) -> Report:
    """Grade a Prolog file, or a folder with the files of one student.

    With `trust`, the code runs without isolation on a machine that has none. Raises
    SubmissionError if there is nothing to grade, ExerciseError or GraderError for a fault that is
    not the student's, and Unavailable without SWI-Prolog or isolation.
    """
    loaded = exercise if isinstance(exercise, Exercise) else Exercise.load(exercise)
    return grade_files(loaded, read_files(path), lang=lang, trust=trust)


def grade_files(
    exercise: Exercise, files: Mapping[str, bytes], *, lang: Language = "en", trust: bool = False
) -> Report:
    return grade_with(exercise, files, lang, Settings(trust))


def grade_with(
    exercise: Exercise, files: Mapping[str, bytes], language: Language, settings: Settings
) -> Report:
    if language not in LANGUAGES:
        raise InputError(f"The language must be {' or '.join(LANGUAGES)}, not {language!r}.")
    submission = find_prolog_in(files)
    definition = exercise._definition
    digest, parts = exercise._answer_key(settings)
    roots = choose_roots(submission, parts, settings)
    rules = rule_terms(definition.rules, definition.unknown_is_error)

    def attempt(parts: Sequence[Part], reading: Reading) -> _Attempt:
        graded: list[Graded] = []
        programs: list[Program] = []
        for part in parts:
            with (
                Session(part, submission.sources, roots, rules, settings, reading) as session,
                Examiner(definition, part, settings, digest) as examiner,
            ):
                programs.append(read_program(session, language))
                graded += _grade_part(part, Hinter(session, programs[-1], language), examiner)
        # Each part has its own targets, and so its own findings.
        notes = _distinct([note for program in programs for note in program.notes])
        return _Attempt(graded, replace(programs[0], notes=notes), session.isolation)

    best = attempt(parts, AS_WRITTEN)
    for reading in other_readings(best.program.trials):
        failed = [each.result.failed for each in best.graded]
        if any(failed) and not attempt(up_to(parts, failed.index(True)), reading).failures:
            best = min(best, attempt(parts, reading), key=lambda each: each.failures)
    graded, program, isolation = best
    wanted = {target for part in parts for target in part.wanted}
    if submission.others and not wanted & program.defined.keys():
        files_seen = f"{', '.join(program.files)} defines nothing that was asked for"
        raise SubmissionError(f"{files_seen}, and {described(submission.others)}.")
    _check_all_files_came(parts, program, graded)
    graded = _with_rules(graded, definition, program, language)
    unused = [name for name in submission.sources if name not in program.files]
    notes = [Note(None, say("note-unused", language, file=name), "unused") for name in unused]
    behaviour = repr([(each.result.status, each.behaviour) for each in graded])
    return Report(
        exercise=exercise.name,
        tests=tuple(each.result for each in graded),
        notes=_distinct([*program.notes, *notes, *(n for each in graded for n in each.notes)]),
        language=language,
        isolation=isolation,
        sources={name: submission.sources[name] for name in program.files},
        _clauses=program.clauses,
        _behaviour=hashlib.sha256(behaviour.encode()).hexdigest()[:16],
    )


def _grade_part(part: Part, hinter: Hinter, examiner: Examiner) -> list[Graded]:
    if part.unit_tests:
        from puzzlog.grading._unit_tests import grade_unit_tests

        return grade_unit_tests(part, hinter)
    fresh = part.stateful or hinter.program.stateful
    # The hidden tests go last. Once the process has seen one, nothing that it says is shown.
    order = sorted(enumerate(part.tests), key=lambda numbered: numbered[1].spec.hidden)
    graded = {number: grade_queries(test, fresh, hinter, examiner) for number, test in order}
    return [graded[number] for number in sorted(graded)]


def _check_all_files_came(parts: tuple[Part, ...], program: Program, graded: list[Graded]) -> None:
    """A file that the tests load and nobody has may be the teacher's as well as the student's."""
    stems = set(map(file_stem, program.files))
    absent = sorted({stem for part in parts for stem in part.loads} - stems)
    extra_files = any(len(part.loads) > len(program.files) for part in parts)
    if absent and extra_files and any(each.result.status is Status.UNDEFINED for each in graded):
        raise SubmissionError(
            f"A predicate is missing, and the tests load {' and '.join(absent)}, which the "
            "submission lacks. If that is given code, put it beside the tests."
        )


def _with_rules(
    graded: list[Graded], definition: Definition, program: Program, language: Language
) -> list[Graded]:
    rules = definition.rules
    if not rules and definition.unknown_is_error is None:
        return graded
    points = rules.points or 0
    result = TestResult(say("rules", language), Status.PASSED, points, points)
    if not (broken := program.notes_of(*RULE_KINDS)):
        return [*graded, Graded(result)]
    lines = [say(Status.BROKEN_RULE, language)]
    for note in broken:
        place = f"{say('line', language, line=note.line).capitalize()}: " if note.line else ""
        lines.append(f"  {place}{note.text}")
    if rules.points is None:
        void = say("void", language)
        graded = [
            replace(each, result=replace(each.result, score=0, message=void))
            if each.result.score
            else each
            for each in graded
        ]
    result = replace(result, status=Status.BROKEN_RULE, score=0, message="\n".join(lines))
    return [*graded, Graded(result, sorted({note.text for note in broken}))]


def _distinct(notes: list[Note]) -> tuple[Note, ...]:
    distinct: dict[object, Note] = {}
    for note in notes:
        distinct.setdefault(note.kind if note.kind in _SAID_ONCE else note, note)
    return tuple(distinct.values())
