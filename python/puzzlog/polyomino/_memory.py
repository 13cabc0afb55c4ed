"""Refuses a count that this machine has no room for, before it starts."""

import os
from contextlib import suppress
from pathlib import Path

from puzzlog.errors import LimitReached

# Measured at 40 cells, and rounded up. The states of a row are shared; each thread adds scratch.
BASE_BYTES = 200e6
SHARED_BYTES_AT_40 = 1000e6
THREAD_BYTES_AT_40 = 250e6
GROWTH_PER_CELL = 1.42
MOST_BUSY_THREADS = 12  # the few widths with the most states hold nearly all the scratch

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def bytes_needed(n: int, jobs: int) -> float:
    at_40 = SHARED_BYTES_AT_40 + THREAD_BYTES_AT_40 * min(jobs, MOST_BUSY_THREADS)
    return BASE_BYTES + at_40 * GROWTH_PER_CELL ** (n - 40)


def machine_bytes() -> float:
    """The memory of this machine or container; infinite if the system does not say."""
    limits = [float("inf")]
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(name).read_bytes()))
    return min(limit for limit in limits if limit > 0)


def check_memory(n: int, jobs: int) -> None:
    needed, present = bytes_needed(n, jobs), machine_bytes()
    if needed > present:
        advice = "Use fewer jobs." if bytes_needed(n, 1) <= present else "Ask for fewer cells."
        raise LimitReached(
            f"Counting polyominoes of {n} cells takes about {needed / 1e9:.1f} GB of memory, "
            f"but this machine has {present / 1e9:.1f} GB. {advice}"
        )
