"""A frontier, in two words.

    front   bits 0-45   the columns that hold a frontier cell
            bit 46      JOINED: the part built so far is connected to its own image under the
                        symmetry being counted (always set if there is none)
            bits 47-62  under a half turn and before JOINED, a *sign* for each frontier cell:
                        cells of a class with equal signs are connected, and with unequal signs
                        each is connected to the image of the other
    labels  four bits for each frontier cell, from the left: the index of its class's first cell

The first cell of a class has the sign 0. So a frontier has just one form, and a step keeps it in
that form with a few operations on whole words, and no loop over the cells.
"""

from puzzlog.polyomino._transfer._jit import (
    bit_count,
    helper,
    leading_zeros,
    lowest_bit,
    reverse_bits,
)

Frontier = tuple[int, int]

COLUMN_BITS = 46
COLUMNS = (1 << COLUMN_BITS) - 1
JOINED = 1 << COLUMN_BITS
SIGN_SHIFT = COLUMN_BITS + 1
LABEL_BITS = 4
LABEL = 15
MOST_FRONTIER_CELLS = 16
EVERY_LABEL = 0x1111111111111111
LOW_THREE_BITS = 7 * EVERY_LABEL


@helper
def cells(front: int) -> int:
    return bit_count(front & COLUMNS)


@helper
def last_column(front: int) -> int:
    return 63 - leading_zeros(front & COLUMNS)


@helper
def label_at(labels: int, index: int) -> int:
    return (labels >> LABEL_BITS * index) & LABEL


@helper
def with_signs(front: int, signs: int) -> int:
    return front & (COLUMNS | JOINED) | signs << SIGN_SHIFT


@helper
def _sign(front: int, index: int) -> int:
    return front >> SIGN_SHIFT + index & 1


@helper
def index_of(front: int, column: int) -> int:
    return bit_count(front & ((1 << column) - 1))


@helper
def _members(labels: int, label: int) -> int:
    """A word with a 1 in each place where `labels` has `label`."""
    other = labels ^ label * EVERY_LABEL
    other |= other >> 2
    return ~(other | other >> 1) & EVERY_LABEL


@helper
def _above(labels: int, label: int) -> int:
    """A word with a 1 in each place where `labels` has more than `label`: where a sum carries."""
    rest = (LABEL - label) * EVERY_LABEL
    partial = (labels & LOW_THREE_BITS) + (rest & LOW_THREE_BITS)
    return (labels & rest | (labels | rest) & partial) >> LABEL_BITS - 1 & EVERY_LABEL


@helper
def _insert(word: int, position: int, bits: int, value: int) -> int:
    return word & ((1 << position) - 1) | (word >> position << bits | value) << position


@helper
def _delete(word: int, position: int, bits: int) -> int:
    """Shifts zeros in at the top, though the word is signed."""
    below, emptied = (1 << position) - 1, -1 << 64 - bits
    return word & below | word >> bits & ~below & ~emptied


@helper
def _flip_signs(front: int, members: int) -> int:
    while members:
        front ^= 1 << SIGN_SHIFT + lowest_bit(members) // LABEL_BITS
        members &= members - 1
    return front


@helper
def connect(front: int, labels: int, index: int) -> Frontier:
    """Connect a frontier cell, given by its index, to the next."""
    one, other = label_at(labels, index), label_at(labels, index + 1)
    moving = _members(labels, max(one, other))
    if _sign(front, index) != _sign(front, index + 1):
        if one == other:
            return front & COLUMNS | JOINED, labels
        front = _flip_signs(front, moving)
    return front, labels ^ moving * (one ^ other)


@helper
def place(front: int, labels: int, column: int) -> Frontier:
    """Add a cell, connected to the frontier cells in the columns beside it."""
    if cells(front) == MOST_FRONTIER_CELLS:
        raise OverflowError("a frontier has more cells than its words can hold")
    index = index_of(front, column)
    left, right = (front & COLUMNS) << 1 >> column & 1, (front & COLUMNS) >> column + 1 & 1
    in_use = EVERY_LABEL & ((1 << LABEL_BITS * cells(front)) - 1)
    labels += _above(labels, index - 1) if index else in_use
    labels = _insert(labels, LABEL_BITS * index, LABEL_BITS, index)
    front = with_signs(front | 1 << column, _insert(front >> SIGN_SHIFT, index, 1, 0))
    if left:
        front, labels = connect(front, labels, index - 1)
    return connect(front, labels, index) if right else (front, labels)


@helper
def succeed(front: int, labels: int, column: int) -> Frontier:
    """Add a cell that takes the place on the frontier of the one in the column before it."""
    front ^= 3 << column - 1
    if (front & COLUMNS) >> column + 1 & 1:
        return connect(front, labels, index_of(front, column))
    return front, labels


@helper
def retire(front: int, labels: int, column: int) -> Frontier:
    """Take a column's cell off the frontier. The front is 0 if that cuts a class off."""
    index = index_of(front, column)
    label = label_at(labels, index)
    in_use = ~(-1 << LABEL_BITS * (cells(front) - 1) << LABEL_BITS)
    others = _members(labels, label) & in_use ^ 1 << LABEL_BITS * index
    first = lowest_bit(others) // LABEL_BITS & LABEL
    if _sign(front, first):
        front = _flip_signs(front, others)
    labels ^= others * (label ^ first)
    labels = _delete(labels - _above(labels, index), LABEL_BITS * index, LABEL_BITS)
    front = with_signs(front ^ 1 << column, _delete(front >> SIGN_SHIFT, index, 1))
    return front * (others != 0), labels


@helper
def mirrored(front: int, labels: int, width: int) -> Frontier:
    last = cells(front) - 1
    names = seen = turned = signs = 0
    for index in range(last + 1):
        label = label_at(labels, last - index)
        names |= index * (~seen >> label & 1) << LABEL_BITS * label
        seen |= 1 << label
        turned |= label_at(names, label) << LABEL_BITS * index
    if front >> SIGN_SHIFT:
        for index in range(last + 1):
            first = label_at(turned, index)
            signs |= (_sign(front, last - index) ^ _sign(front, last - first)) << index
    columns = reverse_bits(front & COLUMNS) >> 64 - width & ((1 << width) - 1)
    return with_signs(columns | front & JOINED, signs), turned
