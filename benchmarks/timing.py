"""Timing helpers. The sides of a comparison take turns, so that noise hits them alike."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

PUZZLOG = str(Path(sys.executable).with_name("puzzlog"))


def median_seconds(work: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The median wall time of each piece of work, after one round to warm the caches."""
    times: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(rounds + 1):
        for name, piece in work.items():
            start = time.perf_counter()
            piece()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def command(*arguments: str | Path) -> Callable[[], object]:
    """A command as a piece of work. It must succeed."""
    return lambda: subprocess.run(
        arguments, check=True, stdin=subprocess.DEVNULL, capture_output=True
    )


def print_ratios(seconds: Mapping[str, float], baseline: str) -> None:
    width = max(map(len, seconds))
    for name, time_taken in seconds.items():
        print(
            f"{name:{width}}  {time_taken * 1000:9.1f} ms  {time_taken / seconds[baseline]:7.2f}x"
        )
