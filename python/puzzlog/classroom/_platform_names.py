"""What the names in a download from Moodle, Canvas, Blackboard or Brightspace say.

Each function explains the entries that follow its platform's pattern, and leaves out the rest.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from puzzlog._text import decode, tidy
from puzzlog.classroom._entries import Entry, Parts, split
from puzzlog.classroom._labels import names_nobody
from puzzlog.classroom._names import folded, natural_order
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
_CANVAS_COPY = re.compile(r"-([1-9]\d{0,2})(?=(?:\.\w+)*$)")
_LOAD = re.compile(
    r"(?:[:?]-\s*\[|\b(?:consult|ensure_loaded|include|load_files|reexport|use_module)\()"
    r"([^()\]]{0,1000})"
)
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


def canvas(entries: list[Entry], *, sure: bool = False) -> Explained:
    """Canvas makes no folders, but a teacher who unpacks a student's archive does."""
    matches = list(_matches(entries, _CANVAS))
    files: dict[Parts, list[re.Match[str]]] = defaultdict(list)
    for entry, place, found, _ in matches:
        if entry.path[:-1] == place:
            files[place].append(found)
    downloads = {place for place, names in files.items() if _are_canvas_names(names, not place)}
    if sure:
        downloads |= {()} if () in files else set(files)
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
    files = {found["file"] or "" for found in names}
    has_copies = any(_earlier(file, files) for file in files)
    if ids == 1 and ((len(names) > 2 and not has_copies) or not at_top):
        return False
    if len(names) > people and _are_team_names(names):
        return False
    return 2 * ids > people and 2 * uploads > len(names)


def _are_team_names(names: list[re.Match[str]]) -> bool:
    """In `team_1_20231234_ada.pl`, the name is nobody's, and the last number is the student's."""
    people = {(found["id"], found["name"]) for found in names if found["name"]}
    labels = {name for _, name in people}
    if not people:
        return False
    return (
        2 * len(labels) <= len(people)
        or all(name.isalpha() and names_nobody(name) for name in labels)
        or all(len(found["id"]) <= 2 and len(found["upload"] or "") >= 6 for found in names)
    )


def _earlier(name: str, names: Container[str]) -> str | None:
    """The file that this one follows. Canvas numbers copies from 1, and skips no number."""
    found = _CANVAS_COPY.search(name)
    if not found:
        return None
    before = int(found[1]) - 1
    earlier = name[: found.start()] + (f"-{before}" if before else "") + name[found.end() :]
    return earlier if earlier in names else None


def _canvas_attempts(uploads: list[tuple[int, Entry, Upload]]) -> Iterator[tuple[Entry, Upload]]:
    """Canvas calls a second `f.pl` `f-1.pl`. The newest of each file makes the last attempt."""
    originals: dict[str, str] = {}
    versions: dict[str, list[tuple[Entry, Upload]]] = defaultdict(list)
    for _, entry, upload in uploads:
        name = upload.file.name if upload.file else entry.name
        earlier = _earlier(name, originals)
        # Without an `f.pl`, `f-1.pl` and `f-2.pl` may be two exercises.
        is_copy = earlier and originals[earlier] == _CANVAS_COPY.sub("", name)
        original = originals.setdefault(name, _CANVAS_COPY.sub("", name) if is_copy else name)
        versions[original].append((entry, upload))
    newest = (same_file[-1][1].file for same_file in versions.values())
    last = ", ".join(file.name for file in newest if file)
    for same_file in versions.values():
        for age, (entry, upload) in enumerate(reversed(same_file)):
            yield entry, replace(upload, attempt=f"{age} earlier" if age else last, moment=(-age,))


def canvas_originals(files: Mapping[str, bytes]) -> dict[str, str]:
    """`{"board-1.pl": "board.pl"}`, if another file loads the first by the name of the second."""
    copies = sorted(filter(_CANVAS_COPY.search, files), key=natural_order)
    if not copies:
        return {}
    loads = {name: _loaded_by(data) for name, data in files.items()}
    newest = {}
    for name in copies:
        original = _CANVAS_COPY.sub("", name)
        others = (loads[other] for other in files if _CANVAS_COPY.sub("", other) != original)
        loaded = set().union(*others)
        if original not in files and _bare(original) in loaded and _bare(name) not in loaded:
            newest[original] = name
    return {name: original for original, name in newest.items()}


def _loaded_by(data: bytes) -> set[str]:
    lists = _LOAD.findall(re.sub("%.*", "", decode(data)))
    return {_bare(name.strip("[ \t\r\n'\"")) for names in lists for name in names.split(",")}


def _bare(name: str) -> str:
    return name.rpartition("/")[2].partition(".")[0]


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
