"""From the entries of a download to one submission for each student."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from puzzlog.classroom import _dodona
from puzzlog.classroom._entries import Entry, free_name, split
from puzzlog.classroom._names import Assignment, folded, natural_order
from puzzlog.classroom._platform_names import Explained, blackboard, brightspace, canvas, moodle
from puzzlog.classroom._submission import Person, Platform, Submission, Upload, last_attempts
from puzzlog.errors import SubmissionError

_EXTENSION = re.compile(r"(?i)(?<=.)(?:\.pl|\.pro|\.tar)?\.[a-z][a-z0-9]{0,5}$")
_READERS: dict[Platform, Callable[[list[Entry]], Explained]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}
_WITHOUT_INFO = (
    "There is no info.csv, so students are known by their names in the paths, "
    "and numbered files in one folder are taken as one student's attempts."
)


@dataclass(frozen=True)
class Download:
    platform: Platform
    submissions: list[Submission]
    """In the order of the students' names. No two have one id."""
    warnings: list[str]


def read_download(entries: list[Entry], assignment: Assignment) -> Download:
    """Recognise the platform. What its names do not explain is read as in a plain folder."""
    wrappers = []
    platform, explained = _recognise(entries, assignment)
    while not explained and _is_wrapped(entries):
        wrappers.append(entries[0].path[0])
        entries = [entry.at(*entry.path[1:]) for entry in entries]
        platform, explained = _recognise(entries, assignment)
    submissions = last_attempts(upload for upload in explained.values() if upload)
    around = {entry.path[:depth] for entry in explained for depth in range(len(entry.path))}
    rest = (_plain_upload(entry, around) for entry in entries if entry not in explained)
    for submission in last_attempts(rest):
        remark = f"It is not named as {platform.title()} does, so it has no id from there."
        submissions.append(submission.remarked(remark) if explained else submission)
    submissions.sort(key=lambda s: (natural_order(s.person.name), s.person.id, s.person.place))
    warnings = []
    if wrappers and not explained:
        warnings.append(f"Each file or folder in {'/'.join(wrappers)}/ is taken as one student's.")
    if platform == "dodona" and not any(entry.path == _dodona.INFO for entry in explained):
        warnings.append(_WITHOUT_INFO)
    return Download(platform, _told_apart(submissions), warnings)


def check_one_student(names: Iterable[str]) -> None:
    """Refuse the files of a whole download that was put among the submissions."""
    entries = [Entry(split(name)) for name in names]
    for platform, read in _READERS.items():
        if (count := len(_people(read(entries)))) > 1:
            raise SubmissionError(
                f"It is a {platform.title()} download of {count} students. Grade it on its own."
            )


def _people(explained: Explained) -> set[Person]:
    return {upload.person for upload in explained.values() if upload}


def _recognise(entries: list[Entry], assignment: Assignment) -> tuple[Platform, Explained]:
    if explained := _dodona.described(entries, assignment):
        return "dodona", explained
    for platform, read in _READERS.items():
        explained = read(entries)
        people = _people(explained)
        others = {entry.path[0] for entry in entries} - {entry.path[0] for entry in explained}
        if people and len(people) >= len(others):
            return platform, explained
    explained = _dodona.undescribed(entries, assignment)
    return "dodona" if explained else "folder", explained


def _is_wrapped(entries: list[Entry]) -> bool:
    """Whether one folder holds the whole class. With one file in it, it is a student's."""
    tops = {entry.path[0] for entry in entries}
    if len(tops) != 1 or min(len(entry.path) for entry in entries) < 2:
        return False
    return len(entries) > 1 or len(entries[0].path) > 2


def _plain_upload(entry: Entry, around: set[tuple[str, ...]]) -> Upload:
    """A student is a file or a folder, directly inside the folders `around` the class."""
    depth = max(n for n in range(len(entry.path)) if not n or entry.path[:n] in around)
    place, inside = entry.path[: depth + 1], entry.path[depth + 1 :]
    name = _EXTENSION.sub("", place[-1]) if entry.read and not inside else place[-1]
    return Upload(Person(name, name, "folder", place), entry.at(*inside or place[-1:]))


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Remark on namesakes, and give ids of their own to submissions that share one."""
    names = Counter(folded(submission.person.name) for submission in submissions)
    anonymous = len(names) == 1 and len(submissions) > 2  # blind marking has one name for all
    ids = Counter(submission.person.id for submission in submissions)
    platform_ids = Counter(s.person.id for s in submissions if s.person.platform != "folder")
    taken = set(ids)
    apart = []
    for submission in submissions:
        person = submission.person
        in_folder = person.platform == "folder"
        if (ids if in_folder else platform_ids)[person.id] > 1:
            new_id = free_name("/".join(person.place) if in_folder else person.id, taken)
            taken.add(new_id)
            submission = replace(submission, person=replace(person, id=new_id)).remarked(
                f"Another submission has the id {person.id} too. Each is graded alone."
            )
        elif names[folded(person.name)] > 1 and not anonymous:
            submission = submission.remarked("Another student has this name too.")
        apart.append(submission)
    return apart
