"""What a directive leaves behind may be needed by the program, or may be in its way.

So a submission that fails as it is written gets a few more tries, each without some directives.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from puzzlog.grading._key import Part
from puzzlog.grading._session import Reading

_MOST_LEFT_OUT_ALONE = 2


def other_readings(trials: Mapping[int, bool]) -> list[Reading]:
    noisy = tuple(number for number, is_noisy in trials.items() if is_noisy)
    alone = [(number,) for number in list(trials)[::-1][:_MOST_LEFT_OUT_ALONE]]
    omissions = dict.fromkeys(filter(None, (*alone, noisy, tuple(trials))))
    return [*map(Reading, omissions), *[Reading(only_start=True)] * bool(noisy)]


def up_to(parts: Sequence[Part], number: int) -> list[Part]:
    """Just what it takes to try the test with this number, counted over all parts."""
    for part in parts:
        if number < len(part.tests):
            return [replace(part, tests=(part.tests[number],))]
        if number < len(part.unit_tests):
            return [replace(part, unit_tests=part.unit_tests[: number + 1])]
        number -= len(part.tests) + len(part.unit_tests)
    raise IndexError(number)
