"""The sizes and kinds that may be asked for."""

from typing import Literal, get_args

from puzzlog.errors import InputError

Kind = Literal["one-sided", "free", "fixed"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LARGEST = 45  # the transfer matrix keeps a frontier in two words, which hold no more


def checked_size(n: int) -> int:
    if isinstance(n, bool) or not hasattr(n, "__index__") or not 1 <= n <= LARGEST:
        raise InputError(
            f"The number of cells must be a whole number from 1 to {LARGEST}, not {n!r}."
        )
    return int(n)


def check_kind(kind: Kind) -> None:
    if kind not in KINDS:
        raise InputError(f"The kind must be 'one-sided', 'free' or 'fixed', not {kind!r}.")
