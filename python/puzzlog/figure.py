"""The contest's ASCII figure: the outline of a stepped diamond."""

from puzzlog.errors import InputError

__all__ = ["figure"]

_LARGEST = 99


def figure(size: int) -> str:
    """The figure of a size from 1 to 99, without trailing spaces or a final newline."""
    if isinstance(size, bool) or not hasattr(size, "__index__") or not 1 <= size <= _LARGEST:
        raise InputError(f"The size must be a whole number from 1 to {_LARGEST}, not {size!r}.")
    size = int(size)
    width = 4 * size + 3
    top = []
    for step in range(size + 1):
        indent = 2 * (size - step)
        top += [_mirrored("***", indent, width), _mirrored("*", indent, width)]
    return "\n".join(top + top[-2::-1])


def _mirrored(stroke: str, indent: int, width: int) -> str:
    """A line with `stroke` at `indent` from both edges; at the tip the two are one."""
    left = " " * indent + stroke
    return left[: width - len(left)].ljust(width - len(left)) + stroke
