"""One sandboxed swipl: jobs go in, and records come out, under the watchdog's eye."""

import contextlib
import os
import select
import signal
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from puzzlog._files import write_files
from puzzlog.errors import GraderError, Timeout
from puzzlog.grading import _sandbox
from puzzlog.grading._jobs import Written
from puzzlog.grading._sandbox import CannotIsolate, Isolation
from puzzlog.grading._state import Flavour, runtime
from puzzlog.grading._watchdog import TICK, Allowance, Breach, Watchdog

Record = list[str]
Failure = Breach | Literal["crash"]

_FIELD, _RECORD = "\x1f", b"\x1e"
_DONE = b"done" + _RECORD
_MOST_CPU_SECONDS = 3600
_CHUNK = 1 << 16
_broken: dict[tuple[Isolation, Path], str] = {}
"""The kinds of isolation that failed to start a SWI-Prolog, and why."""


@dataclass(frozen=True)
class Settings:
    """How this machine runs submissions."""

    trust: bool = False
    memory: int = 1_000_000_000
    deadline: float | None = None
    """On the monotonic clock. Past it, grading raises Timeout, unless a query has looped."""
    unprivileged: bool = False
    """For root: where `trust` is all that is left, each process runs as a user without rights."""

    @property
    def most_output(self) -> int:
        return self.memory // 32


@dataclass
class Reply:
    records: list[Record] = field(default_factory=list)
    printed: bytes = b""
    failure: Failure | None = None
    """Why the process is gone, if it is."""

    def of_kind(self, kind: str) -> list[Record]:
        return [record[1:] for record in self.records if record[0] == kind]


class Process:
    """Close it when done: that ends all that it started, and removes its scratch folder."""

    isolation: Isolation

    def __init__(self, flavour: Flavour, files: Mapping[str, bytes], settings: Settings) -> None:
        self._settings = settings
        self._child: _sandbox.Child | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="puzzlog-", ignore_cleanup_errors=True)
        self._scratch = Path(self._folder.name).resolve()
        try:
            write_files(self._scratch, files)
            self._start(flavour)
        except BaseException:
            self.close()
            raise

    @property
    def alive(self) -> bool:
        return self._child is not None

    def _start(self, flavour: Flavour) -> None:
        kinds = _sandbox.candidates(self._settings.trust)
        prolog = runtime(flavour)
        reasons: dict[Isolation, str] = {}
        for kind in kinds:
            if reason := _broken.get((kind, prolog.prolog.program)):
                reasons[kind] = reason
                continue
            self._records, writing = os.pipe()
            try:
                self._child = _sandbox.spawn(
                    kind,
                    prolog,
                    self._scratch,
                    writing,
                    self._settings.memory,
                    _MOST_CPU_SECONDS,
                    self._settings.unprivileged,
                )
            except CannotIsolate as error:
                reasons[kind] = _broken[kind, prolog.prolog.program] = str(error)
                continue
            finally:
                os.close(writing)
                if self._child is None:
                    os.close(self._records)
            greeting = self._exchange(b"", Allowance(30, waiting=30), 0)
            if not greeting.failure:
                self.isolation = kind
                return
            said = greeting.printed.decode(errors="replace").strip()
            reasons[kind] = said[:500] or "SWI-Prolog did not start"
            if said.startswith("bwrap:") and "namespace" in said and "space left" not in said:
                _broken[kind, prolog.prolog.program] = reasons[kind]
        if "none" in reasons:
            raise GraderError(f"The grader did not start: {reasons['none']}")
        raise _sandbox.refusal(reasons)

    def ask(self, job: Written, allowance: Allowance, queries: int = 0) -> Reply:
        """Run a job. Each of its `queries` gets the allowance's processor time anew."""
        return self._exchange(f"{job.text}.\n".encode(), allowance, queries)

    def _exchange(self, job: bytes, allowance: Allowance, queries: int) -> Reply:
        assert self._child and self._child.stdin and self._child.stdout
        jobs, output = self._child.stdin.fileno(), self._child.stdout.fileno()
        os.set_blocking(jobs, False)
        poller = select.poll()
        poller.register(self._records, select.POLLIN)
        poller.register(output, select.POLLIN)
        if job:
            poller.register(jobs, select.POLLOUT)
        watchdog = Watchdog(self._child.pid, self._scratch, self._settings.memory, allowance)
        most, unsent = self._settings.most_output, memoryview(job)
        records, printed, printed_in_all = bytearray(), bytearray(), 0
        failure: Failure | None = None
        finished = False
        while not failure:
            events = poller.poll(0 if finished else TICK * 1000)
            if finished and not events:
                break
            for descriptor, _ in events:
                if descriptor == jobs:
                    try:
                        unsent = unsent[os.write(jobs, unsent) :]
                    except BrokenPipeError:
                        unsent = unsent[:0]
                    if not unsent:
                        poller.unregister(jobs)
                elif not (data := os.read(descriptor, _CHUNK)):
                    poller.unregister(descriptor)
                    if descriptor == self._records:
                        failure = "crash"
                elif descriptor == output:
                    printed += data[: most - len(printed)]
                    printed_in_all += len(data)
                else:
                    records += data
                    finished = records == _DONE or records.endswith(_RECORD + _DONE)
                    if queries and (ends := (_RECORD + data).count(b"\x1eend\x1f")):
                        queries = max(0, queries - ends)
                        watchdog.next_query()
            if len(records) > most or printed_in_all > allowance.printed:
                failure = "output"
            elif not failure and watchdog.is_due():
                self._check_deadline()
                failure = watchdog.look() or (None if poller.poll(0) else watchdog.heard_nothing())
        if failure:
            self._kill()
        texts = records.decode(errors="replace").split(_RECORD.decode())[:-1]
        return Reply([text.split(_FIELD) for text in texts], bytes(printed), failure)

    def _check_deadline(self) -> None:
        if self._settings.deadline and time.monotonic() > self._settings.deadline:
            raise Timeout("The time for grading ran out.")

    def _kill(self, grace: float = 0) -> None:
        if child := self._child:
            self._child = None
            assert child.stdin and child.stdout
            try:
                child.stdin.close()
                if grace:  # an orderly end lets the system count the time that it used
                    poller = select.poll()
                    poller.register(child.stdout, select.POLLHUP)
                    poller.poll(grace * 1000)
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
                child.stdout.close()
                os.close(self._records)

    def close(self) -> None:
        self._kill(grace=TICK)
        with contextlib.suppress(RecursionError):
            self._folder.cleanup()
