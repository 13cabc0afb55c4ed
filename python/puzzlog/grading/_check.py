"""Try an exercise before students do: on its reference, on samples, and on mutants."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import MANIFEST, SOLUTION
from puzzlog.grading._examiner import Examiner
from puzzlog.grading._exercise import Exercise
from puzzlog.grading._grade import grade_with
from puzzlog.grading._jobs import term
from puzzlog.grading._key import Part
from puzzlog.grading._process import Settings
from puzzlog.grading._program import RULE_KINDS, read_program
from puzzlog.grading._queries import verdicts_on
from puzzlog.grading._report import Report, Status
from puzzlog.grading._session import Session, rule_terms
from puzzlog.grading._submission import read_files

_CHANGES = {
    "drop_clause": "drop the clause {before}",
    "drop_goal": "drop the goal {before}",
    "add_cut": "add a cut at the end of {before}",
}


class Sample(NamedTuple):
    name: str
    should_pass: bool
    report: Report

    @property
    def as_expected(self) -> bool:
        return self.report.accepted == self.should_pass


class Mutant(NamedTuple):
    line: int
    change: str
    source: str


@dataclass(frozen=True)
class Mutation:
    tried: int
    survivors: list[Mutant]


def grade_samples(exercise: Exercise, settings: Settings) -> list[Sample]:
    """The reference, and the files in `right/` and `wrong/`."""
    definition = exercise._definition
    reference = definition.example or SOLUTION
    if reference not in definition.private:
        raise ExerciseError(
            f"There is no reference solution to check {definition.source} with. A check needs "
            f"{MANIFEST} and {SOLUTION}, or the example solution of an Exercism or Dodona folder."
        )
    samples = [(reference, True, {SOLUTION: definition.private[reference]})]
    for folder in ("right", "wrong"):
        for path in sorted(definition.folder.glob(f"{folder}/[!.]*.[pP][lL]")):
            samples.append((f"{folder}/{path.name}", folder == "right", read_files(path)))
    return [
        Sample(name, should_pass, grade_with(exercise, files, "en", settings))
        for name, should_pass, files in samples
    ]


def mutate(
    exercise: Exercise, settings: Settings, jobs: int, progress: Callable[[int, int], None]
) -> Mutation:
    """Change the reference in one small way at a time, and see whether the tests notice."""
    _, parts = exercise._answer_key(settings)
    mutants = _mutants(exercise, parts[0], settings)
    survivors = []
    pool = ThreadPoolExecutor(jobs)
    try:
        fates = pool.map(lambda mutant: _is_accepted(exercise, mutant.source, settings), mutants)
        for done, (mutant, survived) in enumerate(zip(mutants, fates, strict=True), 1):
            survivors += [mutant] * survived
            progress(done, len(mutants))
    finally:
        pool.shutdown(cancel_futures=True)
    return Mutation(len(mutants), survivors)


def _mutants(exercise: Exercise, part: Part, settings: Settings) -> list[Mutant]:
    definition = exercise._definition
    text = definition.private[definition.example or SOLUTION].decode()
    with Examiner(definition, part, settings, files=()) as examiner:
        reply = examiner.ask(term("mutants", text))
    originals = [term_text for _, term_text in reply.of_kind("original")]
    mutants: dict[str, Mutant] = {}
    index, line = -1, 0
    for kind, *fields in reply.records:
        if kind == "original":
            index, line = index + 1, int(fields[0])
        elif kind == "mutant":
            change, before, after, changed = fields
            terms = [*originals[:index], changed, *originals[index + 1 :]]
            source = "".join(f"{each} .\n" for each in terms)
            said = _CHANGES.get(change, "change {before} to {after}")
            mutants.setdefault(
                source, Mutant(line, said.format(before=before, after=after), source)
            )
    return list(mutants.values())


def _is_accepted(exercise: Exercise, source: str, settings: Settings) -> bool:
    definition = exercise._definition
    if not definition.tests:
        return grade_with(exercise, {SOLUTION: source.encode()}, "en", settings).accepted
    # Without feedback, and only up to the first failure.
    digest, (part,) = exercise._answer_key(settings)
    rules = rule_terms(definition.rules, None)
    with (
        Session(part, {SOLUTION: source}, [SOLUTION], rules, settings) as session,
        Examiner(definition, part, settings, digest) as examiner,
    ):
        program = read_program(session, "en")
        fresh = part.stateful or program.stateful
        return not program.notes_of(*RULE_KINDS) and all(
            verdict.status is Status.PASSED
            for test in part.tests
            for verdict in verdicts_on(test, fresh, session, examiner)
        )
