"""Runs the transfer matrix: row after row, with the strips of a row shared out over threads."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import Empty, SimpleQueue

import numpy as np
from numpy.typing import NDArray

from puzzlog.polyomino._symmetry import AXIS_MIRROR, HALF_TURN, NONE, QUARTER_TURN
from puzzlog.polyomino._transfer._first_row import first_rows
from puzzlog.polyomino._transfer._jit import LANES
from puzzlog.polyomino._transfer._layout import LOW_BITS, STATE, Layer, Strip, new_scratch
from puzzlog.polyomino._transfer._moves import open_row
from puzzlog.polyomino._transfer._quarter_turn import count_quarter_turn
from puzzlog.polyomino._transfer._row import NO_ROOM, finish_row, finished_shapes

_SECONDS_BETWEEN_REPORTS = 0.1
_FIRST_ROOM = 1 << 12  # moves
_NO_BYTES = np.zeros(0, np.uint8)
_BUSY_ROWS = 0.72  # as a share of the size; for the progress report only


def count_all(
    wanted: Sequence[tuple[int, int]], jobs: int, progress: Callable[[float], object]
) -> list[int]:
    """For each (size, symmetry), the number of fixed polyominoes. The largest size goes first."""
    sweeps = {(size, kind): _Sweep(kind, size) for size, kind in wanted if kind != QUARTER_TURN}
    progress(0.0)
    _run(list(sweeps.values()), jobs, progress)
    counts = [
        count_quarter_turn(size) if kind == QUARTER_TURN else sweeps[size, kind].total
        for size, kind in wanted
    ]
    progress(1.0)
    return counts


class _Sweep:
    """The count of the fixed polyominoes with `size` cells that have a symmetry."""

    def __init__(self, symmetry: int, size: int) -> None:
        self.symmetry, self.size, self.total = symmetry, size, 0
        self.layer = _nothing_built(1)
        self.widths = np.zeros(0, np.int8)
        self.built: dict[Strip, tuple[Layer, int]] = {}  # with the shapes that end in the row
        self._states_by_width = [0] * (size + 2)

    def strips(self, row: int) -> list[Strip]:
        """The tasks of a row. There are none once every shape is finished."""
        if row > 1 and not len(self.widths):
            return []
        budget = self.size // 2 if self.symmetry == HALF_TURN else self.size
        slanting = self.symmetry == AXIS_MIRROR
        return [
            Strip(self.symmetry, budget, row, width, parity)
            for width in range(1, self.size + 1 + slanting)
            for parity in range(2 if width % 2 and row > 1 and not slanting else 1)
        ]

    def expected_work(self, strip: Strip) -> int:
        return self._states_by_width[strip.width]

    def end_row(self) -> None:
        """Count the polyominoes that end in this row, and gather its states for the next."""
        strips = sorted(self.built)
        layers = [self.built[strip][0] for strip in strips]
        start = 0
        for strip, (states, counts) in zip(strips, layers, strict=True):
            self.total += self._shapes_each(strip) * self.built[strip][1]
            self._states_by_width[strip.width] = len(states)
            states["start"] += start
            start += len(counts) // 2
        widths = np.array([strip.width for strip in strips], np.int8)
        self.widths = np.repeat(widths, [len(states) for states, _ in layers])
        self.layer = _nothing_built(1)  # frees the old layer before the new one is made
        self.layer = Layer(
            # As bytes, since numpy copies records one field at a time.
            np.concatenate([_NO_BYTES, *(states.view(np.uint8) for states, _ in layers)]).view(
                STATE
            ),
            np.concatenate([*(counts for _, counts in layers), np.zeros(LANES, np.int64)]),
        )
        self.built = {}

    def _shapes_each(self, strip: Strip) -> int:
        """A shape taller than it is wide also stands for its transpose, which is never built."""
        if self.symmetry == NONE:
            return 1 + (strip.row > strip.width)
        if self.symmetry == HALF_TURN:
            return 1 + (strip.row > (strip.width + 1) // 2)
        return 1


def _nothing_built(ways: int) -> Layer:
    return Layer(np.zeros(1, STATE), np.array([ways] + [0] * (LANES + 1), np.int64))


class _Builder(threading.local):
    """Builds strips. Each thread keeps its scratch, which spares the system zeroing fresh pages."""

    def __init__(self, stop: NDArray[np.bool_]) -> None:
        self._stop = stop
        self._scratch = new_scratch(_FIRST_ROOM)

    def compile(self) -> None:
        """Run each kernel once. In the main thread, Ctrl-C need not wait for the compiler."""
        sweep = _Sweep(NONE, 2)
        for row in (1, 2):
            self._build(sweep, sweep.strips(row)[0])
            sweep.end_row()

    def drain(self, tasks: SimpleQueue[tuple[_Sweep, Strip]]) -> None:
        while not self._stop[0]:
            try:
                sweep, strip = tasks.get_nowait()
            except Empty:
                return
            while not self._build(sweep, strip):
                self._scratch = new_scratch(2 * len(self._scratch.moves))

    def _build(self, sweep: _Sweep, strip: Strip) -> bool:
        """Give the sweep the states at the end of the strip's row, if the scratch has room."""
        scratch, source = self._scratch, sweep.layer
        if strip.row == 1:
            opened = first_rows(scratch.moves, strip, sweep.size % 2 == 1)
            if strip.symmetry == HALF_TURN and strip.width % 2 == 0:
                source = _nothing_built(2)  # each first row stands for its mirror image too
        else:
            opened = open_row(scratch.moves, source.states, sweep.widths, strip)
        states, words, side = finish_row(scratch, opened, source, strip, self._stop)
        if states == NO_ROOM:
            return False
        if states:
            last = scratch.odd if side else scratch.even
            kept = last.states[:states].view(np.uint8).copy().view(STATE)
            layer = Layer(kept, last.counts[:words].copy())
            low, high = finished_shapes(layer, strip.budget)
            sweep.built[strip] = layer, low + (high << LOW_BITS)
        return True


def _run(sweeps: list[_Sweep], jobs: int, progress: Callable[[float], object]) -> None:
    """The sweeps go through their rows in step, so the small ones fill the threads' idle time."""
    stop = np.zeros(1, np.bool_)
    builder, pool, row = _Builder(stop), ThreadPoolExecutor(jobs), 1
    builder.compile()
    try:
        while tasks := [(sweep, strip) for sweep in sweeps for strip in sweep.strips(row)]:
            queue = SimpleQueue[tuple[_Sweep, Strip]]()
            for task in sorted(tasks, key=lambda task: -task[0].expected_work(task[1])):
                queue.put(task)
            workers = [pool.submit(builder.drain, queue) for _ in range(min(jobs, len(tasks)))]
            progress(_share_done(row - 1, sweeps[0].size))
            while wait(workers, _SECONDS_BETWEEN_REPORTS).not_done:
                progress(_share_done(row - 1, sweeps[0].size))
            for worker in workers:
                worker.result()
            for sweep in sweeps:
                sweep.end_row()
            row += 1
    finally:
        stop[0] = True
        pool.shutdown()


def _share_done(rows: int, size: int) -> float:
    """The work per row rises and falls roughly as an arch."""
    return 0.99 * (1 - math.cos(math.pi * min(1, rows / (_BUSY_ROWS * size)))) / 2
