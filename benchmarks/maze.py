"""A dense maze with a pattern of five against scipy.sparse.csgraph, then ten times the cells.

Both sides start from the rows as strings. scipy builds the graph of states and finds one shortest
route; puzzlog checks the rows, finds the first shortest route and counts them all.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.sparse import csgraph, csr_array
from timing import median_seconds, print_ratios

from puzzlog.maze import Maze

PATTERN = "RGRRG"
SIDE, LARGER_SIDE = 1000, 3162


def dense_rows(side: int) -> list[str]:
    """Two colours at random, so that nearly every state can be reached."""
    letters = np.random.default_rng(0).choice(np.frombuffer(b"RG", np.uint8), (side, side))
    return [row.tobytes().decode() for row in letters]


def puzzlog_length(rows: list[str]) -> int:
    return len(Maze(rows, PATTERN).solve().route or ())


def scipy_length(rows: list[str]) -> int:
    width = len(rows[0])
    grid = np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, width)
    cells = np.arange(grid.size, dtype=np.int32).reshape(grid.shape)
    source = grid.size * len(PATTERN)
    starts = cells[-1][grid[-1] == ord(PATTERN[0])]
    tails, heads = [np.full_like(starts, source)], [starts]
    north, south, west, east = np.s_[:-1], np.s_[1:], np.s_[:, :-1], np.s_[:, 1:]
    for place, colour in enumerate(PATTERN):
        following = (place + 1) % len(PATTERN)
        here, there = grid == ord(colour), grid == ord(PATTERN[following])
        for tail, head in ((south, north), (north, south), (west, east), (east, west)):
            steps = here[tail] & there[head]
            tails.append(cells[tail][steps] + place * grid.size)
            heads.append(cells[head][steps] + following * grid.size)
    edges = np.concatenate(tails), np.concatenate(heads)
    graph = csr_array((np.ones(len(edges[0])), edges), shape=(source + 1, source + 1))
    order, parents = csgraph.breadth_first_order(graph, source)
    state, length = order[1:][np.argmax(order[1:] % grid.size < width)], 0
    while state != source:
        state, length = parents[state], length + 1
    return length


def peak_megabytes(side: int) -> float:
    """How much a fresh process grows while it solves a maze of this size."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_growth, side).result()


def _growth(side: int) -> float:
    puzzlog_length(dense_rows(300))  # loads the compiled code
    rows = dense_rows(side)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before = _status_kilobytes("VmRSS")
    puzzlog_length(rows)
    return (_status_kilobytes("VmHWM") - before) / 1000


def _status_kilobytes(name: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{name}:")[1].split()[0])


def main() -> None:
    rows, larger = dense_rows(SIDE), dense_rows(LARGER_SIDE)
    if puzzlog_length(rows) != scipy_length(rows):
        sys.exit("The two routes differ in length.")
    work = {
        "puzzlog": partial(puzzlog_length, rows),
        "scipy.sparse.csgraph": partial(scipy_length, rows),
        "puzzlog, ten times the cells": partial(puzzlog_length, larger),
    }
    print_ratios(median_seconds(work, rounds=9), baseline="puzzlog")
    if sys.platform == "linux":
        for side in (SIDE, LARGER_SIDE):
            print(f"memory for {side}x{side}: {peak_megabytes(side):.0f} MB")


if __name__ == "__main__":
    main()
