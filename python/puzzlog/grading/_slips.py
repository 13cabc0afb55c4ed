"""Habits from other languages, as the cause of a syntax error that Prolog has found.

A line that does not parse has no term, so this looks at its text. No grade depends on it.
"""

import re
from collections.abc import Mapping

from puzzlog.grading._process import Record

_QUOTED_OR_COMMENT = r"""0'.|'[^']*'|"[^"]*"|%.*|/\*.*?\*/"""
_SLIPS = {
    "comment": r"^\s*(//|#(?![=<>\\/])|--\s)",
    "fence": r"^\s*```",
    "curly-quote": "[\u2018\u2019\u201c\u201d]",
    "at-most": r"[\w\s)]<=[\w\s(]",
    "at-least": r":-.*[\w\s)]=>[\w\s(]",
    "not-equal": r"!=|<>",
    "capital": r"\b[A-Z]\w*\(",
    "space": r"(^|[,;]|:-)\s*[a-z]\w*\s+\(",
    "constraint": r"[\w)] *#(\\?=|[<>])| ins? \d+ *\.\.",
}


def with_slip(note: Record, sources: Mapping[str, str]) -> Record:
    """A note on a syntax error gets a more exact cause, if its line shows one."""
    kind, file, line, *_ = note
    if kind != "syntax":
        return note
    text = sources[file].split("\n", int(line))[: int(line)][-1][:500]
    code = re.sub(_QUOTED_OR_COMMENT, "q", text)
    for cause, pattern in _SLIPS.items():
        if re.search(pattern, code) and (cause != "constraint" or "clpfd" not in sources[file]):
            return [kind, file, line, cause]
    return note
