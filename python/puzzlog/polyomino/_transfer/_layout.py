"""The records and arrays that the kernels work on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]
Counts = NDArray[np.int64]

# A count is two words, low + (high << LOW_BITS). That holds 103 bits; the count for 45 cells has
# 84. The low word's spare bits take the carries of one step, in which far fewer than 2**23 moves
# lead to one state.
LOW_BITS = 40
LOW = (1 << LOW_BITS) - 1

STATE = np.dtype(
    [
        ("front", np.int64),
        ("labels", np.int64),
        ("start", np.uint32),  # its counts, for `fewest` to `most` cells, begin here
        ("fewest", np.int8),
        ("most", np.int8),
        ("links", np.int8),  # see least_to_finish
        ("peak", np.int8),
    ],
    align=True,
)
MOVE = np.dtype(
    [
        ("front", np.int64),
        ("labels", np.int64),
        ("source", np.uint32),  # the state that it comes from
        ("added", np.int8),  # the cells that it adds
        ("same", np.bool_),  # whether it leaves the frontier as it was
    ],
    align=True,
)


class Strip(NamedTuple):
    """One task: a row of all shapes of one width, whose cells lie in columns of one parity."""

    symmetry: int
    budget: int  # the cells of a finished shape, as its symmetry counts them
    row: int  # from 1
    width: int
    parity: int


class Layer(NamedTuple):
    states: Records
    counts: Counts


class Scratch(NamedTuple):
    """A thread's working arrays. Each step reads one of the layers and writes the other."""

    moves: Records
    targets: NDArray[np.int32]  # each move's state, or -1
    slots: NDArray[np.int32]  # a hash table of states
    even: Layer
    odd: Layer


SLOTS_PER_MOVE = 2  # at least; the table's size is a power of two
_WORDS_PER_MOVE = 8


def new_scratch(moves: int) -> Scratch:
    """Room for steps of this many moves. Only the pages that get used take memory."""
    even, odd = (
        Layer(np.empty(moves, STATE), np.empty(_WORDS_PER_MOVE * moves, np.int64)) for _ in range(2)
    )
    slots = np.empty(2 * SLOTS_PER_MOVE * moves, np.int32)
    return Scratch(np.empty(moves, MOVE), np.empty(moves, np.int32), slots, even, odd)
