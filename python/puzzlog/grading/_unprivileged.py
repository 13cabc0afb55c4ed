"""For root without a sandbox: run as a user that owns nothing but its scratch folder.

File permissions then guard the exercise and the results. The network stays open.
"""

import itertools
import os
import shutil
from collections.abc import Callable
from pathlib import Path

# Debian reserves these numbers, so no account has one. A submission and the examiner get one each.
_users = itertools.cycle(range(65_000, 65_500))


def as_stranger(state: Path, scratch: Path, records: int) -> tuple[str, Callable[[], None]]:
    """A copy of the state that the user may read, and what a child calls to become that user."""
    user = next(_users)
    copy = shutil.copy(state, scratch / ".grader.state")
    for path in [*scratch.rglob("*"), scratch]:
        os.chown(path, user, user)

    def become() -> None:
        for pipe in (0, 1, records):  # Prolog opens them anew, by name
            os.fchown(pipe, user, user)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)

    return str(copy), become
