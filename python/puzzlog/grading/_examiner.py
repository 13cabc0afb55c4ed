"""The teacher's own Prolog process, for generators, checkers, drawings and hints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from puzzlog.errors import ExerciseError, GraderError
from puzzlog.grading._definition import CHECKERS, FEEDBACK, GENERATORS, SOLUTION, Definition
from puzzlog.grading._jobs import Atom, Written, term
from puzzlog.grading._key import DEFAULT_BUDGET, Answer, Case, Operator, Part
from puzzlog.grading._process import Process, Reply, Settings
from puzzlog.grading._session import (
    source_list,
    start_process,
    trouble_in,
    trusted_allowance,
    written,
)
from puzzlog.grading._words import note_text

_FATAL_NOTES = (
    "syntax",
    "built-in",
    "adds-to-given",
    "arrow",
    "missing-library",
    "missing-file",
    "load-error",
    "no-clause",
    "stray-goal",
)
_MOST_REMEMBERED = 2000
_remembered: dict[tuple[str, str], Reply] = {}
"""A class makes the same few mistakes, so most questions need no process."""


class Examiner:
    """Its process starts with the first question that needs one."""

    operators: tuple[Operator, ...]

    def __init__(
        self,
        definition: Definition,
        part: Part,
        settings: Settings,
        digest: str = "",
        files: Sequence[str] = (CHECKERS, FEEDBACK),
    ) -> None:
        self._definition, self._part, self._settings = definition, part, settings
        self._digest = digest
        self._files = [name for name in files if name in definition.private]
        self._process: Process | None = None

    @classmethod
    def for_planning(cls, definition: Definition, part: Part, settings: Settings) -> Self:
        return cls(definition, part, settings, files=(GENERATORS, CHECKERS, FEEDBACK))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _start(self) -> Process:
        private = self._definition.private
        seen = {name: data for name, data in private.items() if name != SOLUTION}
        part = replace(self._part, files=seen | self._part.files)
        self._process, reply = start_process("examiner", part, self._settings)
        self.raise_faults(reply)
        if SOLUTION in private and self._definition.tests:
            sources = source_list({SOLUTION: private[SOLUTION].decode()})
            targets = [written(target) for target in part.targets]
            self.raise_faults(self.ask(term("read", sources, [Atom(SOLUTION)], targets, [], [])))
            options = [term("budget", 10 * DEFAULT_BUDGET), term("skip", [])]
            self.raise_faults(self.ask(term("load", options, []), SOLUTION))
        reply = self.ask(
            term("teacher_files", list(map(Atom, self._files))), next(iter(self._files), None)
        )
        self.raise_faults(reply)
        self.operators = operators_in(reply)
        return self._process

    def raise_faults(self, reply: Reply) -> None:
        for file, line, text in reply.of_kind("fault"):
            raise self._definition.mistake(file, line, text)
        for kind, file, line, *details in reply.of_kind("note"):
            if kind in _FATAL_NOTES:
                raise self._definition.mistake(file, line, note_text(kind, details, "en"))

    def ask(self, job: Written, file: str | None = None, line: int = 0, about: str = "") -> Reply:
        """If the job runs the teacher's code, `file` and `line` say where to look for a mistake."""
        reply = (self._process or self._start()).ask(job, trusted_allowance())
        if reply.failure or reply.of_kind("bug"):
            if file is None:
                raise GraderError(f"The examiner's process failed: {trouble_in(reply)}.")
            problem = f"{about}Prolog halts, hangs or crashes: {trouble_in(reply)}."
            raise self._definition.mistake(file, line, problem)
        for (text,) in reply.of_kind("mistake"):
            raise self._definition.mistake(file or "", line, about + text)
        return reply

    def _recall(self, job: Written, file: str, about: str = "") -> Reply:
        question = (self._digest, job.text)
        if self._digest and (reply := _remembered.get(question)):
            return reply
        try:
            reply = self.ask(job, file, about=about)
        except ExerciseError:  # only a failure that repeats is the exercise's
            self.__exit__()
            reply = self.ask(job, file, about=about)
        if self._digest and len(job.text) < 20_000:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            _remembered[question] = reply
        return reply

    def rejected(self, checker: str, case: Case, answers: Sequence[Answer]) -> list[Answer]:
        if not answers:
            return []
        texts = [answer.text for answer in answers]
        job = term("check", Atom(checker), case.query, case.answers[0].text, texts)
        verdicts = self._recall(job, CHECKERS, f"In the checker {checker}: ").of_kind("checked")
        if len(verdicts) != len(answers):
            raise ExerciseError(f"The checker {checker} gave no verdict.")
        return [answer for answer, ok in zip(answers, verdicts, strict=True) if ok != ["true"]]

    def pictures(self, query: str, answers: Sequence[str]) -> list[str]:
        """For each answer its drawing, which is empty where the exercise has none."""
        if FEEDBACK not in self._files or not answers:
            return [""] * len(answers)
        reply = self._recall(term("draw", query, answers), FEEDBACK)
        return [record[0].rstrip() for record in reply.of_kind("picture")]

    def hints(self, language: str, mistakes: Sequence[tuple[str, str, str]]) -> list[str]:
        """Each mistake is `missing` or `extra`, a query and an answer."""
        if FEEDBACK not in self._files or not mistakes:
            return []
        terms = [term("mistake", Atom(kind), query, answer) for kind, query, answer in mistakes]
        reply = self._recall(term("hints", Atom(language), terms), FEEDBACK)
        return [record[0] for record in reply.of_kind("hint")]


def operators_in(reply: Reply) -> tuple[Operator, ...]:
    found = reply.of_kind("operator")
    return tuple(Operator(int(priority), kind, name) for priority, kind, name in found)
