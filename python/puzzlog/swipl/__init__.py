"""SWI-Prolog as seen from Python. Importing this package does not start it."""

from puzzlog.swipl._terms import Term, Variable

__all__ = ["Term", "Variable"]
