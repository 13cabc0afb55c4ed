"""Time the tables engine against its baselines.

A file has a board on each line, or the columns id, board and length. The goal is 0 1 2 ....
Tables that are missing from the cache folder are built first.
"""

import argparse
import multiprocessing
import random
import resource
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sliding_tables_plain import PlainSearch
from timing import PUZZLOG, command, median_seconds, print_ratios

from puzzlog._cores import worker_count
from puzzlog.sliding import Board, Solution, Unsolvable, solve
from puzzlog.sliding._run import Run
from puzzlog.sliding._solution import require_solvable
from puzzlog.sliding._tables import _store
from puzzlog.sliding._tables._catalogue import NAMED

MEASURES = ("search", "cores", "command", "build", "slidingpuzzle")


class Case(NamedTuple):
    board: Board
    length: int | None


def goal_of(board: Board) -> Board:
    return Board.parse(" ".join(map(str, sorted(board.cells))))


def read_cases(path: Path) -> list[Case]:
    rows = [line.split("\t") for line in path.read_text().splitlines() if line.strip()]
    return [
        Case(Board.parse(row[1]), int(row[2])) if len(row) == 3 else Case(Board.parse(row[0]), None)
        for row in rows
    ]


def random_cases(count: int) -> list[Case]:
    rng = random.Random(0)
    cases: list[Case] = []
    while len(cases) < count:
        board = Board.parse(" ".join(map(str, rng.sample(range(16), 16))))
        try:
            require_solvable(board, goal_of(board))
        except Unsolvable:
            continue
        cases.append(Case(board, None))
    return cases


def require_lengths(cases: list[Case], lengths: list[int], who: str) -> None:
    for case, length in zip(cases, lengths, strict=True):
        if case.length not in (None, length):
            sys.exit(f"{who} took {length} moves, not {case.length}, for\n{case.board}")


@cache
def plain_search(name: str, kept: Path | None) -> PlainSearch:
    return PlainSearch(_store.obtain(NAMED[name], Run(partial(worker_count, None))), kept)


def compare_searches(cases: list[Case], args: argparse.Namespace) -> None:
    """One core each. 4x4 boards go against the plain search, and 5x5 ones against `--peer`."""
    goal = goal_of(cases[0].board)
    rounds: list[list[Solution]] = []
    plain_results: list[tuple[int, int]] = []

    def engine() -> None:
        rounds.append([solve(case.board, goal, "tables", jobs=1) for case in cases])

    def baseline() -> None:
        plain_results[:] = [plain.solve(*root) for root in roots]

    if goal.rows == 4:
        plain = plain_search(args.tables, args.keep)
        roots = [plain.prepare(case.board.cells) for case in cases]
        seconds = median_seconds({"plain IDA*": baseline, "solve()": engine}, args.rounds)
        solved = [Case(solution.start, solution.length) for solution in rounds[0]]
        require_lengths(solved, [length for length, _ in plain_results], "The plain search")
        print(f"The plain search generates {sum(nodes for _, nodes in plain_results):,} nodes.")
    else:
        seconds = {"peer": _seconds(command(*shlex.split(args.peer)))} if args.peer else {}
        seconds |= median_seconds({"solve()": engine}, args.rounds)
    require_lengths(cases, [solution.length for solution in rounds[0]], "The engine")
    seconds["its search alone"] = statistics.median(
        sum(solution.seconds for solution in solutions) for solutions in rounds[1:]
    )
    print(f"The lengths sum to {sum(solution.length for solution in rounds[0])}.")
    print_ratios(seconds, next(iter(seconds)))


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare_cores(cases: list[Case], args: argparse.Namespace) -> None:
    """The slowest board on one core and on two. The ratio is the speed-up."""
    goal = goal_of(cases[0].board)
    board = max((c.board for c in cases), key=lambda b: solve(b, goal, "tables", jobs=1).seconds)
    work = {f"jobs={n}": partial(solve, board, goal, "tables", jobs=n) for n in (1, 2)}
    print_ratios(median_seconds(work, args.rounds), "jobs=2")


def compare_commands(board: Board, args: argparse.Namespace) -> None:
    start, goal = (" ".join(map(str, each.cells)) for each in (board, goal_of(board)))
    work = {
        "import numba": command(sys.executable, "-c", "import numba"),
        "puzzlog slide": command(PUZZLOG, "slide", start, "--goal", goal),
    }
    print_ratios(median_seconds(work, args.rounds), "import numba")


def measure_build(args: argparse.Namespace) -> None:
    """From an empty cache folder, so the CPU time includes compiling."""
    with tempfile.TemporaryDirectory() as folder:
        build = command("env", f"PUZZLOG_CACHE={folder}", PUZZLOG, "tables", "build", args.tables)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        wall = _seconds(build)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        size = sum(path.stat().st_size for path in Path(folder, "tables").iterdir())
    print(f"{args.tables}: {size / 1e6:.0f} MB, {cpu:.1f} s of CPU, {wall:.1f} s on the clock")


def compare_slidingpuzzle(cases: list[Case], args: argparse.Namespace) -> None:
    """The board with the shortest solution, since the others take that package too long."""
    goal = goal_of(cases[0].board)
    ours = min((solve(c.board, goal, "tables", jobs=1) for c in cases), key=lambda s: s.length)
    name = f"slidingpuzzle {version('slidingpuzzle')}"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            length, seconds = pool.apply_async(_slidingpuzzle, [ours.start]).get(args.patience)
        except multiprocessing.TimeoutError:
            print(f"{name} found no {ours.length} moves in {args.patience} s.")
            return
    require_lengths([Case(ours.start, ours.length)], [length], name)
    print_ratios({name: seconds, "tables": ours.seconds}, "tables")


def _slidingpuzzle(board: Board) -> tuple[int, float]:
    import slidingpuzzle

    # Its goal has the gap last, which is ours turned half round and numbered backwards.
    turned = [[-tile % len(board.cells) for tile in row[::-1]] for row in board.grid[::-1]]
    start = time.perf_counter()
    result = slidingpuzzle.search(np.array(turned, np.int8), "a*")
    return len(result.solution), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: seeded random 4x4 boards")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--boards", type=int, default=100, help="how many random boards")
    parser.add_argument("--tables", choices=("6-6-3", "7-8"), default="7-8")
    parser.add_argument("--keep", type=Path, help="a folder to keep the baseline's 1.6 GB in")
    parser.add_argument("--peer", metavar="COMMAND", help="solves the same 5x5 boards; run once")
    parser.add_argument("--patience", type=float, default=60, help="seconds for slidingpuzzle")
    args = parser.parse_args()
    if args.tables == "6-6-3" and _store.exists(NAMED["7-8"]):
        parser.error("the engine would use 7-8: set PUZZLOG_CACHE to a folder without it")
    files = {path.name: read_cases(path) for path in args.files}
    files = files or {"random boards": random_cases(args.boards)}
    for name, cases in files.items():
        tables = NAMED[args.tables if cases[0].board.rows == 4 else "6-6-6-6"]
        _store.install(tables, Run(partial(worker_count, None)))
        for measure, compare in (("search", compare_searches), ("cores", compare_cores)):
            if measure in args.only:
                print(f"\n{measure}: {name}", flush=True)
                compare(cases, args)
    first = next(iter(files.values()))
    for measure, work in (
        ("command", partial(compare_commands, first[0].board)),
        ("build", measure_build),
        ("slidingpuzzle", partial(compare_slidingpuzzle, first)),
    ):
        if measure in args.only:
            print(f"\n{measure}", flush=True)
            work(args)


if __name__ == "__main__":
    main()
