"""Runs the transfer matrix: row after row, with the widths of a row shared out over threads."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlog.polyomino import _kernel
from puzzlog.polyomino._kernel import MOVE, STATE, Counts, Records
from puzzlog.polyomino._symmetry import AXIS_MIRROR, HALF_TURN, NONE

_SECONDS_BETWEEN_REPORTS = 0.1
_SCRATCH_HEADROOM = 1.25
_MOVES_PER_STATE = 3  # a first guess at the room needed to open a row
_BUSIEST_ROW = 0.3  # as shares of the size; for the progress report only
_SPREAD_OF_WORK = 0.1


@dataclass(frozen=True)
class _Layer:
    """States, and their counts."""

    states: Records
    counts: Counts


@dataclass(frozen=True)
class _Strip:
    """One task: a row of all shapes of one width whose cells lie in columns of one parity."""

    width: int
    parity: int
    row: int


class _Scratch(threading.local):
    """A thread's working arrays. Reusing them spares the system from zeroing fresh pages."""

    def __init__(self) -> None:
        self._arrays: dict[str, NDArray[Any]] = {}

    def array(self, name: str, size: int, dtype: Any) -> NDArray[Any]:
        if name not in self._arrays or len(self._arrays[name]) < size:
            self._arrays[name] = np.empty(int(size * _SCRATCH_HEADROOM), dtype)
        return self._arrays[name][:size]


