"""What the name of a file or a folder suggests: a piece of work, a group, or maybe a person."""

import re
from collections.abc import Collection

from puzzlog.classroom._names import words

_EXTENSION = re.compile(r"(?i)(?<=.)(?:\.pl|\.pro|\.tar)?\.[a-z][a-z0-9]{0,5}$")
_WORK = """
    solution solutions oplossing oplossingen answer answers antwoord antwoorden main code program
    programma prolog source src lib helper helpers util utils given test tests testen example
    examples voorbeeld input output data log report verslag rapport writeup explanation uitleg
    readme leesmij notes notities doc docs documentation license makefile screenshot screenshots
    img image images figure figures statement opgave instructions rubric grades punten gradebook
    worksheet roster index assignment opdracht homework huiswerk hw exercise oefening ex task taak
    lab practicum project week part deel question vraag final old oud new nieuw copy kopie draft
    backup version versie v my mijn submission diagram results analysis discussion
    description manual
"""
_CLASS = "submissions inzendingen uploads students studenten class klas download export"
_GROUP = """
    group groep groupe gruppe grp team section sectie cohort late laat resit herkansing tutorial
    tutor room lokaal campus morning afternoon evening monday tuesday wednesday thursday friday
    maandag dinsdag woensdag donderdag vrijdag
"""
_WORK_WORDS = frozenset(_WORK.split())
_CLASS_WORDS = frozenset(_CLASS.split())
_GROUP_WORDS = _CLASS_WORDS | frozenset(_GROUP.split())


def stem(name: str) -> str:
    return _EXTENSION.sub("", name)


def pieces(name: str) -> list[str]:
    """The words and numbers of a name, also where they are joined as in `groupA2`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return [piece for word in words(spaced) for piece in re.findall(r"\d+|\D+", word)]


def personal_part(name: str, known: Collection[str] = ()) -> str:
    """What may say whose it is: `ada` of `hw1_ada.pl`, and nothing of `report (2).pdf`."""
    kept = []
    after_common = False
    for piece in pieces(stem(name)):
        is_count = after_common and piece.isdigit() and len(piece) <= 2
        after_common = piece in _WORK_WORDS or piece in known
        if not after_common and not is_count:
            kept.append(piece)
    return " ".join(kept)


def names_a_class(name: str) -> bool:
    return not _CLASS_WORDS.isdisjoint(pieces(name))


def names_nobody(name: str) -> bool:
    """Whether it is a name such as `Group A`, `late` or `Homework 1`."""
    return not _GROUP_WORDS.isdisjoint(pieces(name)) or not personal_part(name)


def is_full_name(name: str) -> bool:
    """Scripts without capitals may write a full name as one word."""
    several_words = len(words(name)) > 1 or (name.isalpha() and name.lower() == name.upper())
    return several_words and not names_nobody(name)
