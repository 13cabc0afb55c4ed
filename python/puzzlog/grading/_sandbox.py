"""Start SWI-Prolog with no network or environment, and no files but its own and its scratch."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from puzzlog.errors import InputError, Unavailable
from puzzlog.grading._state import Runtime, environment

Isolation = Literal["bubblewrap", "landlock", "none"]
Child = subprocess.Popen[bytes]

_LARGEST_FILE = 16_000_000
_SCRATCH = "/scratch"
_NO_ISOLATION = """\
Submissions cannot be isolated here, so none was run.
{reasons}
The options:
  install bubblewrap       sudo apt-get install bubblewrap
  or use Linux 5.13 or newer, with Landlock switched on
  or grade in the image that docker/ builds, as on macOS and Windows
  or pass --trust, which runs submissions with all your own rights"""


class CannotIsolate(Exception):
    """This kind of isolation does not work on this machine."""


def candidates(trust: bool) -> list[Isolation]:
    """The kinds of isolation to try, the best first. `PUZZLOG_ISOLATION` picks one."""
    if os.name != "posix":
        raise Unavailable(
            "Grading needs Linux or macOS. Use WSL, or the image that docker/ builds."
        )
    kinds: list[Isolation] = ["bubblewrap", "landlock", "none"]
    if chosen := os.environ.get("PUZZLOG_ISOLATION"):
        if chosen not in kinds:
            raise InputError(f"PUZZLOG_ISOLATION is {chosen!r}. Use one of {', '.join(kinds)}.")
        kinds = [kind for kind in kinds if kind == chosen]
    return [kind for kind in kinds if trust or kind != "none"]


def refusal(reasons: dict[Isolation, str]) -> Unavailable:
    lines = [f"  {kind}: {reason}" for kind, reason in reasons.items()]
    return Unavailable(_NO_ISOLATION.format(reasons="\n".join(lines) or "  It is switched off."))


def spawn(
    kind: Isolation,
    runtime: Runtime,
    scratch: Path,
    records: int,
    memory: int,
    seconds: int,
    unprivileged: bool = False,
) -> Child:
    """Start the saved state. It runs nothing of anyone's until it is sent a job."""
    options = ["--no-tty", "--no-packs", "-f", "none", "--", str(records)]
    command = [str(runtime.prolog.program), "-x", str(runtime.state), *options]

    home = _SCRATCH if kind == "bubblewrap" else str(scratch)

    def start(
        arguments: Sequence[str], *descriptors: int, first: Callable[[], None] | None = None
    ) -> Child:
        return subprocess.Popen(
            arguments,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=(records, *descriptors),
            cwd=scratch,
            env=environment(runtime.prolog) | {"TMP": home, "HOME": home},
            start_new_session=True,
            preexec_fn=first,
        )

    def limit(child: Child) -> Child:
        _set_limits(child.pid, memory, seconds)
        return child

    if kind == "none" and unprivileged:
        from puzzlog.grading._unprivileged import as_stranger

        state, become_stranger = as_stranger(runtime.state, scratch, records)

        def first() -> None:
            _set_limits(0, memory, seconds)  # in a container, root may not set another user's
            become_stranger()

        return start([state if it == str(runtime.state) else it for it in command], first=first)
    if kind == "none":
        return limit(start(command))
    if sys.platform != "linux":
        raise CannotIsolate("it exists only on Linux")
    if kind == "bubblewrap":
        return _in_bubblewrap(runtime, scratch, command, start, limit)
    from puzzlog.grading._landlock import landlocked

    return limit(landlocked(runtime.readable, scratch, lambda first: start(command, first=first)))


def _in_bubblewrap(
    runtime: Runtime,
    scratch: Path,
    command: list[str],
    start: Callable[[list[str], int], Child],
    limit: Callable[[Child], Child],
) -> Child:
    program = shutil.which("bwrap")
    if program is None:
        raise CannotIsolate("bwrap is not installed")
    options = ["--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]
    options += ["--proc", "/proc", "--remount-ro", "/proc"]
    for device in ("/dev/null", "/dev/urandom"):
        options += ["--dev-bind", device, device]
    for number, stream in enumerate(("stdin", "stdout", "stderr")):
        options += ["--symlink", f"/proc/self/fd/{number}", f"/dev/{stream}"]
    options += ["--bind", str(scratch), _SCRATCH, "--chdir", _SCRATCH]
    for path in runtime.readable[:-1]:
        options += ["--ro-bind", path, path]
    options += ["--ro-bind", str(runtime.state), "/grader.state", "--remount-ro", "/"]
    command = ["/grader.state" if part == str(runtime.state) else part for part in command]
    # Bubblewrap waits for its options, so its limits are set before it forks.
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe, open(reading, "rb"):  # noqa: PTH123 - these are descriptors
        child = limit(start([program, "--args", str(reading), *command], reading))
        pipe.write(b"".join(os.fsencode(option) + b"\0" for option in options))
    return child


def _set_limits(process: int, memory: int, seconds: int) -> None:
    """Hard limits, for each process of the sandbox. The watchdog usually steps in first."""
    if sys.platform != "linux":
        return
    import resource

    for kind, wanted in (
        (resource.RLIMIT_DATA, memory),
        (resource.RLIMIT_CPU, seconds),
        (resource.RLIMIT_FSIZE, _LARGEST_FILE),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        try:
            resource.prlimit(process, kind, (value, value))
        except (ProcessLookupError, PermissionError):  # gone already, or a setuid bubblewrap
            return
