"""Jobs for a grading process, written as Prolog data. Text always stays text."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Atom(NamedTuple):
    name: str


class Written(NamedTuple):
    """A term that is in Prolog's notation already."""

    text: str


Value: TypeAlias = "str | int | Atom | Written | Sequence[Value]"

_SPECIAL = re.compile("[\\\\\"'\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def term(name: str, *arguments: Value) -> Written:
    inside = ",".join(map(_written, arguments))
    return Written(_written(Atom(name)) + (f"({inside})" if arguments else ""))


def _written(value: Value) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, Atom):
        return f"'{_escaped(value.name)}'"
    if isinstance(value, Written):
        return value.text
    if isinstance(value, int):
        return str(value)
    return f"[{','.join(map(_written, value))}]"


def _escaped(text: str) -> str:
    def escape(found: re.Match[str]) -> str:
        code = ord(found[0])
        return f"\\x{0xFFFD if code >= 0xD800 else code:x}\\"

    return _SPECIAL.sub(escape, text)
