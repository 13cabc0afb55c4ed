"""What the names in a download from Moodle, Canvas, Blackboard or Brightspace say.

Each function explains the entries that follow its platform's pattern, and leaves out the rest.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from puzzlog._text import decode
from puzzlog.classroom._entries import Entry, Parts
from puzzlog.classroom._names import folded
from puzzlog.classroom._submission import Person, Upload
from puzzlog.errors import SubmissionError

Explained = dict[Entry, Upload | None]
"""None stands for a file of the platform's own that belongs to no student."""

_MOODLE = re.compile(
    r"(?s)(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
_CANVAS = re.compile(
    r"(?s)(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d{1,30})_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_COPY = re.compile(r"-\d+(?=(?:\.\w+)*$)")
# The word before the date is "attempt", in the language of the course.
_BLACKBOARD = re.compile(
    r"(?s)(?P<who>.+?_.+?)_[^\W\d_]+_(?P<when>\d{4}(?:-\d\d){5})"
    r"(?:_(?P<file>.+)|(?P<receipt>\.txt)|)"
)
_BRIGHTSPACE = re.compile(
    r"(?s)(?P<id>\d+)-(?P<folder>\d+) ?- (?P<name>.+?) ?- "
    r"(?P<when>(?:(?! - ).)*\d{4}(?:(?! - ).)*\d\d[^-\d]{0,8}?)(?: ?- (?P<file>.+))?"
)
_MONTHS = (
    *("jan ene", "feb fev", "mar maa mrt", "apr avr abr", "may mei mai", "jun juin"),
    *("jul juil", "aug aou ago", "sep set", "oct okt out", "nov", "dec dez dic"),
)


def moodle(entries: list[Entry]) -> Explained:
    explained: Explained = {}
    for entry, place, found, file in _matches(entries, _MOODLE):
        person = Person(found["name"], found["id"] or found["name"], "moodle", place)
        explained[entry] = Upload(person, file, typed=found["plugin"] == "onlinetext")
    return explained


def canvas(entries: list[Entry]) -> Explained:
    matches = [
        (entry, found, file)
        for entry, _, found, file in _matches(entries, _CANVAS)
        if len(entry.path) == 1 and (found["name"] is not None or "anon" in found["id"])
    ]
    # Names such as `week_1_2_ada.pl` fit too, but then everybody has the same numbers.
    people = {found["id"] for _, found, _ in matches}
    numbers = {(found["id"], found["upload"]) for _, found, _ in matches}
    if 2 * len(numbers) <= len(matches) or (len(people) == 1 and len(matches) > 2):
        return {}
    by_person: dict[Person, list[tuple[int, Entry, Upload]]] = defaultdict(list)
    for entry, found, file in matches:
        person = Person(found["name"] or found["id"], found["id"], "canvas")
        upload = Upload(person, file, late=bool(found["late"]), typed=not found["upload"])
        by_person[person].append((int(found["upload"] or 0), entry, upload))
    explained: Explained = {}
    for uploads in by_person.values():
        explained.update(_canvas_attempts(sorted(uploads, key=lambda upload: upload[0])))
    return explained


def _canvas_attempts(uploads: list[tuple[int, Entry, Upload]]) -> Iterator[tuple[Entry, Upload]]:
    """Canvas calls a second `f.pl` `f-1.pl`. The newest of each file makes the last attempt."""
    names = {upload.file.name for _, _, upload in uploads if upload.file}
    versions: dict[str, list[tuple[Entry, Upload]]] = defaultdict(list)
    for _, entry, upload in uploads:
        name = upload.file.name if upload.file else entry.name
        original = _CANVAS_COPY.sub("", name)
        versions[original if original in names else name].append((entry, upload))
    newest = uploads[-1][2].file
    for same_file in versions.values():
        for age, (entry, upload) in enumerate(reversed(same_file)):
            attempt = newest.name if newest and not age else f"{age} earlier"
            yield entry, replace(upload, attempt=attempt, moment=(-age,))


def without_canvas_numbers(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Call `board-1.pl` `board.pl` again, if another file loads it by that name."""
    restored = dict(files)
    for name in files:
        original = _CANVAS_COPY.sub("", name)
        if original not in restored:
            others = "\n".join(decode(data) for other, data in files.items() if other != name)
            if original.partition(".")[0] in others and name.partition(".")[0] not in others:
                restored[original] = restored.pop(name)
    return restored


def blackboard(entries: list[Entry]) -> Explained:
    matches = list(_matches(entries, _BLACKBOARD))
    # Both the title and a user name may hold an underscore, but all share the title.
    words = zip(*(found["who"].split("_")[:-1] for _, _, found, _ in matches), strict=False)
    title = "".join(f"{same[0]}_" for same in takewhile(lambda all_: len(set(all_)) == 1, words))
    receipts = {
        found["who"]: receipt
        for entry, _, found, _ in matches
        if found["receipt"] and (receipt := _blackboard_receipt(entry, found["who"]))
    }
    explained: Explained = {}
    for entry, place, found, file in matches:
        who = found["who"]
        user = who.removeprefix(title) if title else who.rpartition("_")[2]
        name, user = receipts.get(who, (user, user))
        person = Person(name, user, "blackboard", (*place, who), aliases=(user,))
        moment = tuple(map(int, found["when"].split("-")))
        explained[entry] = Upload(person, None if found["receipt"] else file, found["when"], moment)
    return explained


def _blackboard_receipt(entry: Entry, who: str) -> tuple[str, str] | None:
    """The name and user name on its first line, which is `Name: Full Name (user)`."""
    with suppress(SubmissionError):
        text = decode(entry.read(2000)) if entry.read else ""
        found = re.match(r"\s*[^:\n]+: *(.+?) *\(([^()\n]+)\) *$", text, re.MULTILINE)
        if found and who.endswith(f"_{found[2]}"):
            return found[1], found[2]
    return None


def brightspace(entries: list[Entry]) -> Explained:
    explained: Explained = {}
    for entry, place, found, file in _matches(entries, _BRIGHTSPACE):
        person = Person(found["name"], found["id"], "brightspace", (*place, found["folder"]))
        explained[entry] = Upload(person, file, found["when"], _brightspace_moment(found["when"]))
    places = {upload.person.place[:-1] for upload in explained.values() if upload}
    indexes = [e for e in entries if e.path[-1] == "index.html" and e.path[:-1] in places]
    return explained | dict.fromkeys(indexes)


def _brightspace_moment(text: str) -> tuple[int, ...] | None:
    """Read `Oct 10, 2025 1022 AM` or `10 oktober 2025 2222`. A month in digits is ambiguous."""
    found = re.fullmatch(
        r"(.*)\b(\d{4}),? (\d\d?)[ _.:h]?(\d\d) ?(?:([ap])\.? ?m\.?)?", text.lower()
    )
    if not found:
        return None
    days = re.findall(r"\d+", found[1])
    words = [folded(word) for word in found[1].split()]
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if any(word.startswith(tuple(names.split())) for word in words)
    ]
    if len(days) != 1 or len(months) != 1:
        return None
    hour = int(found[3]) % 12 + 12 * (found[5] == "p") if found[5] else int(found[3])
    return int(found[2]), months[0], int(days[0]), hour, int(found[4])


def _matches(
    entries: list[Entry], pattern: re.Pattern[str]
) -> Iterator[tuple[Entry, Parts, re.Match[str], Entry]]:
    """Each entry with a step that matches, the folders above it, and the student's own file."""
    for entry in entries:
        for depth, step in enumerate(entry.path):
            if found := pattern.fullmatch(step):
                own = (*filter(None, [found["file"]]), *entry.path[depth + 1 :])
                yield entry, entry.path[:depth], found, entry.at(*own or [step])
                break
