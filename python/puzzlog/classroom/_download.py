"""From the entries of a download to one submission for each student."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from puzzlog.classroom import _dodona
from puzzlog.classroom._entries import Entry, free_name, split
from puzzlog.classroom._names import Assignment, folded, natural_order
from puzzlog.classroom._plain_folder import class_folder, group_folders, plain_upload
from puzzlog.classroom._platform_names import Explained, blackboard, brightspace, canvas, moodle
from puzzlog.classroom._submission import Person, Platform, Submission, last_attempts
from puzzlog.errors import InputError

_READERS: dict[Platform, Callable[[list[Entry]], Explained]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}
_SURE_READERS = _READERS | {"canvas": partial(canvas, sure=True)}
_WITHOUT_INFO = (
    "There is no info.csv, so students are known by their names in the paths, "
    "and numbered files in one folder are taken as one student's attempts. "
    "If that is wrong, use --platform folder."
)


@dataclass(frozen=True)
class Download:
    platform: Platform
    submissions: list[Submission]
    """In the order of the students' names. No two have one id."""
    warnings: list[str]


def read_download(
    entries: list[Entry], assignment: Assignment, told: Platform | None = None
) -> Download:
    """Recognise the platform, unless `told`. What it does not explain is read as a plain folder."""
    wrappers: list[str] = []
    beside: list[Entry] = []
    hidden: list[str] = []
    while True:
        left_out = _hidden(entries)
        hidden += sorted("/".join((*wrappers, name)) for name in left_out)
        entries = [entry for entry in entries if entry.path[0] not in left_out]
        platform, explained = _recognise(entries, assignment, told)
        if explained or not (wrapper := class_folder(entries)):
            break
        beside += [entry for entry in entries if len(entry.path) == 1]
        entries = [entry.at(*entry.path[1:]) for entry in entries if len(entry.path) > 1]
        wrappers.append(wrapper)
    if told and told != platform:
        raise InputError(f"No file is named as {told.title()} does. Check --platform.")
    groups = group_folders(entry for entry in entries if entry not in explained)
    around = {entry.path[:depth] for entry in explained for depth in range(len(entry.path))}
    around |= groups
    rest = [plain_upload(entry, around) for entry in entries if entry not in explained]
    plain = last_attempts(rest)
    for entry in beside:  # one at a time, since a file in the class's folder may have its name
        (stray,) = last_attempts([plain_upload(entry, ())])
        plain.append(stray.remarked("It is beside the folder of the class, and not in it."))
    submissions = last_attempts(upload for upload in explained.values() if upload)
    remark = f"It is not named as {platform.title()} does, so it has no id from there."
    submissions += [
        submission.remarked(remark) if explained else submission for submission in plain
    ]
    submissions.sort(key=lambda s: (natural_order(s.person.name), s.person.id, s.person.place))
    warnings = []
    if folders := sorted(groups) + [()] * bool(wrappers and not explained and not groups):
        listed = ", ".join("/".join((*wrappers, *folder, "")) for folder in folders)
        warnings.append(f"Each file or folder in {listed} is taken as one student's.")
    if hidden:
        warnings.append(f"Hidden files and folders are not taken as students: {', '.join(hidden)}.")
    if not told and not explained:
        warnings += _near_misses(entries)
    if platform == "dodona" and not any(entry.path == _dodona.INFO for entry in explained):
        warnings.append(_WITHOUT_INFO)
    return Download(platform, _told_apart(submissions), warnings)


def download_among(names: Iterable[str]) -> str:
    """The reason to refuse these files, if they are a whole download put among the submissions."""
    entries = [Entry(split(name)) for name in names]
    for platform, read in _READERS.items():
        if (count := len(_people(read(entries)))) > 1:
            return f"It is a {platform.title()} download of {count} students. Grade it on its own."
    return ""


def _people(explained: Explained) -> set[Person]:
    return {upload.person for upload in explained.values() if upload}


def _recognise(
    entries: list[Entry], assignment: Assignment, told: Platform | None
) -> tuple[Platform, Explained]:
    if told == "folder":
        return told, {}
    if told in _SURE_READERS:
        explained = _SURE_READERS[told](entries)
        return told if explained else "folder", explained
    if explained := _dodona.described(entries, assignment):
        return "dodona", explained
    for platform, read in () if told else _READERS.items():
        explained = read(entries)
        people = _people(explained)
        others = {entry.path[0] for entry in entries} - {entry.path[0] for entry in explained}
        if people and len(people) >= len(others):
            return platform, explained
    explained = _dodona.undescribed(entries, assignment, sure=bool(told))
    return "dodona" if explained else "folder", explained


def _hidden(entries: list[Entry]) -> set[str]:
    """The names at the top that start with a dot, unless a platform gave them or that is all."""
    tops = {entry.path[0] for entry in entries}
    dotted = [Entry((top,)) for top in tops if top.startswith(".") and top[1:2] != " "]
    named = {entry for read in _SURE_READERS.values() for entry in read(dotted)}
    return set() if len(dotted) == len(tops) else {e.name for e in dotted if e not in named}


def _near_misses(entries: list[Entry]) -> list[str]:
    """Warnings for what is read as a plain folder, though some names fit a platform."""
    tops = [Entry((top,)) for top in sorted({entry.path[0] for entry in entries})]
    return [
        f"Names such as {next(iter(explained)).name} may be from {platform.title()}, but each is "
        f"taken as a student of its own. If that is wrong, use --platform {platform}."
        for platform, read in _SURE_READERS.items()
        if (explained := read(tops))
    ]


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
