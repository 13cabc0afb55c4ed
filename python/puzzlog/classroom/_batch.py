"""Grading every submission once, whatever any one of them does."""

import errno
import re
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from puzzlog.classroom._download import download_among
from puzzlog.classroom._entries import free_name
from puzzlog.classroom._journal import Journal, key_of
from puzzlog.classroom._plain_folder import doubt
from puzzlog.classroom._platform_names import canvas_originals
from puzzlog.classroom._result import StudentResult
from puzzlog.classroom._submission import Submission
from puzzlog.classroom._unpack import unpack
from puzzlog.classroom._workers import as_finished
from puzzlog.errors import PuzzlogError, SubmissionError, Unavailable
from puzzlog.grading._report import Report

Progress = Callable[[int, int], object]

_LONGEST_NAME_BYTES = 80
_SEVERAL = (
    "Taken as one student's, but maybe the work of several ({}): {}. The remarks name the files "
    "that were not used. Give each student a file or a folder directly in the class's folder."
)


@dataclass(frozen=True)
class _Graded:
    result: StudentResult
    key: str = ""
    reused: bool = False
    doubtful: bool = False
    """Whether the files may be those of several students."""


@dataclass(frozen=True)
class Batch:
    grade: Callable[[dict[str, bytes]], Report]
    settings: tuple[object, ...]
    """All that a report depends on, besides the files."""
    journal: Journal
    titles: tuple[str, ...]
    """The names of the exercise, which say nothing of whose a file is."""

    def run(
        self, submissions: Sequence[Submission], jobs: int, progress: Progress
    ) -> tuple[list[StudentResult], int, list[str]]:
        """The results in the same order, how many an earlier run supplied, and the warnings."""
        tasks = list(zip(submissions, _page_names(submissions), strict=True))
        done: dict[int, _Graded] = {}
        progress(0, len(tasks))
        # Only this thread keeps the journal: what a Ctrl-C does to a running swipl is never kept.
        with closing(as_finished(lambda task: self._one(*task), tasks, jobs)) as finished:
            for place, graded in finished:
                if graded.result.report and not graded.reused:
                    self.journal.add(graded.key, graded.result.report)
                done[place] = graded
                progress(len(done), len(tasks))
        self.journal.keep_only({graded.key for graded in done.values()})
        results = [done[place].result for place in range(len(tasks))]
        doubtful = [result.student_id for n, result in enumerate(results) if done[n].doubtful]
        warnings = [_SEVERAL.format(len(doubtful), "; ".join(doubtful))] if doubtful else []
        return results, sum(graded.reused for graded in done.values()), warnings

    def _one(self, submission: Submission, page: str) -> _Graded:
        result = StudentResult(
            student=submission.person.name,
            student_id=submission.person.id,
            status="needs-person",
            reason=submission.problem,
            late=submission.late,
            attempts=submission.attempts,
            files=tuple(entry.name for entry in submission.files),
            remarks=submission.remarks,
            feedback=page,
        )
        if submission.problem:
            return _Graded(result)
        files: dict[str, bytes] = {}
        try:
            files = unpack(submission.files)
            if not files:
                raise SubmissionError("The archive holds no files.")
            if submission.person.platform == "folder" and (reason := download_among(files)):
                return _Graded(replace(result, reason=reason))
            if submission.person.platform == "canvas":
                originals = canvas_originals(files)
                files = {originals.get(name, name): data for name, data in files.items()}
                renamed = (f"{name} is loaded as {old}." for name, old in originals.items())
                result = replace(result, remarks=(*result.remarks, *renamed))
            if not any(files.values()):
                result = replace(result, remarks=(*result.remarks, "The file is empty."))
            key = key_of((*self.settings, submission.person.id), files)
            earlier = self.journal.earlier(key)
            report = earlier or self.grade(files)
        except SubmissionError as error:
            remarks = self._doubts(submission, files or result.files, ())
            reason = "It may be the work of several students. " * bool(remarks) + str(error)
            result = replace(result, reason=reason, remarks=(*result.remarks, *remarks))
            return _Graded(result, doubtful=bool(remarks))
        except Exception as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                error.filename = error.filename or tempfile.gettempdir()
                raise
            if isinstance(error, Unavailable):  # this too would hit everyone
                raise
            reason = str(error) if isinstance(error, PuzzlogError) else repr(error)
            return _Graded(replace(result, status="grader-fault", reason=reason))
        doubts = self._doubts(submission, files, report.sources)
        unused = doubts or [note.text for note in report.notes if note.kind == "unused"]
        result = replace(result, status="graded", report=report, remarks=(*result.remarks, *unused))
        return _Graded(result, key, earlier is not None, bool(doubts))

    def _doubts(
        self, submission: Submission, files: Collection[str], used: Collection[str]
    ) -> list[str]:
        """A platform says whose each file is, and a plain folder does not."""
        if submission.person.platform != "folder":
            return []
        return list(filter(None, [doubt(submission.person, files, used, self.titles)]))


def _page_names(submissions: Sequence[Submission]) -> list[str]:
    """Names that every file system takes, and that differ in more than their case."""
    taken: dict[str, None] = {}
    for submission in submissions:
        pieces = dict.fromkeys(map(_slug, (submission.person.name, submission.person.id)))
        stem = "-".join(filter(None, pieces)) or "student"
        if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):  # devices, to Windows
            stem += "-"
        taken[free_name(f"feedback/{stem}.html", taken)] = None
    return list(taken)


def _slug(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.casefold()).lower()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    encoding = sys.getfilesystemencoding()
    name = "-".join(words).encode(encoding, "ignore")
    return name[:_LONGEST_NAME_BYTES].decode(encoding, "ignore")
