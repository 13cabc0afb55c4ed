"""An automaton that forbids sequences of moves for which an earlier one does the same.

Order sequences by length, and then alphabetically. The first of a board's shortest solutions has
no stretch that an earlier sequence could replace, so a search may skip every path that has one
(Taylor and Korf, 1993). The stretches are found by breadth-first search from each cell of the
real rectangle, and the gap's cell is part of the state. So a replacement never leaves the board.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from puzzlog.sliding._tables._layout import ARC_COUNT_AT, ARC_STATE_AT, DIRECTIONS
from puzzlog.sliding._tables._shape import Shape, targets

_Numbers = NDArray[np.int32]

_FORBIDDEN = -1
_GAP = 255


@dataclass
class _Level:
    """The allowed paths of one length, in order. Each starts with tile n on cell n."""

    boards: NDArray[np.uint8]
    hashes: NDArray[np.uint64]
    gaps: _Numbers
    tails: _Numbers
    """The same path without its first move, as a place in the level before."""


def automaton(
    shape: Shape, depth: int, working: Callable[[], None] = lambda: None
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The arcs that leave each state, and an arc into the first state of each cell."""
    following, gaps = _suffix_machine(*_explore(shape, depth, working))
    classes = _equivalent_states(following, gaps)
    _, members = np.unique(classes, return_index=True)
    following, gaps = following[members], gaps[members]
    allowed = following != _FORBIDDEN
    into = np.arange(len(members)) << ARC_STATE_AT | allowed.sum(axis=1) << ARC_COUNT_AT
    arcs = into[classes[following]] | gaps[:, None] * DIRECTIONS + np.arange(DIRECTIONS)
    allowed_first = np.argsort(~allowed, axis=1, kind="stable")
    arcs = np.take_along_axis(np.where(allowed, arcs, 0), allowed_first, axis=1)
    return arcs.astype(np.uint32), into[classes[: shape.cells]].astype(np.uint32)


def _explore(
    shape: Shape, depth: int, working: Callable[[], None]
) -> tuple[list[_Level], list[_Numbers]]:
    """The levels, and for all but the last, the place of each path's extensions in the next."""
    target = np.full((shape.cells, DIRECTIONS), _FORBIDDEN, np.int32)
    target.put(list(targets(shape)), list(targets(shape).values()))
    keys = np.random.default_rng(0).integers(0, 2**64, (shape.cells, _GAP + 1), np.uint64)
    cells = np.arange(shape.cells, dtype=np.int32)
    boards = np.where(np.eye(shape.cells), _GAP, cells).astype(np.uint8)
    levels = [_Level(boards, np.bitwise_xor.reduce(keys[cells, boards], axis=1), cells, cells)]
    extensions: list[_Numbers] = []
    for _ in range(depth):
        working()
        level = levels[-1]
        tails = extensions[-1][level.tails] if extensions else target
        paths, directions = np.nonzero(tails != _FORBIDDEN)
        old, new = level.gaps[paths], target[level.gaps[paths], directions]
        boards, rows = level.boards[paths], np.arange(len(paths))
        tiles = boards[rows, new]
        boards[rows, old], boards[rows, new] = tiles, _GAP
        hashes = level.hashes[paths] ^ keys[old, _GAP] ^ keys[new, _GAP]
        hashes ^= keys[old, tiles] ^ keys[new, tiles]
        # A path can only meet one of its own length, or one that is two moves shorter.
        fresh = ~_repeated(boards, hashes, levels[-2:-1])
        paths, directions = paths[fresh], directions[fresh]
        extensions.append(np.full(tails.shape, _FORBIDDEN, np.int32))
        extensions[-1][paths, directions] = np.arange(len(paths))
        levels.append(_Level(boards[fresh], hashes[fresh], new[fresh], tails[paths, directions]))
    return levels, extensions


def _repeated(
    boards: NDArray[np.uint8], hashes: NDArray[np.uint64], earlier: list[_Level]
) -> NDArray[np.bool_]:
    """Which boards equal one before them. Hashes only choose the pairs that are compared."""
    known = sum(len(level.hashes) for level in earlier)
    boards = np.concatenate([*(level.boards for level in earlier), boards])
    hashes = np.concatenate([*(level.hashes for level in earlier), hashes])
    order = np.argsort(hashes)
    hashes = hashes[order]
    alike = np.flatnonzero(hashes[1:] == hashes[:-1])
    members = np.union1d(alike, alike + 1)
    order[members] = order[members][np.lexsort((order[members], hashes[members]))]
    first, second = order[alike], order[alike + 1]
    repeated = np.zeros(len(hashes), np.bool_)
    repeated[second] = (boards[first] == boards[second]).all(axis=1)
    return repeated[known:]


def _suffix_machine(levels: list[_Level], extensions: list[_Numbers]) -> tuple[_Numbers, _Numbers]:
    """Aho and Corasick's automaton: a state for each path that begins a forbidden stretch."""
    needed = [np.zeros(len(levels[-1].gaps) + 1, np.bool_)]  # the spare place is for _FORBIDDEN
    for length in range(len(extensions) - 1, 0, -1):
        own, of_tail = extensions[length], extensions[length - 1][levels[length].tails]
        begins = (own == _FORBIDDEN) & (of_tail != _FORBIDDEN) | needed[0][own]
        needed.insert(0, np.append(begins.any(axis=1), False))
    count = len(levels[0].gaps)
    states, kept = np.arange(count, dtype=np.int32), np.arange(count)
    following, gaps = [], []
    for level, extension, after, wanted in zip(
        levels, extensions, levels[1:], needed, strict=False
    ):
        gaps.append(level.gaps[kept])
        extended, kept = extension[kept], np.flatnonzero(wanted)
        states = states[after.tails]
        states[kept] = count + np.arange(len(kept))
        count += len(kept)
        following.append(np.append(states, np.int32(_FORBIDDEN))[extended])
    return np.concatenate(following), np.concatenate(gaps)


def _equivalent_states(following: _Numbers, gaps: _Numbers) -> NDArray[np.int64]:
    """Moore's minimisation, which lets the automaton stay in the processor's cache."""
    classes, count = gaps.astype(np.int64), 0
    while count <= classes.max():
        count = int(classes.max()) + 1
        after = np.append(classes + 1, 0)[following]
        for left, right in (after[:, :2].T, after[:, 2:].T):
            signature = (classes * (count + 1) + left) * (count + 1) + right
            classes = np.unique(signature, return_inverse=True)[1]
    return classes
