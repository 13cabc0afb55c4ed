"""A student's copy of an exercise: its public tests, with stored answers for the reference."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import starmap
from typing import Any

from puzzlog._files import files_in, prolog_folder
from puzzlog.errors import ExerciseError
from puzzlog.grading._definition import (
    CHECKERS,
    FEEDBACK,
    GIVEN,
    MANIFEST,
    STORED_ANSWERS,
    Definition,
    Predicate,
    TestSpec,
    in_language,
)
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import Answer, Case, Operator, Part, QueryTest
from puzzlog.grading._manifest import CUT, FORMAT
from puzzlog.grading._reference import given_part

_ANSWERS_FORMAT = 1
_FLAGS = ("ordered", "unique", "deterministic")
_NAMES = ("checker", "output")
_TEST_KEYS = ("points", *_FLAGS, *_NAMES, "first", "seconds")


def practice_files(definition: Definition, part: Part) -> dict[str, bytes]:
    tests = [test for test in part.tests if not test.spec.hidden]
    if not tests:
        raise ExerciseError("Every test is hidden, so there is nothing to practise with.")
    files = {**definition.given, **files_in(definition.folder, "statement*")}
    needed = [FEEDBACK, *[CHECKERS] * any(test.spec.checker for test in tests)]
    files |= {name: definition.private[name] for name in needed if name in definition.private}
    files |= files_in(prolog_folder() / "practice")
    return files | {
        MANIFEST: "\n".join(_manifest_lines(definition, tests)).encode(),
        STORED_ANSWERS: _answers(part, tests).encode(),
        "cases.pl": "".join(f"{fact}.\n" for fact in _facts(part, tests)).encode(),
    }


def _manifest_lines(definition: Definition, tests: list[QueryTest]) -> Iterator[str]:
    rules = definition.rules
    extra_files = [name for name in definition.given if name != GIVEN]
    yield from _assignments({"format": FORMAT, "title": definition.titles, "files": extra_files})
    if rules:
        banned = [str(predicate) for predicate in rules.banned if predicate != CUT]
        yield "\n[rules]"
        yield from _assignments({"no_cut": CUT in rules.banned, "banned": banned})
        yield from _assignments({"required": [*map(str, rules.required)], "points": rules.points})
    for test in tests:
        yield "\n[[test]]"
        yield from _assignments({"name": test.spec.names, "inferences": test.budget})
        yield from _assignments({key: getattr(test.spec, key) for key in _TEST_KEYS})
        yield from ("queries = [", *(f"    {_toml(case.shown)}," for case in test.cases), "]")
    yield ""


def _assignments(values: Mapping[str, object]) -> Iterator[str]:
    for key, value in values.items():
        if value is not None and value is not False and value != []:
            yield f"{key} = {_toml(value)}"


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_assignments(value))} }}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _answers(part: Part, tests: list[QueryTest]) -> str:
    stored = {
        "format": _ANSWERS_FORMAT,
        "predicates": part.targets,
        "free": part.free,
        "operators": part.operators,
        "stateful": part.stateful,
        "tests": [[case._asdict() for case in test.cases] for test in tests],
    }
    return json.dumps(stored, ensure_ascii=False) + "\n"


def _facts(part: Part, tests: list[QueryTest]) -> Iterator[str]:
    """The same tests, as data for `check.pl`."""
    for operator in part.operators:
        yield term("operator", operator.priority, Atom(operator.kind), Atom(operator.name)).text
    for target in part.targets:
        yield term("target", str(target)).text
    for test in tests:
        spec = test.spec
        options = [term("inferences", test.budget)]
        options += [term(key) for key in _FLAGS if getattr(spec, key)]
        options += [term("first", spec.first)] if spec.first else []
        options += [term(key, Atom(name)) for key in _NAMES if (name := getattr(spec, key))]
        for case in test.cases:
            answers = [answer.text for answer in case.answers]
            name = in_language(spec.names, "en")
            yield term("case", name, options, case.query, answers, case.printed).text


def stored_part(definition: Definition) -> Part:
    """The answer key of a practice copy."""
    try:
        stored = json.loads(definition.private[STORED_ANSWERS])
        if stored["format"] > _ANSWERS_FORMAT:
            raise definition.mistake(STORED_ANSWERS, None, "It needs a newer puzzlog.")
        tests = zip(definition.tests, stored["tests"], strict=True)
        return replace(
            given_part(definition),
            targets=tuple(Predicate(*each) for each in stored["predicates"]),
            free=tuple(Predicate(*each) for each in stored["free"]),
            operators=tuple(Operator(*each) for each in stored["operators"]),
            stateful=stored["stateful"],
            tests=tuple(_stored_test(spec, cases) for spec, cases in tests),
        )
    except ExerciseError:
        raise
    except (ValueError, TypeError, KeyError):
        problem = f"It is damaged, or does not go with {MANIFEST}. Get a fresh copy of both."
        raise definition.mistake(STORED_ANSWERS, None, problem) from None


def _stored_test(spec: TestSpec, stored: list[dict[str, Any]]) -> QueryTest:
    cases = [
        Case(case["query"], case["shown"], tuple(starmap(Answer, case["answers"])), case["printed"])
        for case in stored
    ]
    if not spec.inferences or spec.queries != tuple(case.shown for case in cases):
        raise ValueError(spec.names)
    return QueryTest(spec, tuple(cases), spec.inferences)
