"""Saved states of the grader's Prolog, and the few files that SWI-Prolog needs to run one."""

import hashlib
import json
import os
import re
import subprocess
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from puzzlog._files import prolog_folder, replacing, write_whole
from puzzlog.errors import GraderError
from puzzlog.grading._cache import cache_file
from puzzlog.swipl._install import Installation, find_prolog

Flavour = Literal["plain", "clpfd", "unit_tests", "examiner"]
"""What a state holds beyond the runner. Each costs start-up time, so each has its own state."""

_EXTRAS: dict[Flavour, list[str]] = {
    "plain": [],
    "clpfd": ["clpfd"],
    "unit_tests": ["unit_tests", "warm_up"],
    "examiner": ["examiner"],
}
_BUILDING = threading.Lock()


@dataclass(frozen=True)
class Runtime:
    prolog: Installation
    state: Path
    readable: tuple[str, ...]
    """Prolog's own files and folders, which are all that a sandbox lets it read."""


def environment(prolog: Installation) -> dict[str, str]:
    """All of it: nothing is inherited."""
    return {"LANG": "C.UTF-8", "SWI_HOME_DIR": str(prolog.home)}


@cache
def grader_digest(prolog: Installation) -> str:
    """Changes with SWI-Prolog, and with any file of the grader."""
    program = prolog.program.stat()
    digest = hashlib.sha256(repr((prolog, program.st_size, int(program.st_mtime))).encode())
    for path in sorted([*prolog_folder().glob("grader/*.pl"), *Path(__file__).parent.glob("*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def runtime(flavour: Flavour) -> Runtime:
    prolog = find_prolog()
    digest = grader_digest(prolog)
    state = cache_file(f"{digest}-{flavour}.state")
    listing = cache_file(f"{digest}.files")
    with _BUILDING:
        if not _is_whole(state):
            _save_state(prolog, flavour, state)
        try:
            readable = json.loads(listing.read_bytes())
        except (OSError, ValueError):
            readable = _prolog_files(prolog)
            write_whole(listing, json.dumps(readable))
    return Runtime(prolog, state, (*readable, str(state)))


def _is_whole(state: Path) -> bool:
    """A state ends in the digest of all that stands before it."""
    try:
        facts = state.stat()
        return _has_its_digest(state, facts.st_mtime_ns, facts.st_size)
    except OSError:
        return False


@cache
def _has_its_digest(state: Path, *_version: int) -> bool:
    data = state.read_bytes()
    return data[-64:] == hashlib.sha256(data[:-64]).hexdigest().encode()


def _save_state(prolog: Installation, flavour: Flavour, state: Path) -> None:
    import shutil
    import tempfile
    import zipfile

    with tempfile.TemporaryDirectory(prefix="puzzlog-") as folder:
        # A copy, since a locale may be unable to name the folder that puzzlog is installed in.
        shutil.copytree(prolog_folder() / "grader", folder, dirs_exist_ok=True)
        Path(folder).chmod(0o700)
        extras = _EXTRAS[flavour]
        options = ["-q", "-f", "none", "--no-packs", "--on-error=status", "-t", "halt"]
        goal = "use_module(state, []), grader_state:save_state"
        built = subprocess.run(
            [prolog.program, *options, "-g", goal, "--", "saved", *extras],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env=environment(prolog),
        )
        if built.returncode:
            said = built.stderr.decode(errors="replace").strip()
            raise GraderError(f"SWI-Prolog {prolog.version_text} cannot load the grader: {said}")
        with replacing(state) as scratch:
            # Stored without compression, it starts a fifth sooner.
            with (
                zipfile.ZipFile(Path(folder, "saved")) as packed,
                zipfile.ZipFile(scratch, "w") as stored,
            ):
                for name in packed.namelist():
                    stored.writestr(name, packed.read(name))
                stored.comment = bytes(64)
            data = scratch.read_bytes()[:-64]
            scratch.write_bytes(data + hashlib.sha256(data).hexdigest().encode())


def _prolog_files(prolog: Installation) -> list[str]:
    """Its home, its program, and the shared libraries of that program and of its plug-ins."""
    binaries = [prolog.program, *prolog.home.glob("lib/*/*.so")]
    try:
        listing = subprocess.run(["ldd", *binaries], capture_output=True, env=_ldd_environment())
        libraries = set(re.findall(r"(?:=> |\t)(/.*) \(0x", os.fsdecode(listing.stdout)))
    except OSError:
        libraries = set()
    paths = {str(prolog.home), str(prolog.program), "/usr/lib/locale", "/etc/ld.so.cache"}
    for library in libraries:
        folder = os.path.normpath(Path(library).parent)
        # A multiarch folder holds libraries alone. Any other may hold Python, and so the exercises.
        paths.add(folder if folder.endswith("-linux-gnu") else os.path.normpath(library))
    existing = sorted(path for path in paths if Path(path).exists())
    return [path for path in existing if not any(path.startswith(f"{top}/") for top in existing)]


def _ldd_environment() -> dict[str, str]:
    return {"PATH": os.environ.get("PATH", os.defpath)}
