"""Search puzzles in Prolog and Python, and a grader for Prolog homework."""

__version__ = "0.1.0"
