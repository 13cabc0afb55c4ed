import csv
import threading

import pytest

from puzzlog.errors import InputError, LimitReached
from puzzlog.polyomino import _memory, count
from puzzlog.polyomino._enumerate import count_invariant
from puzzlog.polyomino._symmetry import AXIS_MIRROR, DIAGONAL_MIRROR, HALF_TURN, NONE, QUARTER_TURN
from puzzlog.polyomino._transfer._sweep import count_all
from support import reference_data

KINDS = ("fixed", "one-sided", "free")

# OEIS A001168, A000988 and A000105.
PUBLISHED = {
    1: (1, 1, 1),
    2: (2, 1, 1),
    3: (6, 2, 2),
    4: (19, 7, 5),
    5: (63, 18, 12),
    6: (216, 60, 35),
    7: (760, 196, 108),
    8: (2725, 704, 369),
    9: (9910, 2500, 1285),
    10: (36446, 9189, 4655),
    11: (135268, 33896, 17073),
    12: (505861, 126759, 63600),
    13: (1903890, 476270, 238591),
    14: (7204874, 1802312, 901971),
    15: (27394666, 6849777, 3426576),
    16: (104592937, 26152418, 13079255),
    17: (400795844, 100203194, 50107909),
    18: (1540820542, 385221143, 192622052),
    19: (5940738676, 1485200848, 742624232),
    20: (22964779660, 5741256764, 2870671950),
    21: (88983512783, 22245940545, 11123060678),
    22: (345532572678, 86383382827, 43191857688),
    23: (1344372335524, 336093325058, 168047007728),
    24: (5239988770268, 1309998125640, 654999700403),
}


@pytest.mark.parametrize("n", PUBLISHED)
def test_each_size_as_a_run_of_its_own(n):
    """A bound that prunes too much shows only in the largest sizes of a run."""
    assert tuple(count(n, kind) for kind in KINDS) == PUBLISHED[n]


def test_one_sided_is_the_default():
    assert (count(2), count(4)) == (1, 7)


def test_a_count_past_64_bits():
    assert count(36, "fixed") == 71242712815411950635 > 2**64


@pytest.mark.parametrize(
    ("symmetry", "largest"),
    [(NONE, 11), (HALF_TURN, 17), (DIAGONAL_MIRROR, 17), (AXIS_MIRROR, 17), (QUARTER_TURN, 25)],
)
def test_the_kernels_agree_with_plain_enumeration(symmetry, largest):
    for n in range(2, largest + 1):
        assert count_all([(n, symmetry)], 1, lambda _: None) == [count_invariant(n, symmetry)], n


def published(name):
    with reference_data(name).open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {int(row["n"]): row for row in rows}


def test_larger_shapes_that_a_turn_leaves_unchanged():
    rows = published("polyomino-symmetry.tsv")
    for n in range(25, 35):
        counts = count_all([(n, HALF_TURN), (n, QUARTER_TURN)], 1, lambda _: None)
        assert counts == [int(rows[n]["fixed_r180"]), int(rows[n]["fixed_r90"])], n


def test_larger_shapes_that_a_mirror_leaves_unchanged():
    rows = published("polyomino-counts.tsv")
    for n in range(25, 35):
        mirrored = sum(count_all([(n, DIAGONAL_MIRROR), (n, AXIS_MIRROR)], 1, lambda _: None))
        between_columns = 0 if n % 2 else int(rows[n // 2]["fixed"])
        assert mirrored + between_columns == 4 * int(rows[n]["free"]) - 2 * int(
            rows[n]["one_sided"]
        )


@pytest.mark.parametrize("jobs", [1, 3, 200])
def test_any_number_of_jobs(jobs):
    assert count(20, "free", jobs=jobs) == PUBLISHED[20][2]


def test_progress_rises_to_one():
    shares = []
    count(20, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1], len(set(shares)) > 10) == (0, 1, True)


def test_a_stopped_count_leaves_nothing_behind():
    def stop(share):
        if share > 0.1:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        count(26, progress=stop)
    assert threading.active_count() == threads
    assert count(18) == PUBLISHED[18][1]


def test_too_little_memory_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(_memory, "_machine_bytes", lambda: 1e9)
    with pytest.raises(LimitReached, match=r"allows 1\.0 GB\. Ask for fewer cells"):
        count(45)
    with pytest.raises(LimitReached, match="Use fewer jobs"):
        count(40, jobs=4)
    assert _memory.threads_that_fit(40, None) == 1


@pytest.mark.parametrize("n", [0, -1, 46, 10**30, 4.0, "4", True, None])
def test_bad_sizes(n):
    with pytest.raises(InputError, match="from 1 to 45"):
        count(n)


def test_a_bad_kind_or_number_of_jobs():
    with pytest.raises(InputError, match="'one-sided', 'free' or 'fixed', not 'two-sided'"):
        count(4, "two-sided")
    with pytest.raises(InputError, match="jobs must be"):
        count(4, jobs=0)
