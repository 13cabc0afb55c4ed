"""One `puzzlog grade` against a bare plunit run, and what submissions that never end cost."""

import subprocess
import tempfile
import time
from pathlib import Path

from plunit_baseline import RIGHT_ANSWER, baseline
from timing import PUZZLOG, command, median_seconds, print_ratios

GRADE = (PUZZLOG, "grade", "sliding-successor")
ENDLESS = {
    "recurses": "successor(A, B) :- successor(B, A).\nsuccessor(a, b).",
    "spins": "successor(_, _) :- repeat, fail.",
    "keeps answering": "successor(A, A) :- repeat.",
    "prints without end": "successor(A, _) :- repeat, writeln(A), fail.",
    "floods its output": "successor(_, _) :- repeat, format('~*c', [100000, 0'x]), fail.",
    "swallows its limits": "successor(_, _) :- repeat, catch((repeat, fail), _, true), fail.",
    "computes in one inference": "successor(_, _) :- repeat, X is 7**(10**7), X < 0.",
    "sleeps": "successor(_, _) :- sleep(1000).",
}


def main() -> None:
    work = {"bare swipl": baseline(), "puzzlog grade": command(*GRADE, RIGHT_ANSWER)}
    print_ratios(median_seconds(work, rounds=30), baseline="bare swipl")
    print(f"\n{'a file that':26} seconds")
    # On the clock, since the system does not tell the processor time of a sandbox that was killed.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "answer.pl")
        for name, code in ENDLESS.items():
            path.write_text(code)
            start = time.perf_counter()
            status = subprocess.run([*GRADE, path], capture_output=True).returncode
            assert status == 1, name
            print(f"{name:26} {time.perf_counter() - start:7.2f}")


if __name__ == "__main__":
    main()
