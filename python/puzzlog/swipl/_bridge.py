"""Prolog queries that can be stopped, from any thread. `prolog/bridge/jobs.pl` runs them."""

import atexit
import itertools
import json
import re
import threading
import time
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from puzzlog._files import prolog_folder
from puzzlog.errors import InputError, LimitReached, PrologError, Timeout
from puzzlog.swipl._engine import engine
from puzzlog.swipl._terms import from_json, to_json

_LAYOUT = r"(?:[\s\ufeff]|%[^\n]*|/\*.*?\*/)*+"
_BEFORE_QUERY = re.compile(rf"\A{_LAYOUT}(?:(?:(?:\d+ +|\| *)?\?-|:-){_LAYOUT})?", re.DOTALL)

_ids = itertools.count()
_running: set[int] = set()
_loading = threading.Lock()


class Result(NamedTuple):
    answers: list[dict[str, Any]]
    seconds: float


def ask(
    text: str,
    values: Mapping[str, Any],
    *,
    limit: int | None = None,
    timeout: float | None = None,
    check: Callable[[], None] = lambda: None,
) -> Result:
    """The answers to a query whose variables start with `values`.

    `check` is called many times a second. If it raises, the query is stopped.
    """
    text = _without_prompt(text)
    require_timeout(timeout)
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"limit must be a whole number from 1, not {limit!r}.")
    encoded = {name: to_json(value) for name, value in values.items()}
    _prepare_exit()
    job, start = next(_ids), time.monotonic()
    _running.add(job)
    try:
        _serve("start", job, text=text, values=encoded, limit=limit)
        while not (reply := _serve("wait", job)):
            check()
            if timeout is not None and time.monotonic() - start > timeout:
                raise Timeout(f"No answer within {timeout:g} s.")
    finally:
        _serve("end", job)
        _running.discard(job)
    return _result(reply)


def _without_prompt(text: str) -> str:
    """A query without the `?-`, `1 ?-` or `:-` that was pasted with it."""
    if not isinstance(text, str):
        raise InputError(f"A query must be a string, not {type(text).__name__}.")
    query = _BEFORE_QUERY.sub("", text, count=1)
    if query.rstrip() in ("", "."):
        raise InputError('The query is empty. One looks like "member(X, [1, 2])".')
    return query


def require_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"The timeout must be a number of seconds above 0, not {timeout!r}.")


def load(name: str) -> None:
    """Make one of puzzlog's Prolog modules available to queries."""
    with _loading:
        _load_once(name)


@cache
def _load_once(name: str) -> None:
    ask("use_module(File)", {"File": str(prolog_folder() / name)})


def _serve(action: str, job: int, **details: Any) -> str:
    request = json.dumps({"do": action, "id": job, **details}, ensure_ascii=False)
    return engine().call("puzzlog_jobs", "serve", request, replies=True)


def _result(reply: str) -> Result:
    try:
        result = json.loads(reply)
        if "error" in result:
            raise (LimitReached if result["resource"] else PrologError)(result["error"])
        answers = [dict(zip(*from_json(answer), strict=True)) for answer in result["answers"]]
    except RecursionError:
        raise LimitReached("An answer is nested too deeply for Python.") from None
    return Result(answers, result["seconds"])


@cache
def _prepare_exit() -> None:
    engine()  # first, since exit handlers run in reverse and Prolog must outlive ours
    atexit.register(_end_all)


def _end_all() -> None:
    for job in _running.copy():
        _serve("end", job)
    _serve("flush", 0)
