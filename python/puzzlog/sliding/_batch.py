"""Many boards at once. Threads do, since the engines search without Python's global lock."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace

from puzzlog.errors import InputError, PuzzlogError, Unavailable
from puzzlog.sliding._board import Board
from puzzlog.sliding._run import Run
from puzzlog.sliding._solution import Solution
from puzzlog.sliding._solve import solve_in


def solve_batch(
    run: Run, boards: Sequence[Board | InputError], goal: Board | None, engine: str
) -> Generator[Solution | PuzzlogError, None, None]:
    """What became of each board, in order. One board's error does not stop the others."""
    stopped = threading.Event()
    jobs = run.cores()
    unfinished = set(range(len(boards)))

    def cores() -> int:
        """The last boards share the cores that the others have left."""
        return -(-jobs // len(unfinished))

    def check() -> None:
        if stopped.is_set():
            raise CancelledError

    shared = replace(run, cores=cores, check=check)

    def attempt(number: int, board: Board | InputError) -> Solution | PuzzlogError:
        try:
            return board if isinstance(board, InputError) else solve_in(shared, board, goal, engine)
        except Unavailable:
            raise
        except PuzzlogError as error:
            return error
        finally:
            unfinished.remove(number)

    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(attempt, range(len(boards)), boards)
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
