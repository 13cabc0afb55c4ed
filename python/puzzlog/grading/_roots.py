"""Which of several files to load. Where that is unclear, a person must choose."""

from contextlib import closing
from typing import NamedTuple

from puzzlog.errors import SubmissionError
from puzzlog.grading._definition import Predicate
from puzzlog.grading._jobs import Atom, term
from puzzlog.grading._key import Part
from puzzlog.grading._process import Settings
from puzzlog.grading._session import source_list, start_process
from puzzlog.grading._submission import Submission
from puzzlog.grading._watchdog import Allowance


class _Outline(NamedTuple):
    """A file, together with all that it loads."""

    files: set[str]
    defines: dict[Predicate, set[str]]
    needs: set[Predicate]
    has_syntax_error: bool


def choose_roots(submission: Submission, parts: tuple[Part, ...], settings: Settings) -> list[str]:
    sources = submission.sources
    if len(sources) == 1:
        return list(sources)
    outlines = _outlines(sources, parts[0], settings)
    roots: list[str] = []
    for name in sorted(outlines, key=lambda name: -len(outlines[name].files)):
        if not any(name in outlines[root].files for root in roots):
            roots.append(name)
    wanted = {target for part in parts for target in part.wanted}
    chosen = [root for root in roots if wanted & outlines[root].defines.keys()]
    for root in roots if chosen else ():
        mentions = any(f"{target.name}(" in sources[root] for target in wanted)
        if (
            root in submission.named
            and root not in chosen
            and mentions
            and outlines[root].has_syntax_error
        ):
            raise SubmissionError(
                f"It is unclear which file counts: {chosen[0]}, or {root} with its syntax error."
            )
    chosen = chosen or [root for root in roots if outlines[root].defines]
    # Under another name, only what reads as Prolog from start to end is a rival.
    rivals = [r for r in chosen if r in submission.named or not outlines[r].has_syntax_error]
    chosen = rivals or chosen or roots[:1]
    chosen = [_without_own_tests(root, wanted, outlines) for root in chosen]
    copies = {
        tuple(sorted(sources[f] for f in outlines[root].files)): root for root in chosen[::-1]
    }
    chosen = [root for root in dict.fromkeys(chosen) if root in copies.values()]
    for target in sorted(wanted):
        versions = {frozenset(outlines[root].defines.get(target, ())) for root in chosen}
        if len(versions - {frozenset()}) > 1:
            files = ", ".join(sorted(frozenset().union(*versions)))
            raise SubmissionError(
                f"It is unclear which file counts. These define {target}: {files}."
            )
    return _with_helpers(chosen, [root for root in roots if root not in chosen], outlines)


def _without_own_tests(root: str, wanted: set[Predicate], outlines: dict[str, _Outline]) -> str:
    """A file that loads a whole solution, and then redefines some of it, is no part of it."""
    outer = outlines[root]
    for name in sorted(outer.files - {root}):
        inner = outlines[name]
        only_outer = outer.defines.keys() - inner.defines.keys()
        redefined = {p for p, files in inner.defines.items() if outer.defines.get(p) != files}
        if redefined and not wanted & (redefined | only_outer) and not inner.needs & only_outer:
            return name
    return root


def _with_helpers(chosen: list[str], rest: list[str], outlines: dict[str, _Outline]) -> list[str]:
    """Add the files that nothing loads, where they define what the chosen ones lack."""
    defined = {predicate for root in chosen for predicate in outlines[root].defines}
    for lacking in sorted({need for root in chosen for need in outlines[root].needs} - defined):
        helpers = [root for root in rest if lacking in outlines[root].defines]
        if len(helpers) > 1:
            files = ", ".join(helpers)
            raise SubmissionError(
                f"It is unclear which file counts. These define {lacking}: {files}."
            )
        if helpers:
            return _with_helpers(helpers + chosen, [r for r in rest if r not in helpers], outlines)
    return chosen


def _outlines(sources: dict[str, str], part: Part, settings: Settings) -> dict[str, _Outline]:
    outlines = {}
    process, _ = start_process("unit_tests" if part.unit_tests else "plain", part, settings)
    with closing(process):
        for name in sources:
            reply = process.ask(
                term("outline", source_list(sources), Atom(name)), Allowance(20, 30)
            )
            if reply.failure or not reply.of_kind("outlined"):
                raise SubmissionError(f"{name} cannot be read within the limits.")
            defines: dict[Predicate, set[str]] = {}
            for file, predicate, arity in reply.of_kind("defines"):
                defines.setdefault(Predicate(predicate, int(arity)), set()).add(file)
            needs = {
                Predicate(predicate, int(arity)) for predicate, arity in reply.of_kind("needs")
            }
            broken = any(note[0] == "syntax" for note in reply.of_kind("note"))
            outlines[name] = _Outline(
                {file for (file,) in reply.of_kind("file")}, defines, needs, broken
            )
    return outlines
