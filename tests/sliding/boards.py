"""Boards to test with, and their distances by plain breadth-first search."""

from puzzlog.sliding import Board, Unsolvable
from puzzlog.sliding._solution import require_solvable


def from_cells(cells, cols):
    return Board.from_grid(cells[start : start + cols] for start in range(0, len(cells), cols))


def shuffled(goal, rng):
    """Any of the boards that can reach `goal`."""
    while True:
        board = from_cells(rng.sample(goal.cells, len(goal.cells)), goal.cols)
        try:
            require_solvable(board, goal)
        except Unsolvable:
            continue
        return board


def neighbours(cell, rows, cols):
    """Up, left, down and right."""
    row, col = divmod(cell, cols)
    around = (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)
    return [r * cols + c for r, c in around if 0 <= r < rows and 0 <= c < cols]


def walked(goal, moves, rng):
    """The board after a random walk that never steps straight back."""
    board, last = goal, None
    for _ in range(moves):
        cells = neighbours(board.cells.index(0), goal.rows, goal.cols)
        last = rng.choice([board.cells[cell] for cell in cells if board.cells[cell] != last])
        board = board.slide(last)
    return board


def levels(goal):
    """The cells of all boards at distance 0, 1, 2, and so on."""
    around = [neighbours(cell, goal.rows, goal.cols) for cell in range(len(goal.cells))]
    before, level = set(), {goal.cells}
    while level:
        yield sorted(level)
        after = set()
        for cells in level:
            gap = cells.index(0)
            for cell in around[gap]:
                moved = list(cells)
                moved[gap], moved[cell] = cells[cell], 0
                after.add(tuple(moved))
        before, level = level, after - before


def distances(goal):
    return {
        from_cells(cells, goal.cols): distance
        for distance, level in enumerate(levels(goal))
        for cells in level
    }