@dataclass
class _Sweep:
    """The count of the fixed polyominoes with `size` cells that have a symmetry."""

    symmetry: int
    size: int
    total: int = 0
    _layer: _Layer = field(default_factory=lambda: _nothing_built(1))
    _widths: NDArray[np.int8] = field(default_factory=lambda: np.zeros(0, np.int8))
    _work: dict[tuple[int, int], int] = field(default_factory=dict)

    @property
    def _budget(self) -> int:
        return self.size // 2 if self.symmetry == HALF_TURN else self.size

    def strips(self, row: int) -> list[_Strip]:
        """The tasks of a row. There are none once every shape is finished."""
        if row > 1 and not len(self._widths):
            return []
        slanting = self.symmetry == AXIS_MIRROR
        return [
            _Strip(width, parity, row)
            for width in range(1, self.size + 1 + slanting)
            for parity in range(2 if width % 2 and row > 1 and not slanting else 1)
        ]

    def expected_work(self, strip: _Strip) -> int:
        return max(self._work.get((strip.width, parity), 0) for parity in (0, 1))

    def build(self, strip: _Strip, scratch: _Scratch, stop: threading.Event) -> _Layer:
        """The states at the end of a strip's row. Threads may run this side by side."""
        if strip.row == 1:
            moves = _kernel.first_rows(self.symmetry, strip.width, self._budget, self.size % 2 == 1)
            mirror_images = 2 if self.symmetry == HALF_TURN and strip.width % 2 == 0 else 1
            layer = self._follow(moves, _nothing_built(mirror_images), strip, scratch, 0)
        else:
            layer = self._follow(self._opening(strip, scratch), self._layer, strip, scratch, 0)
            for step, column in enumerate(range(2 - strip.parity, strip.width + 1, 2), 1):
                if stop.is_set() or not len(layer.states):
                    break
                moves = scratch.array("moves", 2 * len(layer.states), MOVE)
                total = _kernel.decide(moves, layer.states, self.symmetry, strip.width, column)
                layer = self._follow(moves[:total], layer, strip, scratch, step % 2)
        return _Layer(_copy(layer.states), layer.counts.copy())

    def _opening(self, strip: _Strip, scratch: _Scratch) -> Records:
        room = _MOVES_PER_STATE * self.expected_work(strip)
        while True:
            moves = scratch.array("moves", room, MOVE)
            total = _kernel.open_row(
                moves, self._layer.states, self._widths, *self._settings(strip)
            )
            if total <= room:
                return moves[:total]
            room = total

    def _settings(self, strip: _Strip) -> tuple[int, int, int, int, int]:
        return self.symmetry, strip.width, strip.parity, strip.row, self._budget

    def _follow(
        self, moves: Records, source: _Layer, strip: _Strip, scratch: _Scratch, side: int
    ) -> _Layer:
        """The layer that the moves lead to. It lives in one of the two sides of the scratch."""
        table_size = 1 << (_kernel.SLOTS_PER_MOVE * len(moves)).bit_length()
        slots = scratch.array("slots", table_size, np.int32)
        targets = scratch.array("targets", len(moves), np.int32)
        states = scratch.array(f"states {side}", len(moves), STATE)
        total, sizes = _kernel.merge(
            moves, source.states, slots, states, targets, *self._settings(strip)
        )
        counts = scratch.array(f"counts {side}", 2 * sizes, np.int64)
        _kernel.add_counts(moves, targets, source.states, source.counts, states, counts)
        return _Layer(states[:total], counts)

    def end_row(self, layers: dict[_Strip, _Layer]) -> None:
        """Count the polyominoes that end in this row, and keep the states for the next."""
        start = 0
        for strip, layer in layers.items():
            self.total += self._shapes_each(strip) * _finished(layer, self._budget)
            layer.states["start"] += start
            start += len(layer.counts) // 2
        self._work = {(s.width, s.parity): len(layer.states) for s, layer in layers.items()}
        self._widths = np.repeat(
            np.array([strip.width for strip in layers], np.int8), list(self._work.values())
        )
        self._layer = _Layer(
            _copy(*(layer.states for layer in layers.values())),
            np.concatenate([layer.counts for layer in layers.values()]),
        )

    def _shapes_each(self, strip: _Strip) -> int:
        """A shape taller than it is wide also stands for its transpose, which is never built."""
        if self.symmetry == NONE:
            return 1 + (strip.row > strip.width)
        if self.symmetry == HALF_TURN:
            return 1 + (strip.row > (strip.width + 1) // 2)
        return 1


def _nothing_built(ways: int) -> _Layer:
    return _Layer(np.zeros(1, STATE), np.array([ways, 0], np.int64))


def _copy(*parts: Records) -> Records:
    """The states end to end. As bytes, since numpy copies records one field at a time."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(STATE)


def _finished(layer: _Layer, budget: int) -> int:
    """The number of ways to a state that needs no more cells, with the whole budget used."""
    states = layer.states[layer.states["most"] == budget]
    at = 2 * (states["start"].astype(np.int64) + budget - states["fewest"])
    low, high = (sum(layer.counts[at + word].tolist()) for word in (0, 1))
    return int(low + (high << _kernel.LOW_BITS))


def count_all(
    wanted: Sequence[tuple[int, int]], jobs: int, progress: Callable[[float], object]
) -> list[int]:
    """For each (size, symmetry), the number of fixed polyominoes. The largest size goes first.

    The sweeps go through their rows in step, so that the small ones fill the threads' idle time.
    """
    sweeps = [_Sweep(symmetry, size) for size, symmetry in wanted]
    scratch, stop = _Scratch(), threading.Event()
    pool = ThreadPoolExecutor(jobs)
    try:
        row = 1
        while tasks := [(sweep, strip) for sweep in sweeps for strip in sweep.strips(row)]:
            tasks.sort(key=lambda task: -task[0].expected_work(task[1]))
            futures = [pool.submit(sweep.build, strip, scratch, stop) for sweep, strip in tasks]
            while True:
                progress(_share_done(row - 1, sweeps[0].size))
                if not wait(futures, _SECONDS_BETWEEN_REPORTS).not_done:
                    break
            for sweep in sweeps:
                results = zip(tasks, futures, strict=True)
                if layers := {task[1]: done.result() for task, done in results if task[0] is sweep}:
                    sweep.end_row(layers)
            row += 1
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    progress(1.0)
    return [sweep.total for sweep in sweeps]


def _share_done(rows: int, size: int) -> float:
    """The work per row is close to a bell curve."""
    return NormalDist(_BUSIEST_ROW * size, _SPREAD_OF_WORK * size).cdf(rows) if rows else 0.0
