"""Act as a Dodona judge: read its configuration on stdin, and print the feedback."""

import argparse
import sys

from puzzlog.cli._console import DONE
from puzzlog.platforms._dodona_judge import judge


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options: the configuration holds them."""


def run(args: argparse.Namespace) -> int:
    print(judge(sys.stdin.buffer))
    return DONE  # at any other status, Dodona throws the feedback away
