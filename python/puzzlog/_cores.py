"""How many workers to start."""

import os

from puzzlog.errors import InputError

MAX_JOBS = 256


def worker_count(jobs: int | None) -> int:
    """`jobs` if it is given, and else the number of cores that this process may use."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be a whole number from 1 to {MAX_JOBS}, not {jobs!r}.")
    return jobs
