"""Exercise folders: their mistakes, the bundled ones, and the `exercise` command."""

import json
import subprocess

import pytest

from grading.kit import SUBMISSIONS, exercise, graded, statuses, write_files
from puzzlog.errors import ExerciseError
from puzzlog.grading import Exercise, grade
from puzzlog.grading._check import grade_samples
from puzzlog.grading._exercise import bundled_folders
from puzzlog.grading._process import Settings
from puzzlog.swipl._install import find_prolog
from support import puzzlog

ASK = 'queries = ["p(X)"]'


@pytest.mark.parametrize(
    ("tests", "files", "problem"),
    [
        ('querys = ["p(X)"]', {}, "exercise.toml, line 3: .*Is it `queries`"),
        (f"{ASK}\npoints = -1", {}, "exercise.toml, line 4: `points`"),
        (f"{ASK}\nname = oops", {}, "exercise.toml, line 4"),
        ("points = 1", {}, "exercise.toml, line 2: .*needs `queries`"),
        ('queries = [\n"p(X)",\n"p(X"]', {}, "exercise.toml, line 5: .*Syntax error"),
        ('queries = ["q(X)"]', {}, "exercise.toml, line 3: .*q/1 is not defined"),
        ('queries = ["X = 1"]', {}, "any file would pass"),
        ('generator = "absent"', {}, "exercise.toml, line 3: .*absent/1 is not defined"),
        ('generator = "g"', {"generators": "g(_) :- fail."}, "gives 0 queries"),
        ('generator = "g"', {"generators": "\ng(p(_) :- ."}, "generators.pl, line 2"),
        (ASK, {"solution": "p(1).\np(."}, "solution.pl, line 2"),
        (f"{ASK}\ninferences = 9999", {"solution": "p(X) :- p(X)."}, "does not finish"),
        (ASK, {"given": "q(1).", "solution": "p(1).\nq(2)."}, "solution.pl, line 2: q/1 is given"),
        (ASK, {"given": "\n\nq(."}, "given.pl, line 3"),
        (f'{ASK}\nchecker = "absent"', {}, "absent/1 is not defined"),
        (f'{ASK}\nchecker = "c"', {"checkers": "c(p(2))."}, "rejects an answer of solution.pl"),
        (f'{ASK}\noutput = "lines"', {}, "prints nothing"),
    ],
)
def test_a_mistake_in_the_folder_is_the_teachers(tmp_path, tests, files, problem):
    with pytest.raises(ExerciseError, match=problem):
        graded(exercise(tmp_path, tests, **{"solution": "p(1)."} | files), "p(1).")


def test_a_changed_exercise_gets_new_answers(tmp_path):
    assert graded(exercise(tmp_path, ASK, "p(1)."), "p(1).").accepted
    assert not graded(exercise(tmp_path, ASK, "p(2)."), "p(1).").accepted


def test_a_damaged_cache_is_rebuilt(tmp_path):
    command = ("grade", "sliding-successor", SUBMISSIONS / "right" / "swap.pl", "--format", "json")
    first = puzzlog(*command, env={"PUZZLOG_CACHE": tmp_path})
    for path in tmp_path.glob("grading/*"):
        path.write_bytes(path.read_bytes()[:-100])
    assert puzzlog(*command, env={"PUZZLOG_CACHE": tmp_path}).stdout == first.stdout
    assert json.loads(first.stdout)["score"] == 10


@pytest.mark.parametrize("name", bundled_folders())
def test_the_bundled_exercises(name):
    samples = grade_samples(Exercise.load(name), Settings())
    assert len(samples) > 1 and all(sample.as_expected for sample in samples)
    assert {path.name for path in bundled_folders()[name].glob("statement*")} == {
        "statement.en.md",
        "statement.nl.md",
    }


