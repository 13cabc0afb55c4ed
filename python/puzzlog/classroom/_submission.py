"""Who handed in which files, and which of their attempts counts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from puzzlog.classroom._entries import Entry, Parts

Platform = Literal["moodle", "canvas", "dodona", "blackboard", "brightspace", "folder"]
PLATFORMS: tuple[Platform, ...] = get_args(Platform)


@dataclass(frozen=True)
class Person:
    """Files are one student's only if all of this is equal."""

    name: str
    id: str
    platform: Platform
    """Who gave out the id. Those of two platforms have nothing to do with each other."""
    place: Parts = ()
    aliases: tuple[str, ...] = ()
    """A user name or an email address, by which another platform's gradebook may know them."""


@dataclass(frozen=True)
class Upload:
    """One entry of a download, as its platform's name for it explains it."""

    person: Person
    file: Entry | None
    """Under the name that the student gave it. None for what the platform added."""
    attempt: str = ""
    moment: tuple[int, ...] | None = ()
    """Orders the attempts. None for a date that could not be read."""
    late: bool = False
    typed: bool = False
    """Text or a link that was typed on the platform, instead of a file."""


@dataclass(frozen=True)
class Submission:
    """The attempt of one student that counts."""

    person: Person
    files: tuple[Entry, ...]
    attempts: int = 1
    late: bool = False
    remarks: tuple[str, ...] = ()
    problem: str = ""
    """Why it needs a person, if that is clear before its files are read."""

    def remarked(self, remark: str) -> "Submission":
        return replace(self, remarks=(*self.remarks, remark))


def last_attempts(uploads: Iterable[Upload]) -> list[Submission]:
    by_person: dict[Person, list[Upload]] = defaultdict(list)
    for upload in uploads:
        by_person[upload.person].append(upload)
    return [_last_attempt(person, own) for person, own in by_person.items()]


def _last_attempt(person: Person, uploads: list[Upload]) -> Submission:
    moments = {upload.attempt: upload.moment for upload in uploads}
    last = max(moments, key=lambda attempt: moments[attempt] or ())
    tied = [attempt for attempt, moment in moments.items() if moment in (None, moments[last])]
    counted = [upload for upload in uploads if upload.attempt == last]
    files = tuple(u.file for u in counted if u.file and u.file.read and not u.typed)
    submission = Submission(person, files, len(moments), any(upload.late for upload in counted))
    if len(tied) > 1:
        problem = f"It is unclear which attempt is the last: {' or '.join(sorted(tied))}."
        return replace(submission, problem=problem)
    if len(moments) > 1:
        submission = submission.remarked(f"The last of {len(moments)} attempts counts: {last}.")
    typed = any(upload.typed for upload in counted)
    if files:
        return submission.remarked("Also typed a text on the platform.") if typed else submission
    problem = "It is a text or a link typed on the platform, and no file."
    return replace(submission, problem=problem if typed else "No file was handed in.")
