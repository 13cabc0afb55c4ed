"""Fits a count into this machine's memory, or refuses it before it starts."""

import os
from contextlib import suppress
from pathlib import Path

from puzzlog._cores import worker_count
from puzzlog.errors import LimitReached

# Fitted to measured peaks, and rounded up. A row's states are shared; each thread adds scratch.
_BASE_BYTES = 250e6
_SHARED_BYTES_AT_40 = 320e6
_THREAD_BYTES_AT_40 = 220e6
_GROWTH_PER_CELL = 1.42
_MOST_THREADS = 12  # a few widths have nearly all the states, so more would only hold memory

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def threads_that_fit(n: int, jobs: int | None) -> int:
    """The threads to count with. If `jobs` leaves the choice open, as many cores as fit."""
    threads, present = min(worker_count(jobs), _MOST_THREADS), _machine_bytes()
    while jobs is None and threads > 1 and _bytes_needed(n, threads) > present:
        threads -= 1
    if (needed := _bytes_needed(n, threads)) > present:
        advice = "Use fewer jobs." if _bytes_needed(n, 1) <= present else "Ask for fewer cells."
        raise LimitReached(
            f"Counting polyominoes of {n} cells takes about {needed / 1e9:.1f} GB of memory, "
            f"but this machine allows {present / 1e9:.1f} GB. {advice}"
        )
    return threads


def _bytes_needed(n: int, threads: int) -> float:
    at_40 = _SHARED_BYTES_AT_40 + _THREAD_BYTES_AT_40 * threads
    return _BASE_BYTES + at_40 * _GROWTH_PER_CELL ** (n - 40)


def _machine_bytes() -> float:
    """The least of the limits of the machine, the container and the process, if any is known."""
    limits = [float("inf")]
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(name).read_bytes()))
    with suppress(ImportError):
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    return min(limit for limit in limits if limit > 0)
