"""Name the mistake behind a failed query, where it can be recognised."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from puzzlog.grading._compare import Verdict
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import QueryTest
from puzzlog.grading._outcome import Outcome, read_outcomes
from puzzlog.grading._process import Reply
from puzzlog.grading._program import MISREAD_KINDS, Program
from puzzlog.grading._report import Language, Note, Status
from puzzlog.grading._session import Session, query_options
from puzzlog.grading._watchdog import Allowance
from puzzlog.grading._words import say

_LOCATING_BUDGET = 30_000
_MOST_PRINTED = 500_000
_EXPERIMENT_BUDGET = 200_000
_SUM = re.compile(r"\d[-+*]\(?\d")


@dataclass(frozen=True)
class Hinter:
    """A hint is a note, so that it can also stand beside the line that it is about."""

    session: Session
    program: Program
    language: Language

    def _hint(self, kind: str, file: str | None, line: int | None, **values: object) -> Note:
        several = len(self.program.files) > 1
        place = say("line-of" if several else "line", self.language, line=line, file=file)
        text = say(f"hint-{kind}", self.language, place=place, **values)
        return Note(line, text, f"hint-{kind}", "warning", file)

    def for_query(self, test: QueryTest, verdict: Verdict) -> list[Note]:
        hints = [*self.place(verdict.case.query, verdict.outcome), *self._repairs(test, verdict)]
        expected = " ".join(answer.text for answer in verdict.case.answers)
        unevaluated = any(_SUM.search(a.text) for a in verdict.extra) and not _SUM.search(expected)
        if unevaluated and not any(hint.kind == "hint-is" for hint in hints):
            hints.append(self._hint("unevaluated", None, None))
        return hints + self.from_reading(verdict.status, verdict.outcome)

    def from_reading(self, status: Status, outcome: Outcome) -> list[Note]:
        hints = list(self._misnamed(outcome))
        lacking = self.program.notes_of("missing-library")[:1]
        for note in lacking:
            hints.append(self._hint("library", note.file, note.line, note=note.text))
        for note in self.program.notes_of(*MISREAD_KINDS)[: 0 if lacking else 1]:
            hints.append(self._hint("syntax", note.file, note.line, note=note.text))
        hints += list(self._cut_short())[:1]
        loose = status in (Status.UNBOUND, Status.EXTRA) or "instantiation_error" in outcome.details
        for note in self.program.notes_of("singleton")[: 1 if loose else 0]:
            hints.append(self._hint("singleton", note.file, note.line))
        if outcome.ending == "error" and outcome.details[0] in ("instantiation_error", "evaluable"):
            hints.append(self._hint(outcome.details[0], None, None))
        return hints

    def _cut_short(self) -> Iterator[Note]:
        """A fact that is laid out as the last goal of the rule above it."""
        for rule, fact in pairwise(self.program.clauses):
            follows = (rule.file, rule.last_line + 1) == (fact.file, fact.line)
            if (
                follows
                and len(rule.goals) > 1 == len(fact.goals)
                and rule.predicate != fact.predicate
            ):
                lines = self.session.sources[rule.file].split("\n", fact.line)
                if _indent(lines[fact.line - 1]) > _indent(lines[rule.line - 1]):
                    yield self._hint("full-stop", rule.file, rule.last_line)

    def _misnamed(self, outcome: Outcome) -> Iterator[Note]:
        if outcome.ending != "undefined":
            return
        import difflib

        name, arity = outcome.details
        wanted = f"{name}/{arity}"
        names = {predicate.name.lower() for predicate in self.program.defined}
        near = difflib.get_close_matches(name.lower()[:100], names, 1, cutoff=0.75)
        for predicate, clause in self.program.defined.items():
            if predicate.name.lower() in near and str(predicate) != wanted:
                kind = "arity" if predicate.name == name else "misspelt"
                yield self._hint(kind, clause.file, clause.line, wanted=wanted, found=predicate)
                return

    def place(self, query: str, outcome: Outcome) -> Iterator[Note]:
        """The clause that loops, or that raises the error."""
        endless = outcome.ending in ("budget", "answers", "recursion", "output")
        if not endless and outcome.ending not in ("error", "undefined"):
            return
        budget = _LOCATING_BUDGET if endless else 10 * _EXPERIMENT_BUDGET
        options = query_options(budget)
        reply = self.session.ask(term("locate", query, options), Allowance(1, 0.2, _MOST_PRINTED))
        (again,) = read_outcomes(reply, 1)
        places = [event[1:] for event in again.events if event[0] == "place" and len(event) == 5]
        # plunit catches a test's error, so there the query finishes.
        endings = ("budget", "recursion") if endless else (outcome.ending, "finished")
        if places and again.ending in endings:
            kind, file, line, predicate = places[-1]
            if kind in ("recurses", "busy", "raises") and (number := self._line(file, line)):
                yield self._hint(kind, file, number, predicate=predicate[:100])

    def _repairs(self, test: QueryTest, verdict: Verdict) -> Iterator[Note]:
        """A small change that brings the right answers names the mistake."""
        expected = {answer.text for answer in verdict.case.answers}
        kinds = []
        if verdict.status in (Status.MISSING, Status.WRONG):
            kinds = ["cut", "is"]
        elif verdict.status is Status.EXTRA and not expected:
            kinds = ["steadfast"]
        elif verdict.status in (Status.ERROR, Status.NO_END) and verdict.missing:
            kinds = ["is"] if verdict.outcome.ending in ("error", "budget", "recursion") else []
        options = query_options(min(test.budget, _EXPERIMENT_BUDGET), test.spec.first)
        for kind in kinds:
            job = term("repair", Atom(kind), verdict.case.query, options)
            for place, outcome in _experiments(
                self.session.ask(job, Allowance(1, 0.2, _MOST_PRINTED))
            ):
                got = {answer.text for answer in outcome.answers}
                if not outcome.trouble and got == expected:
                    line = self._line(*place)
                    if line or kind == "steadfast":
                        yield self._hint(kind, place[0] or None, line)
                    return

    def _line(self, file: str, line: str) -> int | None:
        """The line, if a clause really starts there."""
        starts = {(clause.file, str(clause.line)) for clause in self.program.clauses}
        return int(line) if (file, line) in starts else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _experiments(reply: Reply) -> Iterator[tuple[list[str], Outcome]]:
    for index, record in enumerate(reply.records[:20_000]):
        if record[0] == "repair" and len(record) == 3:
            yield record[1:], read_outcomes(Reply(reply.records[index + 1 :]), 1)[0]