def test_the_bundled_references_agree_with_the_python_solvers():
    from puzzlog.figure import figure
    from puzzlog.polyomino import count

    counts = " ".join(f"polyominoes({n}, {count(n)})." for n in range(1, 9))
    assert graded(Exercise.load("polyomino-count"), counts).accepted
    sizes = (1, 2, 3, 4, 5, 7, 10, 26, 99)
    figures = "\n".join(f"figure({n}) :- write({json.dumps(figure(n))})." for n in sizes)
    assert graded(Exercise.load("ascii-figure"), figures).accepted


def test_new_makes_a_folder_that_passes_its_check(tmp_path):
    assert puzzlog("exercise", "new", "last", cwd=tmp_path).returncode == 0
    checked = puzzlog("exercise", "check", "last", cwd=tmp_path)
    assert checked.returncode == 0 and "ok    wrong/any_element.pl" in checked.stdout
    assert puzzlog("exercise", "new", "last", cwd=tmp_path).returncode == 2
    assert "sliding-astar" in puzzlog("exercise", "list").stdout


def test_check_shows_the_gaps(tmp_path):
    exercise(tmp_path, 'queries = ["sign(5, S)"]', "sign(X, pos) :- X > 0.\nsign(0, zero).")
    checked = puzzlog("exercise", "check", tmp_path)
    assert "line 1: change X>0 to X>=0" in checked.stdout
    assert "line 2: drop the clause sign(0, zero)" in checked.stdout
    assert "X<0" not in checked.stdout
    write_files(tmp_path, {"wrong/lazy.pl": "sign(_, pos)."})
    failed = puzzlog("exercise", "check", tmp_path)
    assert failed.returncode == 1 and "FAIL  wrong/lazy.pl" in failed.stdout


def practise(folder, path):
    command = [find_prolog().program, "-g", "practise", "-t", "halt", "check.pl", "--", path]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, input="")


@pytest.mark.parametrize("name", ["sliding-successor", "colour-maze", "ascii-figure"])
def test_a_practice_copy_works_with_puzzlog_and_with_plain_swipl(tmp_path, name):
    source, copy = bundled_folders()[name], tmp_path / "copy"
    assert puzzlog("exercise", "export", name, "--to", "student", "--out", copy).returncode == 0
    assert not {"solution.pl", "generators.pl", "wrong"} & {path.name for path in copy.iterdir()}
    assert (copy / "statement.nl.md").exists()
    for path in (source / "solution.pl", *source.glob("wrong/*.pl")):
        whole = [test for test in grade(Exercise.load(name), path).tests if not test.hidden]
        assert list(grade(Exercise.load(copy), path).tests) == whole
        lines = practise(copy, path).stdout.splitlines()
        marks = [line[:4].strip() for line in lines if line.startswith(("ok  ", "FAIL"))]
        assert marks == ["FAIL" if test.failed else "ok" for test in whole]


def test_plain_swipl_starts_each_query_afresh(tmp_path):
    code = ":- dynamic n/1.\np(X) :- assertz(n(1)), aggregate_all(count, n(_), X)."
    exercise(tmp_path / "e", 'queries = ["p(X)", "p(Y)"]', code)
    puzzlog("exercise", "export", "e", "--to", "student", cwd=tmp_path)
    assert practise(tmp_path / "e-student", tmp_path / "e/solution.pl").returncode == 0


def test_a_practice_copy_holds_no_hidden_test(tmp_path):
    tests = f'{ASK}\n[[test]]\nhidden = true\nqueries = ["p(secret)"]'
    exercise(tmp_path / "e", tests, "p(1) :- true | fail.")
    puzzlog("exercise", "export", "e", "--to", "student", cwd=tmp_path)
    copy = tmp_path / "e-student"
    assert not any("secret" in path.read_text() for path in copy.iterdir())
    assert statuses(graded(Exercise.load(copy), "p(1).")) == ["passed"]
    (copy / "answers.json").write_text("{}")
    with pytest.raises(ExerciseError, match="damaged"):
        graded(Exercise.load(copy), "p(1).")
