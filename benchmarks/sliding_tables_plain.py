"""The baseline: plain depth-first IDA* with the engine's own heuristic, at a byte an entry.

It is zero-aware, reflected and incremental, uses the engine's index and layout, never undoes its
last move, and skips the mirror view when the first already cuts a node off. Its tables lie in huge
pages.
"""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from puzzlog._files import replacing
from puzzlog.sliding._tables._build import BreadthFirst
from puzzlog.sliding._tables._image import VERSION, Image
from puzzlog.sliding._tables._index_kernels import find_block, move_of, order_change, parity
from puzzlog.sliding._tables._intrinsics import (
    frame_at,
    inlined,
    int64s,
    lowest_bit,
    node_at,
    part_at,
    rows_at,
    tables_at,
    uint8s,
    uint32s,
    wide,
)
from puzzlog.sliding._tables._layout import (
    DIRECTIONS,
    MAX_DEPTH,
    MAX_MOVES,
    MAX_PARTS,
    SLOTS,
    Node,
    Part,
)
from puzzlog.sliding._tables._search import Problem
from puzzlog.sliding._tables._shape import targets

_PART = ctypes.sizeof(Part)
_INDEX_MASK = 255
"""Masking an index spares numba's test for a negative one."""
_TRAIL = 16
"""Words that are kept for each depth, to undo its move."""


class PlainSearch:
    def __init__(self, image: Image, kept: Path | None) -> None:
        """`kept` is a folder in which the byte tables stay between runs."""
        self._image = image
        self._slots = (Part * SLOTS).from_buffer_copy(image.slots)
        self._bytes = []
        for number in range(len(image.table_set.parts)):
            file = kept and kept / f"plain-{image.table_set.name}-{number}.v{VERSION}.bin"
            self._bytes.append(_byte_table(image, number, file))
            for slot in (number, MAX_PARTS + number):
                self._slots[slot].bits = self._bytes[-1].ctypes.data
        self._trail = np.zeros(MAX_DEPTH * _TRAIL, np.int64)
        self._target = targets(image.table_set.shape)
        self._onward = np.zeros(MAX_MOVES, np.int64)
        for move, cell in self._target.items():
            self._onward[move] = self._options(cell, but=move // DIRECTIONS)

    def _options(self, gap: int, but: int | None = None) -> int:
        """The moves from a cell, each plus one, a byte apiece."""
        moves = [m + 1 for m, to in self._target.items() if m // DIRECTIONS == gap and to != but]
        return int.from_bytes(bytes(moves), "little")

    def prepare(self, cells: tuple[int, ...]) -> tuple[Node, int]:
        """A board's root, toward the goal 0 1 2 .... This is not timed."""
        root = Problem(self._image, bytes(cells)).root(0)
        return Node.from_buffer_copy(root), self._options(cells.index(0))

    def solve(self, root: Node, options: int) -> tuple[int, int]:
        """The length of a shortest solution, and the nodes generated."""
        node = Node.from_buffer_copy(root)
        records = map(ctypes.addressof, (self._image.tables, self._slots, node))
        length, nodes = _deepen(
            *records, self._onward.ctypes.data, self._trail.ctypes.data, options
        )
        return length, nodes


def _byte_table(image: Image, number: int, file: Path | None) -> NDArray[np.uint8]:
    part = image.slots[number]
    if file and file.exists():
        return np.fromfile(file, np.uint8)
    search = BreadthFirst(image, part)
    records = [ctypes.addressof(record) for record in (image.frame, part, search.rows)]
    table = np.full((part.blocks, part.orders), 0, np.uint8)
    with ThreadPoolExecutor() as pool:
        for distance, _ in enumerate(search.levels(pool), 1):
            _record(table, *records, distance)
    table = table.T.copy()
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as scratch:
            table.tofile(scratch)
    return table


def _mark(
    table: Any, frame_address: int, part_address: int, rows_address: int, distance: int
) -> None:
    """Write a level into the table. The rows of the other parity still hold the level before."""
    frame, part, rows = frame_at(frame_address), part_at(part_address), rows_at(rows_address)
    for block in range(len(table)):
        cover = wide(uint32s(part.covers)[block])
        if uint8s(rows.active)[block] and parity(frame, part, cover) == distance & 1:
            for word in range(rows.row_bytes >> 3):
                bits = int64s(rows.front + block * rows.row_bytes)[word]
                while bits:
                    table[block, word * 64 + lowest_bit(bits)] = distance
                    bits &= bits - 1


@inlined
def _look_up(
    tables: Any, slots: int, node: Any, view: int, number: int
) -> tuple[int, tuple[int, int, int]]:
    """The slot that a move changes, and its cover, order and distance afterwards."""
    move = move_of(tables, view, number)
    slot = wide(tables.slot[view, node.tiles[move.source]])
    part = part_at(slots + slot * _PART)
    cover = wide(node.cover[slot] ^ move.flips)
    order = node.order[slot] + order_change(tables, view, node.tiles, move)
    entry = part.bits + order * part.blocks + find_block(part, cover, wide(move.gap))
    return slot, (cover, order, wide(uint8s(entry)[0]))


@inlined
def _exchange(node: Any, slot: int, entry: tuple[int, int, int], saved: Any, at: int) -> None:
    saved[at], saved[at + 1] = slot, node.cover[slot]
    saved[at + 2], saved[at + 3] = node.order[slot], node.distance[slot]
    node.cover[slot], node.order[slot], node.distance[slot] = entry


@inlined
def _restore(node: Any, saved: Any, at: int) -> None:
    slot = saved[at] & _INDEX_MASK
    node.cover[slot], node.order[slot] = saved[at + 1], saved[at + 2]
    node.distance[slot] = saved[at + 3]


def _search(
    tables_address: int, slots: int, root: int, onward: int, trail: int, first_options: int
) -> tuple[int, int]:
    tables, node = tables_at(tables_address), node_at(root)
    straight, mirrored = -wide(node.slack[0]), -wide(node.slack[1])
    bound, nodes = max(straight, mirrored), 0
    depth, options = 0, first_options
    while straight:
        if options:
            move = (options - 1) & _INDEX_MASK
            options >>= 8
            nodes += 1
            slot, entry = _look_up(tables, slots, node, 0, move)
            next_straight = straight + entry[2] - wide(node.distance[slot])
            if depth + next_straight >= bound:
                continue
            mirror_slot, mirror_entry = _look_up(tables, slots, node, 1, move)
            next_mirrored = mirrored + mirror_entry[2] - wide(node.distance[mirror_slot])
            if depth + next_mirrored >= bound:
                continue
            saved = int64s(trail + depth * _TRAIL * 8)
            _exchange(node, slot, entry, saved, 0)
            _exchange(node, mirror_slot, mirror_entry, saved, 4)
            saved[8], saved[9], saved[10], saved[11] = options, move, straight, mirrored
            node.tiles[move // DIRECTIONS] = node.tiles[move_of(tables, 0, move).source]
            options, straight, mirrored = int64s(onward)[move], next_straight, next_mirrored
            depth += 1
        elif depth:
            depth -= 1
            saved = int64s(trail + depth * _TRAIL * 8)
            options, move, straight, mirrored = (
                saved[8],
                saved[9] & _INDEX_MASK,
                saved[10],
                saved[11],
            )
            _restore(node, saved, 0)
            _restore(node, saved, 4)
            node.tiles[move_of(tables, 0, move).source] = node.tiles[move // DIRECTIONS]
        else:
            bound, options = bound + 2, first_options
    return depth, nodes


_record = numba.njit(_mark)
_deepen = numba.njit(_search, error_model="numpy")
