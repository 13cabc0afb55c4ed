"""Who is who where no platform says so: a student is a file or a folder in the class's folder."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from puzzlog.classroom._entries import Entry, Parts, split
from puzzlog.classroom._labels import names_a_class, names_nobody, personal_part, pieces, stem
from puzzlog.classroom._submission import Person, Upload

_STUDENT_NUMBER = re.compile(r"[A-Za-z]?\d{4,}")
_PAPER = re.compile(r"(?i)[^.]*|.*\.(?:txt|md|pdf|docx?|odt|rtf|html?)")
_SPREADSHEET = re.compile(r"(?i).*\.(?:csv|xlsx?|ods)")
_MOST_LISTED = 8


def class_folder(entries: list[Entry]) -> str | None:
    """The one folder that holds the whole class, with at most the teacher's papers beside it."""
    inside = [entry for entry in entries if len(entry.path) > 1]
    beside = [entry for entry in entries if len(entry.path) == 1]
    folders = {entry.path[0] for entry in inside}
    if len(folders) != 1 or (len(inside) == 1 and len(inside[0].path) == 2):
        return None
    (folder,) = folders
    owners = {personal_part(entry.path[1], pieces(folder)) for entry in inside} - {""}
    if not beside:  # `ada/solution.pl` with `ada/report.pdf` is a class of one
        has_folders = any(len(entry.path) > 2 for entry in inside)
        return folder if len(owners) > 1 or has_folders or names_nobody(folder) else None
    if names_a_class(folder) and not personal_part(folder).partition(" ")[2]:
        return folder
    is_class = len(owners) > 1 or names_nobody(folder)
    return folder if is_class and all(map(_is_teachers, beside)) else None


def _is_teachers(entry: Entry) -> bool:
    is_paper = _PAPER.fullmatch(entry.name) and not personal_part(entry.name)
    return bool(is_paper or _SPREADSHEET.fullmatch(entry.name))


def group_folders(entries: Iterable[Entry]) -> set[Parts]:
    """Folders such as `Group 1`, in which everything is named by a student number."""
    names: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if len(entry.path) > 1:
            names[entry.path[0]].add(stem(entry.path[1]))
    return {
        (folder,)
        for folder, inside in names.items()
        if names_nobody(folder) and all(map(_STUDENT_NUMBER.fullmatch, inside))
    }


def plain_upload(entry: Entry, around: Collection[Parts]) -> Upload:
    """A student is a file or a folder, directly inside the folders `around` the class."""
    depth = max(n for n in range(len(entry.path)) if not n or entry.path[:n] in around)
    place, inside = entry.path[: depth + 1], entry.path[depth + 1 :]
    name = stem(place[-1]) if entry.read and not inside else place[-1]
    return Upload(Person(name, name, "folder", place), entry.at(*inside or place[-1:]))


def doubt(
    person: Person, files: Collection[str], used: Collection[str], titles: Iterable[str]
) -> str:
    """A remark if the files may be several students', going by the names of the unused ones."""
    known = {piece for title in titles for piece in pieces(title) if not piece.isdigit()}
    known.update(pieces(person.name))
    paths = {name: split(name) for name in files}
    owners = {
        name: frozenset(personal_part(step, known) for step in path) - {""}
        for name, path in paths.items()
        if not any(step.startswith(".") for step in path)
    }
    accounted = {owner for name in used for owner in owners.get(name, ())}
    unused = [name for name in owners if name not in used]
    if len(set(owners.values())) < 2 or all(owners[name] <= accounted for name in unused):
        return ""
    taken = f"{'/'.join(person.place)} is taken as one student's, but may hold the work of several."
    graded = f" Graded: {_listed(used)}." if used else ""
    return f"{taken}{graded} Not used: {_listed(unused)}."


def _listed(names: Collection[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(sorted(names)[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
