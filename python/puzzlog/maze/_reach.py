"""A grid that is being painted, with the tree of shortest routes into it kept up to date."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from puzzlog.maze._grid import Position

State = tuple[Position, int]  # a cell, and a place in the pattern


class Arrival(NamedTuple):
    """The last step of a route."""

    steps: int
    state: State
    parent: State | None


class Reach:
    """No paint may shorten the route to a state, or give a *claimed* state a second shortest one.

    A state is claimed only after its parent, so the route to it is the only shortest one, and
    stays so. Routes stop in the top row.
    """

    def __init__(self, height: int, width: int, pattern: str) -> None:
        self.height, self.width, self.pattern = height, width, pattern
        self.colours: dict[Position, str] = {}
        self.claimed: dict[State, Arrival] = {}
        self._arrivals: dict[State, Arrival] = {}
        self._tied: set[State] = set()
        self._states: dict[Position, list[State]] = {}

    def neighbours(self, cell: Position) -> list[Position]:
        row, column = cell
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [(r, c) for r, c in around if 0 <= r < self.height and 0 <= c < self.width]

    def children(self, state: State) -> list[State]:
        return [other for other in self._successors(state) if self._arrivals[other].parent == state]

    def route(self, end: State) -> list[State]:
        route = [end]
        while parent := self._arrivals[route[-1]].parent:
            route.append(parent)
        return route[::-1]

    def claim(self, state: State) -> bool:
        """Claim a start or a claimed state's child, unless it is taken or has two last steps."""
        if state in self.claimed or state in self._tied:
            return False
        self.claimed[state] = self._arrivals[state]
        return True

    def extend(self, parent: State, cell: Position) -> State | None:
        """Paint a bare cell and claim it as the next step from `parent`, if that is allowed."""
        state = cell, self._next_place(parent)
        step = Arrival(self.claimed[parent].steps + 1, state, parent)
        return state if self.paint(cell, self.pattern[state[1]], step) else None

    def paint(self, cell: Position, colour: str, step: Arrival | None = None) -> bool:
        """Paint a bare cell and claim a `step` into it, or do neither and return false."""
        self.colours[cell] = colour
        new: dict[State, Arrival] = {}
        tied = set()
        for arrival in self._spread(cell, new):
            known = self._arrivals.get(arrival.state) or new.get(arrival.state)
            if self._spoils(arrival, known, step):
                del self.colours[cell]
                return False
            if known is None:
                new[arrival.state] = arrival
            elif known.steps == arrival.steps:
                tied.add(arrival.state)
        self._arrivals.update(new)
        self._tied.update(tied)
        for state in new:
            self._states.setdefault(state[0], []).append(state)
        return step is None or self.claim(step.state)

    def _spoils(self, arrival: Arrival, known: Arrival | None, step: Arrival | None) -> bool:
        cell = arrival.state[0]
        if step and cell == step.state[0] and (cell[0] == 0 or arrival.state == step.state):
            return arrival != step and arrival.steps <= step.steps
        if known is None:
            return cell[0] == 0  # a second exit
        return arrival.steps < known.steps + (arrival.state in self.claimed)

    def _spread(self, cell: Position, new: dict[State, Arrival]) -> Iterator[Arrival]:
        """The arrivals that a freshly painted cell brings, the shortest first.

        It goes on from those that the caller puts in `new`.
        """
        entries, queue = deque(sorted(self._entries(cell))), deque[Arrival]()
        while entries or queue:
            entry_first = entries and (not queue or entries[0].steps <= queue[0].steps)
            steps, state, _ = arrival = (entries if entry_first else queue).popleft()
            yield arrival
            if new.get(state) is arrival:
                queue.extend(Arrival(steps + 1, other, state) for other in self._successors(state))

    def _entries(self, cell: Position) -> Iterator[Arrival]:
        if cell[0] == self.height - 1 and self.colours[cell] == self.pattern[0]:
            yield Arrival(0, (cell, 0), None)
        for other in self.neighbours(cell):
            for state in self._states.get(other, ()) if other[0] > 0 else ():
                place = self._next_place(state)
                if self.pattern[place] == self.colours[cell]:
                    yield Arrival(self._arrivals[state].steps + 1, (cell, place), state)

    def _successors(self, state: State) -> Iterator[State]:
        cell, place = state[0], self._next_place(state)
        for other in self.neighbours(cell) if cell[0] > 0 else ():
            if self.colours.get(other) == self.pattern[place]:
                yield other, place

    def _next_place(self, state: State) -> int:
        return (state[1] + 1) % len(self.pattern)
