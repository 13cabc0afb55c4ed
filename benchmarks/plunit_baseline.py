"""The baseline of the grading benchmarks: a bare `swipl -g run_tests` on five tests."""

from collections.abc import Callable
from pathlib import Path

from timing import command

from puzzlog.swipl._install import find_prolog

FIVE_TESTS = Path(__file__).with_name("five_tests.pl")
RIGHT_ANSWER = Path(__file__).parents[1] / "tests/grading/submissions/right/swap.pl"


def baseline() -> Callable[[], object]:
    """No isolation, no reference, no feedback: the least that any plunit grader costs."""
    return command(find_prolog().program, "-g", "run_tests", "-t", "halt", RIGHT_ANSWER, FIVE_TESTS)
