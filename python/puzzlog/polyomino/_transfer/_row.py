"""Builds one row of one strip: each step merges moves into states, and carries the counts over."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlog.polyomino._transfer._bounds import height_to_reach, least_to_finish
from puzzlog.polyomino._transfer._jit import LANES, add_words, helper, kernel, leading_zeros
from puzzlog.polyomino._transfer._layout import (
    LOW,
    LOW_BITS,
    SLOTS_PER_MOVE,
    Layer,
    Records,
    Scratch,
    Strip,
)
from puzzlog.polyomino._transfer._moves import decide

NO_ROOM = -1

HASH_FRONT = 0x2545F4914F6CDD1D
HASH_LABELS = 0x5851F42D4C957F2D


@kernel
def finish_row(
    scratch: Scratch, opened: int, source: Layer, strip: Strip, stop: NDArray[np.bool_]
) -> tuple[int, int, int]:
    """Follow the `opened` moves in the scratch, and then decide each cell of the row.

    Returns the number of states, or NO_ROOM; the words of their counts; and the side of the scratch
    that holds them, 0 for the even one. It gives up early if another thread sets `stop[0]`.
    """
    target, spare, side = scratch.even, scratch.odd, 0
    moves = opened
    column = strip.width + 1 if strip.row == 1 else 2 - strip.parity
    while moves <= len(scratch.moves):
        states, words = _merge(scratch, moves, source.states, target.states, strip)
        if words + LANES > len(target.counts):
            break
        _add_counts(scratch, moves, source, target, words)
        if column > strip.width or not states or stop[0]:
            return states, words, side
        moves = decide(scratch.moves, target.states[:states], strip, column)
        source, target, spare = target, spare, target
        side, column = 1 - side, column + 2
    return NO_ROOM, 0, 0


@helper
def _is_state(state: Any, front: int, labels: int) -> bool:
    return bool((state.front ^ front | state.labels ^ labels) == 0)


@helper
def _merge(
    scratch: Scratch, total: int, sources: Records, states: Records, strip: Strip
) -> tuple[int, int]:
    """Find the distinct states that the moves lead to, and that can be finished in the budget.

    Fills `states` and the scratch's targets. Returns the number of states, and of words of counts.
    """
    moves, targets, slots = scratch.moves, scratch.targets, scratch.slots
    height = height_to_reach(strip)
    last_slot = (1 << 64 - leading_zeros(SLOTS_PER_MOVE * total)) - 1
    for slot in range(last_slot + 1):
        slots[slot] = -1
    found = 0
    for index in range(total):
        move = moves[index]
        front, labels, source = move.front, move.labels, sources[move.source]
        fewest = source.fewest + move.added
        slot = ((front ^ front >> 29) * HASH_FRONT + labels * HASH_LABELS) >> 33 & last_slot
        target = slots[slot]
        while target >= 0 and not _is_state(states[target], front, labels):
            slot = (slot + 1) & last_slot
            target = slots[slot]
        if target >= 0:
            states[target].fewest = min(states[target].fewest, fewest)
        else:
            if move.same:
                links, peak = source.links, source.peak
            else:
                links, peak = least_to_finish(front, labels, strip.parity, strip.symmetry)
            most = strip.budget - links - max(0, height - peak)
            if fewest <= most:
                state = states[found]
                state.front, state.labels = front, labels
                state.fewest, state.most = fewest, most
                state.links, state.peak = links, peak
                slots[slot] = target = found
                found += 1
        targets[index] = target
    start = 0
    for index in range(found):
        state = states[index]
        state.start = start
        start += state.most - state.fewest + 1
    return found, 2 * start


@helper
def _add_counts(scratch: Scratch, total: int, source: Layer, target: Layer, words: int) -> None:
    moves, targets, counts = scratch.moves, scratch.targets, target.counts
    for word in range(words):
        counts[word] = 0
    for index in range(total):
        if targets[index] < 0:
            continue
        move = moves[index]
        old, new = source.states[move.source], target.states[targets[index]]
        fewest = old.fewest + move.added
        sizes = min(old.most + move.added, new.most) - fewest + 1
        add_words(
            counts, 2 * (new.start + fewest - new.fewest), source.counts, 2 * old.start, 2 * sizes
        )
    for size in range(words // 2):
        counts[2 * size + 1] += counts[2 * size] >> LOW_BITS
        counts[2 * size] &= LOW


@kernel
def finished_shapes(layer: Layer, budget: int) -> tuple[int, int]:
    """The ways to the states that need no more cells, with the whole budget used, as two words."""
    low = high = 0
    for index in range(len(layer.states)):
        state = layer.states[index]
        if state.most == budget:
            word = 2 * (state.start + budget - state.fewest)
            low += layer.counts[word]
            high += layer.counts[word + 1] + (low >> LOW_BITS)
            low &= LOW
    return low, high
