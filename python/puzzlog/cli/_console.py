"""What the commands share: exit statuses, messages, and reading what the user typed."""

import argparse
import re
import sys

from puzzlog._text import printable, quoted, read_text, tidy
from puzzlog.errors import InputError, PuzzlogError, Unsolvable

DONE = 0
NO = 1
BAD_INPUT = 2
UNFINISHED = 3

_LONGEST_NUMBER_INPUT = 10_000


def exit_status(error: PuzzlogError) -> int:
    if isinstance(error, Unsolvable):
        return NO
    return BAD_INPUT if isinstance(error, InputError) else UNFINISHED


def complain(message: str) -> None:
    print(f"puzzlog: {printable(message)}", file=sys.stderr)


def read_input(name: str, limit: int) -> str:
    """The text of a file, or of standard input if its name is `-`."""
    return read_text(sys.stdin.buffer if name == "-" else name, limit)


def contest_number(argument: str | None) -> int:
    """The number on the command line, or else the one on standard input."""
    if argument is not None:
        text = argument
    elif sys.stdin.isatty():
        text = sys.stdin.readline()
    else:
        text = read_input("-", _LONGEST_NUMBER_INPUT)
    text = tidy(text).strip()
    if not text:
        raise InputError("No number was given. Put one after the command, or on standard input.")
    if not re.fullmatch(r"[+-]?\d{1,100}", text):
        raise InputError(f"Expected one whole number, but got {quoted(text)}.")
    return int(text)


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="cores to use (default: all)")
