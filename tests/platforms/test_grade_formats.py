"""`puzzlog grade --format`, through the real command."""

import json
from xml.etree import ElementTree

import pytest

from platforms.exercises import RIGHT, SECRET, WRONG, write_exercise
from support import puzzlog

VERDICTS = {
    "gradescope": lambda text: [test["status"] for test in json.loads(text)["tests"]],
    "exercism": lambda text: json.loads(text)["status"],
    "junit": lambda text: [ElementTree.fromstring(text).get(k) for k in ("failures", "errors")],
}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "broken"),
    [
        ("gradescope", ["passed"] * 2, ["failed"] * 2, []),
        ("exercism", "pass", "fail", "error"),
        ("junit", ["0", "0"], ["2", "0"], ["0", "1"]),
    ],
)
def test_each_outcome_gives_a_document(tmp_path, name, right, wrong, broken):
    exercise, answer = write_exercise(tmp_path), tmp_path / "answer.pl"

    def outcome(code):
        answer.write_text(code)
        done = puzzlog("grade", exercise, answer, "--format", name)
        assert SECRET not in done.stdout
        return done.returncode, VERDICTS[name](done.stdout), "solution.pl" in done.stderr

    assert outcome(RIGHT) == (0, right, False)
    assert outcome(WRONG) == (1, wrong, False)
    (exercise / "solution.pl").unlink()
    assert outcome(RIGHT) == (2, broken, True)
