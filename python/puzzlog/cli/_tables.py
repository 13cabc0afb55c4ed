"""Build, list or remove the tables with which `puzzlog slide` solves large boards optimally."""

import argparse

from puzzlog._cores import worker_count
from puzzlog._text import quoted
from puzzlog.cli._console import DONE, add_jobs_option
from puzzlog.cli._progress import ProgressBar
from puzzlog.cli._slide import read_goal
from puzzlog.errors import InputError, Unavailable
from puzzlog.sliding._run import Run
from puzzlog.sliding._tables import _store
from puzzlog.sliding._tables._catalogue import NAMED, TableSet, every_table_set
from puzzlog.sliding._tables._engine import sets_for

_DEFAULT = "7-8"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("build", "list", "remove"))
    parser.add_argument(
        "name",
        nargs="?",
        metavar="NAME",
        help=f"{', '.join(NAMED)}; without it, build {_DEFAULT}, and list or remove all",
    )
    parser.add_argument(
        "--goal", metavar="BOARD", help="for another shape, or a goal whose gap is in no corner"
    )
    add_jobs_option(parser)


def run(args: argparse.Namespace) -> int:
    jobs = worker_count(args.jobs)
    sets = _chosen(args.name, args.goal)
    if args.action == "list":
        _list(sets)
    elif args.action == "remove":
        freed = sum(map(_store.remove, sets))
        print(f"Removed {_megabytes(freed)}." if freed else "There was nothing to remove.")
    elif args.goal is not None:
        _build(sets[-1], jobs)
    elif named := NAMED.get(args.name or _DEFAULT):
        _build(named, jobs)
    else:
        raise InputError(f"The {args.name} tables are not for 4x4 or 5x5. Give their --goal.")
    return DONE


def _chosen(name: str | None, goal: str | None) -> list[TableSet]:
    sets = every_table_set() if goal is None else sets_for(read_goal(goal))
    chosen = [table_set for table_set in sets if name in (None, table_set.name)]
    if name is not None and not chosen:
        names = NAMED if goal is None else [table_set.name for table_set in sets]
        where = "" if goal is None else " for this goal"
        raise InputError(
            f"There are no tables {quoted(name)}{where}. Choose from {', '.join(names)}."
        )
    return chosen


def _build(table_set: TableSet, jobs: int) -> None:
    try:
        with ProgressBar() as bar:
            built = _store.install(table_set, Run(lambda: jobs, progress=bar.update))
    except OSError as error:
        raise Unavailable(
            f"Cannot save the tables in {_store.folder()}: {error.strerror}. "
            "Set PUZZLOG_CACHE to choose another folder."
        ) from error
    path = _store.path_of(table_set)
    state = "Built" if built else "Already built:"
    print(f"{state} {table_set.name}, {_megabytes(path.stat().st_size)}, in {path}")


def _list(sets: list[TableSet]) -> None:
    print(f"{'Name':11}{'Board':7}{'Gap':5}State")
    for table_set in sets:
        if _store.load(table_set):
            state = f"ready, {_megabytes(_store.path_of(table_set).stat().st_size)}"
        elif _store.exists(table_set):
            state = "damaged"
        elif table_set in NAMED.values() or len(sets) <= 2:
            state = "not built" if table_set.large else "built on first use"
        else:
            continue
        row, col = divmod(table_set.gap, table_set.shape.cols)
        print(f"{table_set.name:11}{table_set.shape!s:7}{f'{row + 1}/{col + 1}':5}{state}")
    print(f"Folder: {_store.folder()}")


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB"
