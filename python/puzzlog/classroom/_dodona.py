"""What a Dodona export says: through its `info.csv`, or else through the shape of its paths."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from puzzlog.classroom._entries import Entry, Parts, split, unreadable
from puzzlog.classroom._labels import is_full_name, names_nobody
from puzzlog.classroom._names import Assignment
from puzzlog.classroom._platform_names import Explained
from puzzlog.classroom._submission import Person, Upload
from puzzlog.classroom._table import LARGEST_TABLE, Row, Table, label, plain, read_table
from puzzlog.errors import InputError

INFO = ("info.csv",)
_EXERCISE = re.compile(r"[a-z0-9_-]+")
_ATTEMPT = re.compile(r"(\d{1,30})\.\w+")
_RECURRING = 0.8
"""Below this share of distinct names, the same people return in several folders."""

_ByExercise = dict[str, Explained]


def described(entries: list[Entry], assignment: Assignment) -> Explained:
    """The entries that `info.csv` names, with one added for each file that is missing."""
    info = next((entry for entry in entries if entry.path == INFO), None)
    if not info or not info.read:
        return {}
    table = read_table("info.csv", info.read(LARGEST_TABLE), _starts_info)
    if not table:
        return {}
    if not table.rows or table.column("id", "username") is None:
        raise InputError("info.csv names no students by id. Export again, or remove that file.")
    by_path = {entry.path: entry for entry in entries}
    exercises: _ByExercise = defaultdict(dict)
    titles: dict[str, list[str]] = {}
    people: dict[str, Person] = {}
    numbered = table.column("submission_id") is not None
    for row in _records(table):
        path = split(row["filename"])
        user = row["id"] or row["username"]
        if not path or not user:  # if it is about a file, that file is listed as unexplained
            continue
        entry = by_path.get(path) or unreadable(path, "is named in info.csv, but is missing")
        aliases = tuple(filter(None, (row["username"], row["email"])))
        named = Person(row["full_name"] or user, user, "dodona", aliases=aliases)
        person = people.setdefault(user, named)
        steps = _without_extension(path)
        slugs = [step for step in steps if _EXERCISE.fullmatch(step) and not step.isdigit()]
        exercise = row["exercise_id"] or "/".join(slugs)
        names = [row["name_en"], row["name_nl"], *slugs[-1:], exercise]
        titles.setdefault(exercise, [name for name in names if name])
        sent = row["submission_id"] or entry.size or path not in by_path or not numbered
        upload = _upload(person, entry, row["submission_id"]) if sent else Upload(person, None)
        exercises[exercise][entry] = upload
    return {info: None} | _chosen(exercises, titles, assignment) if exercises else {}


def undescribed(entries: list[Entry], assignment: Assignment, *, sure: bool = False) -> Explained:
    """Paths such as `exercise/Full Name/123.pl`, which a plain folder's rules would misread."""
    files = [entry for entry in entries if entry.read]
    numbers = {e: found[1] for e in files if (found := _ATTEMPT.fullmatch(e.path[-1]))}
    # Beside numbered attempts, the only other files are the empty ones of those who sent nothing.
    if numbers and any(entry.size for entry in files if entry not in numbers):
        return {}
    owners = {e: e.path[:-1] if e in numbers else _without_extension(e.path) for e in files}
    if len(set(map(len, owners.values()))) != 1 or len(set(numbers.values())) < len(numbers):
        return {}
    who = _step_of_people(list(owners.values()), sure)
    if who is None:
        return {}
    exercises: _ByExercise = defaultdict(dict)
    for entry, owner in owners.items():
        exercise = "/".join(owner[:who] + owner[who + 1 :])
        person = Person(owner[who], owner[who], "dodona")
        sent = entry in numbers or not numbers
        exercises[exercise][entry] = _upload(person, entry, "") if sent else Upload(person, None)
    titles = {exercise: [exercise, exercise.rpartition("/")[2]] for exercise in exercises}
    named = len(assignment.among(titles)) == 1
    if numbers:
        fits = _are_students({owner[who] for owner in owners.values()}, exercises, named)
    else:
        fits = bool(who) and _are_classes(exercises, named)
    return _chosen(exercises, titles, assignment) if sure or fits else {}


def _step_of_people(owners: list[Parts], sure: bool) -> int | None:
    """The place of the names in these paths: first or last, with only exercises beside it."""
    steps = [set(step) for step in zip(*owners, strict=True)]
    places = [n for n, names in enumerate(steps) if not all(map(_EXERCISE.fullmatch, names))]
    if sure and len(steps) <= 2 and len(places) <= 1:
        return places[0] if places else len(steps) - 1
    if places == [0]:  # one folder around everything is no student
        return 0 if len(steps[0]) > 1 else None
    return places[0] if places == [len(steps) - 1] else None


def _are_students(names: set[str], exercises: Iterable[str], named: bool) -> bool:
    """Whether numbered files are attempts in people's folders, and not students in groups'."""
    if not all(re.search("[a-z]", exercise) for exercise in exercises):
        return False
    if len(names) == 1 and not named:
        return False
    # A surname may happen to be a word such as Monday, but not a quarter of them.
    groups = sum(map(names_nobody, names))
    return 4 * groups < len(names) < 2 * sum(map(is_full_name, names))


def _are_classes(exercises: _ByExercise, named: bool) -> bool:
    """Whether each folder holds a class, and not the files of one student."""
    names = [entry.path[-1] for explained in exercises.values() for entry in explained]
    full_names = sum(" " in name for name in names)
    if 2 * full_names < len(names) or len({name.rpartition(".")[2] for name in names}) > 1:
        return False
    return named or len(exercises) < len(set(names)) < _RECURRING * len(names)


def _without_extension(path: Parts) -> Parts:
    return (*path[:-1], path[-1].rpartition(".")[0])


def _starts_info(rows: list[Row]) -> bool:
    header = set(map(label, rows[0]))
    return "filename" in header and bool(header & {"id", "username", "fullname", "submissionid"})


def _records(table: Table) -> list[dict[str, str]]:
    names = ("filename", "id", "username", "full_name", "email", "submission_id", "exercise_id")
    columns = {name: table.column(name) for name in (*names, "name_en", "name_nl")}
    return [
        {
            name: "" if n is None else row[n].strip() if name == "filename" else plain(row[n])
            for name, n in columns.items()
        }
        for row in table.rows
    ]


def _upload(person: Person, entry: Entry, number: str) -> Upload:
    if found := _ATTEMPT.fullmatch(entry.path[-1]):
        number = found[1]
    moment = (int(number),) if re.fullmatch(r"\d{1,30}", number) else None
    return Upload(person, entry.at(entry.path[-1]), entry.path[-1], moment)


def _chosen(
    exercises: _ByExercise, titles: Mapping[str, Sequence[str]], assignment: Assignment
) -> Explained:
    """The uploads for one exercise. Who sent only other exercises stays in the class."""
    chosen = exercises[assignment.choose(titles, "This Dodona export")]
    present = {upload.person for upload in chosen.values() if upload}
    return {
        entry: Upload(upload.person, None) if upload and upload.person not in present else None
        for explained in exercises.values()
        for entry, upload in explained.items()
    } | chosen
