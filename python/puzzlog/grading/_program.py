"""What reading and loading a submission brought to light."""

from dataclasses import dataclass
from typing import Literal

from puzzlog.grading._definition import Predicate
from puzzlog.grading._process import Record
from puzzlog.grading._report import Clause, Language, Note
from puzzlog.grading._session import Session
from puzzlog.grading._slips import with_slip
from puzzlog.grading._words import note_text

RULE_KINDS = ("cut", "banned", "required", "unknown")
MISREAD_KINDS = ("syntax", "stray-goal", "arrow")
_ERRORS = (*MISREAD_KINDS, "no-clause", "load-error", "missing-library", *RULE_KINDS)
_WARNINGS = ("singleton", "discontiguous", "built-in", "missing-file", "endless-directive")
_LOADING_KINDS = {"load-error": 1, "discontiguous": 1, "endless-directive": 0, "in-the-way": 0}
_MOST_NOTES_OF_A_KIND = 10


@dataclass(frozen=True)
class Program:
    files: tuple[str, ...]
    clauses: tuple[Clause, ...]
    defined: dict[Predicate, Clause]
    """The first clause of each predicate."""
    notes: tuple[Note, ...]
    stateful: bool
    trials: dict[int, bool]
    """The number of each directive with a lasting effect, and whether it also prints or halts."""

    def notes_of(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]


def read_program(session: Session, language: Language) -> Program:
    reading, loading = session.reading, session.loading
    clauses: list[Clause] = []
    defined: dict[Predicate, Clause] = {}
    for file, line, last, name, arity, shape, *goals in reading.of_kind("clause"):
        clauses.append(Clause(f"{name}/{arity}", file, int(line), int(last), shape, tuple(goals)))
        defined.setdefault(Predicate(name, int(arity)), clauses[-1])
    files = tuple(dict.fromkeys(file for (file,) in reading.of_kind("file")))
    # While loading, the program's own directives ran, so those records may be anything.
    late = [record for record in loading.of_kind("note") if _is_loading_note(record, files)]
    early = [with_slip(record, session.sources) for record in reading.of_kind("note")]
    notes = _notes([record for record in early if record[0] != "adds-to-given"] + late, language)
    listed = [record for record in loading.of_kind("trial") if len(record) == 2]
    trials = {int(number[:9]): kind == "noisy" for number, kind in listed if number.isdecimal()}
    stateful = bool(reading.of_kind("stateful"))
    return Program(files, tuple(clauses), defined, notes, stateful, trials)


def _is_loading_note(record: Record, files: tuple[str, ...]) -> bool:
    if len(record) < 3 or len(record) - 3 != _LOADING_KINDS.get(record[0]):
        return False
    return (
        record[1] in files and record[2].isascii() and record[2].isdecimal() and len(record[2]) < 9
    )


def _notes(records: list[Record], language: Language) -> tuple[Note, ...]:
    by_kind: dict[str, dict[object, Note]] = {}
    for kind, file, line, *details in records:
        found = by_kind.setdefault(kind, {})
        if len(found) < _MOST_NOTES_OF_A_KIND:
            text = note_text(kind, details, language)
            once = kind in ("given", "built-in", "discontiguous")
            note = Note(int(line) if line else None, text, kind, _severity(kind), file or None)
            found.setdefault(text if once else note, note)
    notes = [note for found in by_kind.values() for note in found.values()]
    return tuple(sorted(notes, key=lambda note: (note.file or "", note.line or 0)))


def _severity(kind: str) -> Literal["error", "warning", "info"]:
    return "error" if kind in _ERRORS else "warning" if kind in _WARNINGS else "info"
