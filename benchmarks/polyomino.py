"""The transfer matrix against Redelmeier's enumeration, and on one core against two.

With a number, such as 40, it runs the command once for that size, and shows its time and memory.
"""

import resource
import subprocess
import sys
import time
from functools import partial

import numba
import numpy as np
from timing import PUZZLOG, median_seconds, print_ratios

from puzzlog.polyomino import count

ENUMERATED_SIZE, SIZE = 17, 31


def enumerate_fixed(n: int) -> int:
    """Redelmeier's method, for n of 2 or more. Shapes of n cells are counted but not built."""
    stride = 2 * n
    reached = np.zeros(stride * (n + 2), np.bool_)
    first = stride + n
    reached[: first + 1] = True
    found = np.full(4 * n, first)
    taken, ends = np.zeros(n, np.int64), np.ones(n, np.int64)
    total = depth = 0
    while taken[0] == 0:
        if depth < n - 1 and taken[depth] < ends[depth]:
            cell, end = found[taken[depth]], ends[depth]
            for other in (cell + 1, cell + stride, cell - 1, cell - stride):
                if not reached[other]:
                    reached[other], found[end], end = True, other, end + 1
            depth += 1
            taken[depth], ends[depth] = taken[depth - 1] + 1, end
        else:
            total += ends[depth] - taken[depth]
            depth -= 1
            for index in range(ends[depth], ends[depth + 1]):
                reached[found[index]] = False
            taken[depth] += 1
    return total


def compare() -> None:
    redelmeier = partial(numba.njit(enumerate_fixed), ENUMERATED_SIZE)
    transfer = partial(count, ENUMERATED_SIZE, "fixed", jobs=1)
    if redelmeier() != transfer():
        sys.exit("The two methods disagree.")
    print(f"The fixed count for {ENUMERATED_SIZE} cells, on one core")
    work = {"transfer matrix": transfer, "Redelmeier, in numba": redelmeier}
    print_ratios(median_seconds(work, rounds=3), baseline="transfer matrix")
    print(f"The one-sided count for {SIZE} cells")
    work = {"two cores": partial(count, SIZE, jobs=2), "one core": partial(count, SIZE, jobs=1)}
    print_ratios(median_seconds(work, rounds=5), baseline="two cores")


def run_once(size: str) -> None:
    count(ENUMERATED_SIZE + 3)  # compiles, if that is needed
    start = time.perf_counter()
    subprocess.run([PUZZLOG, "polyomino", size], check=True)
    seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        run_once(sys.argv[1])
    else:
        compare()
