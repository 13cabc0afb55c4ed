"""A program loaded into a process of its own, which is started again if a test brings it down."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Self, get_args

from puzzlog.errors import ExerciseError, GraderError, SubmissionError, Timeout
from puzzlog.grading._definition import Predicate, Rules
from puzzlog.grading._jobs import Atom, Written, term
from puzzlog.grading._key import DEFAULT_BUDGET, Part, seconds_for
from puzzlog.grading._outcome import Outcome, read_outcomes
from puzzlog.grading._process import Process, Reply, Settings
from puzzlog.grading._report import Status
from puzzlog.grading._state import Flavour
from puzzlog.grading._watchdog import Allowance, Breach

_DIRECTIVE_BUDGET = 5_000_000
_MOST_SKIPPED_DIRECTIVES = 3


class Reading(NamedTuple):
    """How to take the directives that may set something up, and may just as well be left over."""

    omitted: tuple[int, ...] = ()
    only_start: bool = False
    """The noisy ones stop where they first call a target."""


AS_WRITTEN = Reading()


def trusted_allowance() -> Allowance:
    """For the grader's own work, and the teacher's."""
    return Allowance(seconds=120, waiting=30)


def written(predicate: Predicate) -> Written:
    return Written(f"({predicate.name})/{'_' if predicate.arity is None else predicate.arity}")


def source_list(sources: Mapping[str, str]) -> list[Written]:
    return [term("-", Atom(name), text) for name, text in sources.items()]


def query_options(budget: int, first: int | None = None, most: int = 1000) -> list[Written]:
    return [term("budget", budget), term("first", first or Atom("all")), term("most", most)]


def start_process(flavour: Flavour, part: Part, settings: Settings) -> tuple[Process, Reply]:
    """A process with the given code loaded, and the reply that tells how that went."""
    process = Process(flavour, part.files, settings)
    try:
        operators = [term("op", op.priority, Atom(op.kind), Atom(op.name)) for op in part.operators]
        stack_limit = settings.memory // 3
        job = term("set_up", stack_limit, operators, list(map(Atom, part.preload)))
        reply = process.ask(job, trusted_allowance())
        if reply.failure or reply.of_kind("bug"):
            files = ", ".join(part.preload)
            raise ExerciseError(f"Loading {files} halts, hangs or crashes: {trouble_in(reply)}.")
    except BaseException:
        process.close()
        raise
    return process, reply


def trouble_in(reply: Reply) -> str:
    return reply.failure or reply.of_kind("bug")[0][0]


class Session:
    reading: Reply
    """What was found before any of the program ran."""
    loading: Reply

    def __init__(
        self,
        part: Part,
        sources: Mapping[str, str],
        roots: Sequence[str],
        rules: Sequence[Written],
        settings: Settings,
        directives: Reading = AS_WRITTEN,
    ) -> None:
        self._directives = directives
        self._part, self._settings, self.sources = part, settings, sources
        texts = [*sources.values(), *(part.files[name].decode() for name in part.preload)]
        clpfd = any("clpfd" in text for text in texts)
        self._flavour: Flavour = "unit_tests" if part.unit_tests else "clpfd" if clpfd else "plain"
        targets = [written(target) for target in part.wanted]
        free = [written(predicate) for predicate in part.free]
        self._read_job = term(
            "read", source_list(sources), list(map(Atom, roots)), targets, free, rules
        )
        self._skipped: list[int] = []
        self._process: Process | None = None
        self._has_looped = False
        self._given_up: Literal["loading", "deadline"] | None = None

    def __enter__(self) -> Self:
        try:
            self.reading, self.loading = self._load()
        except BaseException:
            self._close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def _close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _load(self) -> tuple[Reply, Reply]:
        """Load the program, without the directives that hang or crash."""
        budgets = [test.budget for test in self._part.tests] or [DEFAULT_BUDGET]
        budget = min(max(_DIRECTIVE_BUDGET, *budgets), 10 * DEFAULT_BUDGET)
        while True:
            self._close()
            self._process, _ = start_process(self._flavour, self._part, self._settings)
            self.isolation = self._process.isolation
            reading = self._process.ask(self._read_job, Allowance(seconds=20, waiting=30))
            if reading.failure or reading.of_kind("bug"):
                if (trouble := trouble_in(reading)) in get_args(Breach):
                    raise SubmissionError(f"Reading the code passed the {trouble} limit.")
                raise GraderError(f"The grader could not read the code: {trouble}.")
            others = dict.fromkeys(self._part.wanted + self._part.borrowed)
            optional = [written(each) for each in others if each not in self._part.targets]
            options = [term("budget", budget), term("skip", self._skipped)]
            options.append(term("omit", self._directives.omitted))
            options += [term("only_start")] * self._directives.only_start
            job = term("load", options, optional)
            loading = self._process.ask(job, Allowance(seconds_for(budget), waiting=1))
            if not loading.failure and not loading.of_kind("bug"):
                return reading, loading
            last = "".join((loading.of_kind("directive") or [[]])[-1])
            if last.isdecimal() and len(self._skipped) < _MOST_SKIPPED_DIRECTIVES:
                self._skipped.append(int(last[:9]))
            elif not self._skipped and loading.failure in (None, "crash"):
                raise GraderError(f"The grader could not load the code: {trouble_in(loading)}.")
            else:
                self._given_up = "loading"
                return reading, loading

    def ask(self, job: Written, allowance: Allowance, queries: int = 1) -> Reply:
        try:
            if not self._given_up and not (self._process and self._process.alive):
                self._load()
            if not self._given_up and self._process:
                return self._process.ask(job, allowance, queries)
        except Timeout:
            if not self._has_looped:  # then the time may have gone to something else
                raise
            self._given_up = "deadline"
            self._close()
        return Reply([["end", "0", "0", "false", self._given_up or "crash"]])

    def run(
        self, kind: str, queries: Sequence[str], options: list[Written], allowance: Allowance
    ) -> list[Outcome]:
        """Run queries or unit tests in one fork, until one of them does not finish."""
        job = term(kind, queries, options)
        outcomes = read_outcomes(self.ask(job, allowance, len(queries)), len(queries))
        if outcomes[-1].ending == "crash":  # only a crash that repeats is the program's
            self._close()
            outcomes = read_outcomes(self.ask(job, allowance, len(queries)), len(queries))
        self._has_looped |= outcomes[-1].trouble is Status.NO_END
        return outcomes


def rule_terms(rules: Rules, predefined: Sequence[Predicate] | None) -> list[Written]:
    terms = [term("banned", written(predicate)) for predicate in rules.banned]
    terms += [term("required", written(predicate)) for predicate in rules.required]
    if predefined is not None:
        terms.append(term("defined", [written(predicate) for predicate in predefined]))
    return terms
