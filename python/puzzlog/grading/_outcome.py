"""What happened when a query ran, as read from a reply. Nothing in it can be trusted."""

from dataclasses import dataclass, field, replace

from puzzlog.grading._key import Answer
from puzzlog.grading._process import Record, Reply
from puzzlog.grading._report import Status

_DETAILS = {"undefined": 2, "error": 2}
_STATUS_OF_ENDING = {
    "budget": Status.NO_END,
    "answers": Status.NO_END,
    "recursion": Status.NO_END,
    "time": Status.NO_END,
    "waiting": Status.NO_END,
    "loading": Status.NO_END,
    "deadline": Status.NO_END,
    "memory": Status.MEMORY_LIMIT,
    "output": Status.OUTPUT_LIMIT,
    "undefined": Status.UNDEFINED,
    "error": Status.ERROR,
    "halt": Status.ERROR,
    "crash": Status.ERROR,
}
_ABORTED = "6"


@dataclass
class Outcome:
    answers: list[Answer] = field(default_factory=list)
    ending: str = "crash"
    """`finished`, or why it did not."""
    details: tuple[str, ...] = ()
    choice_point: bool = False
    inferences: int = 0
    printed: str = ""
    has_printed: bool = False
    events: list[Record] = field(default_factory=list)
    """Its other records."""

    @property
    def trouble(self) -> Status | None:
        return _STATUS_OF_ENDING.get(self.ending)

    def without_cover(self) -> "Outcome":
        """The same, but as a failure if it only finished by catching a missing target."""
        lacking = [event[1:] for event in self.events if event[0] == "lacks" and len(event) == 3]
        if lacking and not self.trouble:
            return replace(self, ending="undefined", details=tuple(lacking[0]))
        return self

    def end_with(self, ending: str, *details: str) -> None:
        known = ending == "finished" or ending in _STATUS_OF_ENDING
        if not known or len(details) != _DETAILS.get(ending, 0):
            raise ValueError(ending)
        self.ending, self.details = ending, details


def read_outcomes(reply: Reply, queries: int) -> list[Outcome]:
    """One for each query, up to and including the first that did not finish."""
    outcomes: list[Outcome] = []
    current, offset = Outcome(), 0
    try:
        for kind, *fields in reply.records:
            if kind == "answer":
                text, unbound, choice_point = fields
                current.answers.append(Answer(text, int(unbound)))
                current.choice_point = choice_point == "true"
            elif kind == "end":
                inferences, size, errors, ending, *details = fields
                start, offset = offset, offset + int(size)
                current.inferences = int(inferences)
                current.has_printed = offset > start or errors == "true"
                current.printed = reply.printed[start:offset].decode(errors="replace")
                current.end_with(ending, *details)
                outcomes.append(current)
                if current.trouble or len(outcomes) == queries:
                    return outcomes
                current = Outcome()
            else:
                current.events.append([kind, *fields])
    except ValueError:
        return [*outcomes, current]
    # SWI-Prolog aborts where it cannot get memory.
    aborted = ["signaled", _ABORTED] in reply.of_kind("exit")
    current.end_with(reply.failure or ("memory" if aborted else "crash"))
    return [*outcomes, current]
