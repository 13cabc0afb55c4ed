"""Many boards at once. Threads do, since the engines search without Python's global lock."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor

from puzzlog._cores import worker_count
from puzzlog.errors import InputError, PuzzlogError, Unavailable
from puzzlog.sliding._board import Board
from puzzlog.sliding._solution import Solution
from puzzlog.sliding._solve import solve_checked


def solve_batch(
    boards: Sequence[Board | InputError],
    goal: Board | None,
    engine: str,
    timeout: float | None,
    jobs: int | None,
) -> Generator[Solution | PuzzlogError, None, None]:
    """What became of each board, in order. One board's error does not stop the others."""
    stopped = threading.Event()

    def check() -> None:
        if stopped.is_set():
            raise CancelledError

    def attempt(board: Board | InputError) -> Solution | PuzzlogError:
        if isinstance(board, InputError):
            return board
        try:
            return solve_checked(board, goal, engine, timeout, check)
        except Unavailable:
            raise
        except PuzzlogError as error:
            return error

    pool = ThreadPoolExecutor(worker_count(jobs))
    try:
        yield from pool.map(attempt, boards)
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
