"""The output folder: claimed before any work, and filled all at once at the end."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from puzzlog._files import write_whole
from puzzlog.errors import InputError

STATE = ".puzzlog-class"
"""The folder that marks an output folder as ours, and holds what the next run needs."""

_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


def check_free(out: Path) -> None:
    """Refuse anything but a new folder, an empty one, or one of an earlier run."""
    if not out.exists() or (out / STATE).is_dir():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file. The results need a new or empty folder.")
    if any(child.name not in _LEFT_BY_FILE_MANAGERS for child in out.iterdir()):
        raise InputError(
            f"{out} holds files that puzzlog did not make, so nothing was written there. "
            "Name a new or empty folder."
        )


@contextmanager
def claimed(out: Path) -> Iterator[Path]:
    """Make the folder ours, keep other runs out of it, and yield its state folder."""
    check_free(out)
    state = out / STATE
    try:
        state.mkdir(parents=True, exist_ok=True)
    except (NotADirectoryError, PermissionError, FileExistsError, FileNotFoundError) as error:
        raise InputError(f"Cannot make the folder {out}: {error.strerror}.") from error
    try:
        lock = FileLock(state / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another run is writing to {out}. Wait until it has ended.") from None
    with lock:
        shutil.rmtree(state / "staged", ignore_errors=True)
        yield state


def publish(out: Path, files: Iterable[tuple[str, str]]) -> list[str]:
    """Put these texts in place of the last run's, and return what the teacher should know.

    All are written before the first is moved, so a full disk leaves the last run's output whole.
    """
    staged, record = out / STATE / "staged", out / STATE / "written.json"
    before = _read_record(record)
    try:
        written = _stage(staged, files)
        # Whenever a kill comes, each file is one of the versions that the record then names.
        both = {name: [*before.get(name, []), *written.get(name, [])] for name in before | written}
        write_whole(record, json.dumps(both))
        warnings = []
        for name, versions in both.items():
            target = out / name
            if os.path.lexists(target) and not _is_one_of(target, versions):
                if name not in written:
                    continue
                kept = _set_aside(target)
                warnings.append(f"{name} was changed by hand. That version is now {kept.name}.")
            if name in written:
                target.parent.mkdir(exist_ok=True)
                (staged / name).replace(target)
            else:
                target.unlink(missing_ok=True)
        write_whole(record, json.dumps(written))
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    return warnings


def _stage(staged: Path, files: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    written = {}
    for name, text in files:
        data = text.encode("utf-8", "replace")
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).write_bytes(data)
        written[name] = [hashlib.sha256(data).hexdigest()]
    return written


def _read_record(record: Path) -> dict[str, list[str]]:
    """The digests of what was written. Without them, every file counts as the teacher's."""
    with suppress(FileNotFoundError, ValueError, AttributeError, TypeError):
        return {name: list(versions) for name, versions in json.loads(record.read_bytes()).items()}
    return {}


def _is_one_of(path: Path, versions: list[str]) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() in versions


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.edited-{n}{path.suffix}") for n in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
