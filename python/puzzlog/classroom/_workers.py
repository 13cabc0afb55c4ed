"""Work spread over threads. Each mostly waits for its swipl, so threads use all cores."""

import queue
import threading
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def as_finished(
    work: Callable[[Item], Value], items: Sequence[Item], jobs: int
) -> Generator[tuple[int, Value], None, None]:
    """Yield each item's place and value. Closing drops the values of the work under way.

    Unlike those of `concurrent.futures`, these threads do not hold up a second Ctrl-C.
    """
    todo = list(enumerate(items))[::-1]
    finished: queue.SimpleQueue[tuple[int, Value] | BaseException] = queue.SimpleQueue()

    def serve() -> None:
        while True:
            try:
                place, item = todo.pop()
            except IndexError:
                return
            try:
                finished.put((place, work(item)))
            except BaseException as error:
                todo.clear()
                finished.put(error)

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(min(jobs, len(items)))]
    try:
        for thread in threads:
            thread.start()
        for _ in items:
            outcome = finished.get()
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        todo.clear()
        for thread in threads:
            if thread.is_alive():
                thread.join()
