"""Make the answer key of a Dodona `*.simple.pl` file, whose cases ask whether a goal holds."""

from dataclasses import replace

from puzzlog.grading._definition import Definition, TestSpec
from puzzlog.grading._dodona_folder import EVALUATION, WORKDIR, consulted_files
from puzzlog.grading._examiner import Examiner
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import Answer, Case, Part, QueryTest
from puzzlog.grading._process import Settings
from puzzlog.grading._reference import with_interface

_OWN_INFERENCES = 100
"""What the grader itself spends on a query, on top of the teacher's limit."""


def plan_simple(definition: Definition, file: str, settings: Settings) -> Part:
    files = {name.removeprefix(WORKDIR): data for name, data in definition.given.items()}
    part = Part(files, tuple(consulted_files(definition, file, "public")), ())
    private = [EVALUATION + name for name in consulted_files(definition, file, "private")]
    with Examiner(definition, part, settings, files=()) as examiner:
        job = term("dodona", list(map(Atom, private)), Atom(file))
        reply = examiner.ask(job, file)
        examiner.raise_faults(reply)
        part = with_interface(part, examiner, file)
    listed: list[tuple[str, int, list[Case]]] = []
    for kind, *fields in reply.records:
        if kind == "simple":
            listed.append((fields[0], int(fields[1]), []))
        elif kind == "query":
            listed[-1][2].append(Case(fields[0], fields[0], ()))
        elif kind == "holds":
            listed[-1][2][-1] = listed[-1][2][-1]._replace(answers=(Answer("true"),))
    if not listed or not all(cases for _, _, cases in listed):
        raise definition.mistake(file, None, "tests/6 gives no test, or one without cases.")
    tests = [
        QueryTest(
            TestSpec({"en": title}, first=1),
            tuple(sorted(cases, key=lambda case: len(case.query))),
            limit + _OWN_INFERENCES,
        )
        for title, limit, cases in listed
    ]
    distinct = {(test.spec.names["en"], test.cases): test for test in tests}
    return replace(part, tests=tuple(distinct.values()))
