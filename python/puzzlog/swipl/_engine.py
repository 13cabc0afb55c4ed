"""The SWI-Prolog inside this process: the one module that imports pyswip.

It uses pyswip's thin layer over the C interface, and not `Prolog.query`, which allows one open
query in the whole process and turns `1/2` into text. Only strings cross the border.
"""

import atexit
import ctypes
import locale
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from puzzlog._files import prolog_folder
from puzzlog.errors import PrologError, Unavailable
from puzzlog.swipl._install import HOW_TO_INSTALL, find_prolog

# From SWI-Prolog.h. The values in pyswip date from before version 9.
_CVT_STRING = 0x2
_NO_ENGINE = -1

_ASCII_ONLY = ("ANSI_X3.4-1968", "US-ASCII", "ASCII")

_starting = threading.Lock()


class Engine:
    """Calls deterministic predicates on text, from any thread."""

    def __init__(self) -> None:
        started_here = "pyswip" not in sys.modules
        self._core = _import_pyswip()
        if started_here:
            # Its clean-up crashes if it runs in another thread than the one that started Prolog.
            atexit.unregister(self._core.cleanupProlog)
        self.call("system", "use_module", str(prolog_folder() / "bridge" / "jobs.pl"))

    def call(self, module: str, name: str, text: str, *, replies: bool = False) -> str:
        """Call `module:name(Text)`, or `module:name(Text, Reply)` if it replies."""
        core = self._core
        with self._frame():
            terms = core.PL_new_term_refs(2)
            data = text.encode("utf-8", "replace")
            core.PL_put_chars(terms, core.PL_STRING | core.REP_UTF8, len(data), data)
            predicate = core.PL_predicate(name, 1 + replies, module)
            if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, predicate, terms):
                raise PrologError(f"Prolog could not run {name}; see its message above.")
            reply = ctypes.c_char_p(b"")
            if replies:
                core.PL_get_chars(terms + 1, ctypes.byref(reply), _CVT_STRING | core.REP_UTF8)
            return (reply.value or b"").decode("utf-8", "replace")

    @contextmanager
    def _frame(self) -> Iterator[None]:
        """A foreign frame, on an engine that is borrowed if this thread has none."""
        core = self._core
        borrowed = core.PL_thread_self() == _NO_ENGINE
        if borrowed and core.PL_thread_attach_engine(None) < 0:
            raise Unavailable("SWI-Prolog could not make an engine for this thread.")
        frame = core.PL_open_foreign_frame()
        try:
            yield
        finally:
            core.PL_discard_foreign_frame(frame)
            if borrowed:
                core._lib.PL_thread_destroy_engine()


def engine() -> Engine:
    """The engine, which starts on first use."""
    with _starting:
        return _started()


@cache
def _started() -> Engine:
    return Engine()


def _import_pyswip() -> Any:
    settings = {}
    if "pyswip" not in sys.modules:
        found = find_prolog()
        if found.library is None:
            raise Unavailable(f"{found.program} has no shared library. {HOW_TO_INSTALL}")
        settings = {"LIBSWIPL_PATH": str(found.library), "SWI_HOME_DIR": str(found.home)}
        if locale.getencoding().upper() in _ASCII_ONLY:
            # In such a locale Prolog can neither name a non-ASCII path nor start in one.
            settings["LC_ALL"] = "C.UTF-8"
    before = {name: os.environ[name] for name in settings if name in os.environ}
    plain_exit = sys.exit
    categories = (locale.LC_NUMERIC, locale.LC_TIME, locale.LC_COLLATE, locale.LC_MONETARY)
    formats = {category: locale.setlocale(category) for category in categories}
    os.environ.update(settings)
    try:
        from pyswip import core
    except Exception as error:
        raise Unavailable(f"pyswip could not start SWI-Prolog: {error}") from error
    finally:
        sys.exit = plain_exit  # pyswip replaces it
        for name in settings:
            del os.environ[name]
        os.environ.update(before)
        for category, name in formats.items():  # Prolog sets them from the environment
            locale.setlocale(category, name)
    return core
