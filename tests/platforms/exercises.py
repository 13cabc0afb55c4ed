"""One small exercise in each form that a platform may be given, and answers to it."""

import json
import os
import sys
from pathlib import Path

from puzzlog.swipl._install import find_prolog

RIGHT = "twice(X, Y) :- base(B), Y is B * X.\n"
WRONG = "% off by one\ntwice(X, Y) :- print(X), Y is 2 * X + 1, Unused = 1.\n"
WITH_CUT = "twice(X, Y) :- !, Y is 2 * X.\n"
SECRET = "98765"

_GIVEN = "base(2).\n"
_SUITE = ":- begin_tests(twice).\ntest(four, Y == 4) :- twice(2, Y).\n:- end_tests(twice).\n"
_MANIFEST = f"""\
format = 1
title = {{ en = "Twice", nl = "Dubbel" }}
[[test]]
name = "small"
points = 2
queries = ["twice(1, Y)"]
[[test]]
name = "large"
hidden = true
queries = ["twice({SECRET}, Y)"]
"""
_FORMS = {
    "puzzlog": {
        "exercise.toml": _MANIFEST,
        "solution.pl": RIGHT,
        "given.pl": _GIVEN,
        "statement.en.md": "Double it.\n",
    },
    "plunit": {"twice.plt": f":- ensure_loaded(facts).\n{_SUITE}", "facts.pl": _GIVEN},
    "exercism": {
        "twice_tests.plt": _GIVEN + _SUITE,
        ".meta/config.json": json.dumps({"files": {"test": ["twice_tests.plt"]}}),
    },
    "dodona": {
        "config.json": "{}",
        "../dirconfig.json": json.dumps({"evaluation": {"cutallowed": False}}),
        "evaluation/twice.unit.pl": f":- consult(facts).\n{_SUITE}",
        "workdir/facts.pl": _GIVEN,
        "description/description.nl.md": "Verdubbel.\n",
    },
}
FORMS = tuple(_FORMS)


def write_exercise(place, form="puzzlog"):
    """Returns what `Exercise.load` takes."""
    folder = place / "course" / "twice"
    folder.mkdir(parents=True)
    for name, text in _FORMS[form].items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder / "twice.plt" if form == "plunit" else folder


def bare_environment(place):
    """For an export's scripts: a Python without packages, SWI-Prolog, and no way to install."""
    tools = place / "tools"
    tools.mkdir()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    (tools / "swipl").symlink_to(find_prolog().program)
    (tools / "apt-get").symlink_to("/bin/false")
    return {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}


def break_python(place):
    (place / "tools" / "python3").unlink()
    (place / "tools" / "python3").symlink_to("/bin/false")
