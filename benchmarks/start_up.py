"""The contest programs against the start of a bare Python."""

import sys

from timing import PUZZLOG, command, median_seconds, print_ratios


def main() -> None:
    work = {
        "bare Python": command(sys.executable, "-c", "pass"),
        "puzzlog figure 3": command(PUZZLOG, "figure", "3"),
        "puzzlog polyomino 10": command(PUZZLOG, "polyomino", "10"),
    }
    print_ratios(median_seconds(work, rounds=30), baseline="bare Python")


if __name__ == "__main__":
    main()
