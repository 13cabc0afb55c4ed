"""Comparing, ordering and choosing by names, which every platform spells its own way."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from puzzlog._text import quoted
from puzzlog.errors import InputError

Key = TypeVar("Key")


def folded(name: str) -> str:
    """The letters and digits of a name, without case and Latin accents."""
    return "".join(_words(name))


def person_key(name: str) -> str:
    """Equal for `Example, Ada` and `ada_example`."""
    last, _, first = name.partition(",")
    return folded(f"{first} {last}")


def resemble(one: str, other: str) -> bool:
    """Whether every word of one name occurs in the other, in any order."""
    return any(
        all(word in folded(b) for word in _words(a)) for a, b in [(one, other), (other, one)]
    )


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts `Student 9` before `Student 10`."""
    pieces = re.split(r"([0-9]{1,30})", " ".join(_words(name)))
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)]


def _words(name: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split()


@dataclass(frozen=True)
class Assignment:
    """Which assignment is meant, where a download or a gradebook holds several."""

    asked: str | None
    """The name that the teacher gave."""
    titles: tuple[str, ...]
    """The exercise's own names, which count if the teacher gave none."""

    def among(self, options: Mapping[Key, Collection[str]]) -> list[Key]:
        """The options that have a fitting name."""
        wanted = {folded(name) for name in ([self.asked] if self.asked else self.titles)} - {""}
        names = {key: set(map(folded, option)) for key, option in options.items()}
        exact = [key for key in options if wanted & names[key]]
        if exact or not self.asked:
            return exact
        return [key for key in options if any(w in name for w in wanted for name in names[key])]

    def choose(self, options: Mapping[Key, Sequence[str]], place: str) -> Key:
        """The only option, or the only one that fits. Each is shown by its first name."""
        fitting = list(options) if len(options) == 1 else self.among(options)
        if len(fitting) == 1:
            return fitting[0]
        trouble = f", and {quoted(self.asked)} does not single one out" if self.asked else ""
        raise InputError(
            f"{place} holds several assignments{trouble}. Choose one with --assignment: "
            f"{'; '.join(names[0] for names in options.values())}."
        )
