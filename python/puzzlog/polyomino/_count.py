"""Counts of each kind, from the counts of symmetric shapes, by Burnside's lemma."""

from collections.abc import Callable

from puzzlog._cores import worker_count
from puzzlog.polyomino._arguments import Kind, check_kind, checked_size
from puzzlog.polyomino._enumerate import count_invariant
from puzzlog.polyomino._symmetry import AXIS_MIRROR, DIAGONAL_MIRROR, HALF_TURN, NONE, QUARTER_TURN

LARGEST_ENUMERATED = 13  # past this, loading the compiled code is the quicker way

_GROUP_SIZE = {"fixed": 1, "one-sided": 4, "free": 8}


def count(
    n: int,
    kind: Kind = "one-sided",
    *,
    jobs: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> int:
    """The number of polyominoes with `n` cells, for `n` from 1 to 45.

    Shapes that differ by a turn are the same if the kind is `"one-sided"`, and by a turn or a
    mirror if it is `"free"`. If it is `"fixed"`, only shifted copies are the same.

    A long count uses `jobs` threads (default: one for each core), and calls `progress`, in the
    calling thread, with an estimate of the share that is done. An exception from `progress`
    stops it, as Ctrl-C does. A count that would not fit in memory raises `LimitReached` at once.
    """
    n = checked_size(n)
    check_kind(kind)
    worker_count(jobs)  # a bad number is an error at any size
    terms = _terms(n, kind)
    if n <= LARGEST_ENUMERATED:
        counts = [count_invariant(size, symmetry) for _, size, symmetry in terms]
    else:
        from puzzlog.polyomino._memory import threads_that_fit

        threads = threads_that_fit(n, jobs)
        from puzzlog.polyomino._transfer._sweep import count_all

        counts = count_all([term[1:] for term in terms], threads, progress or (lambda _: None))
    total = sum(term[0] * shapes for term, shapes in zip(terms, counts, strict=True))
    classes, rest = divmod(total, _GROUP_SIZE[kind])
    if rest:
        raise ArithmeticError(f"the symmetry classes of size {n} do not add up")
    return classes


def _terms(n: int, kind: Kind) -> list[tuple[int, int, int]]:
    """(How many motions, size, symmetry) for each term of the lemma."""
    terms = [(1, n, NONE)]
    if kind != "fixed":
        terms += [(1, n, HALF_TURN), (2, n, QUARTER_TURN)]
    if kind == "free":
        terms += [(2, n, DIAGONAL_MIRROR), (2, n, AXIS_MIRROR)]
        if n % 2 == 0:  # mirrored in a line between columns, either half is any fixed polyomino
            terms.append((2, n // 2, NONE))
    return terms
