"""What the names in a download from Moodle, Canvas, Blackboard or Brightspace say.

Each function explains the entries that follow its platform's pattern, and leaves out the rest.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from puzzlog._text import decode, tidy
from puzzlog.classroom._entries import Entry, Parts, split
from puzzlog.classroom._names import folded
from puzzlog.classroom._submission import Person, Upload
from puzzlog.errors import SubmissionError

Explained = dict[Entry, Upload | None]
"""None stands for a file of the platform's own that belongs to no student."""

_MOODLE = re.compile(
    r"(?s)(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
_CANVAS = re.compile(
    r"(?s)(?:(?=(?:LATE_)?anon_)|(?P<name>[^\s.]*?)_)(?P<late>LATE_|late_)?"
    r"(?P<id>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d{1,30})_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_COPY = re.compile(r"-\d+(?=(?:\.\w+)*$)")
# The word before the date is "attempt", in the language of the course.
_BLACKBOARD = re.compile(
    r"(?s)(?P<who>.+?_.+?)_[^\W\d_]+_(?P<when>\d{4}(?:-\d\d){5})"
    r"(?:_(?P<file>.+)|(?P<receipt>\.txt)|)"
)
_RECEIPT_NAME = re.compile(r"(?m)\s*[^:\n]{1,40}: *(.{1,200}?) *\(([^()\n]+)\) *$")
_RECEIPT_FILE = re.compile(r"(?m)^[\t ]+[^:\n]{1,40}: (.*\S) *\n[\t ]+[^:\n]{1,40}: (.*\S) *$")
_LONGEST_RECEIPT = 20_000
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
    """Canvas makes no folders, but a teacher who unpacks a student's archive does."""
    matches = list(_matches(entries, _CANVAS))
    files: dict[Parts, list[re.Match[str]]] = defaultdict(list)
    for entry, place, found, _ in matches:
        if entry.path[:-1] == place:
            files[place].append(found)
    downloads = {place for place, names in files.items() if _are_canvas_names(names, not place)}
    by_person: dict[Person, list[tuple[int, Entry, Upload]]] = defaultdict(list)
    for entry, place, found, file in matches:
        if place in downloads:
            person = Person(found["name"] or found["id"], found["id"], "canvas", place)
            upload = Upload(person, file, late=bool(found["late"]), typed=not found["upload"])
            by_person[person].append((int(found["upload"] or 0), entry, upload))
    explained: Explained = {}
    for uploads in by_person.values():
        explained.update(_canvas_attempts(sorted(uploads, key=lambda upload: upload[0])))
    return explained


def _are_canvas_names(names: list[re.Match[str]], at_top: bool) -> bool:
    """`week_1_2_ada.pl` and `ada_2025_10_f.pl` fit too, but then the numbers tell nobody apart."""
    ids, people, uploads = (
        len({found.group("id", part) for found in names}) for part in ("id", "name", "upload")
    )
    if ids == 1 and (len(names) > 2 or not at_top):
        return False
    return 2 * ids > people and 2 * uploads > len(names)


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
    receipts = {entry: _text_of(entry) for entry, _, found, _ in matches if found["receipt"]}
    people = {
        found["who"]: named.groups()
        for entry, _, found, _ in matches
        if (named := _RECEIPT_NAME.match(receipts.get(entry, "")))
        and found["who"].endswith(f"_{named[2]}")
    }
    uploads = {}
    for entry, place, found, file in matches:
        who = found["who"]
        user = who.removeprefix(title) if title else who.rpartition("_")[2]
        name, user = people.get(who, (user, user))
        person = Person(name, user, "blackboard", (*place, who), aliases=(user,))
        moment = tuple(map(int, found["when"].split("-")))
        uploads[entry] = Upload(person, None if found["receipt"] else file, found["when"], moment)
    # Blackboard changes some file names past recognition, and only the receipt has both.
    by_path = {entry.path: entry for entry in entries if entry not in receipts}
    for receipt, text in receipts.items():
        own = uploads[receipt]
        for original, saved in _RECEIPT_FILE.findall(re.split(r"\n *\n", text.rstrip())[-1]):
            listed = by_path.get((*receipt.path[:-1], *split(saved)))
            if listed and replace(uploads.get(listed, own), file=None) == own:
                uploads[listed] = replace(own, file=listed.at(*split(original) or [saved]))
    return dict(uploads)


def _text_of(receipt: Entry) -> str:
    with suppress(SubmissionError):
        return decode(receipt.read(_LONGEST_RECEIPT)) if receipt.read else ""
    return ""


def brightspace(entries: list[Entry]) -> Explained:
    explained: Explained = {}
    for entry, place, found, file in _matches(entries, _BRIGHTSPACE):
        person = Person(found["name"], found["id"], "brightspace", (*place, found["folder"]))
        explained[entry] = Upload(person, file, found["when"], _brightspace_moment(found["when"]))
    places = {upload.person.place[:-1] for upload in explained.values() if upload}
    indexes = [e for e in entries if e.path[-1] == "index.html" and e.path[:-1] in places]
    return explained | dict.fromkeys(indexes)


def _brightspace_moment(text: str) -> tuple[int, ...] | None:
    """Read `Oct 10, 2025 1022 AM`, `10 oktober 2025 2222` or `2025-10-10 2222`."""
    time = r"(.*?),? (\d\d?)[ _.:h]?(\d\d) ?(?:([ap])\.? ?m\.?)?"
    found = re.fullmatch(time, tidy(text).lower())
    if not found or not (date := _date(found[1])):
        return None
    hour = int(found[2]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[2])
    return *date, hour, int(found[3])


def _date(text: str) -> tuple[int, ...] | None:
    """A month in digits is ambiguous, unless the year comes first."""
    numbers = list(map(int, re.findall(r"\d+", text)))
    if re.fullmatch(r"\d{4}\D\d\d?\D\d\d?", text):
        return tuple(numbers)
    words = [folded(word) for word in text.split()]
    months = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if any(word.startswith(tuple(names.split())) for word in words)
    ]
    return (max(numbers), *months, min(numbers)) if (len(numbers), len(months)) == (2, 1) else None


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
