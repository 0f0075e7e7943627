"""What runs on a worker. Each task takes all of the worker's threads."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Lock, Timer
from time import monotonic
from weakref import WeakKeyDictionary

from distributed import Reschedule, Worker, get_worker
from distributed.system import MEMORY_LIMIT

from .._batch import Entry, solve_entries
from .._native import VERSION, Request, forget_proofs, search_subtrees
from .._options import Start
from .._report import Report

# Dask pauses a worker at 80% of its memory limit, and Python needs some too.
MEMORY_SHARE = 0.6

# On a worker that has its whole machine and at least this much memory, a proof keeps the default
# limit. It would take a limit that is given as leave to fill it with tables.
PROOF_BYTES = 4 << 30

# A worker frees its filter when it has had no piece of a proof for this long.
IDLE_SECONDS = 60

# Up to this many cells, `auto` is quick and gives the alphabetically first shortest solution.
MOST_CELLS_UNSHARED = 16


@dataclass(frozen=True)
class Job:
    """The options of a call, in a form that means the same on every machine."""

    options: Mapping[str, object]
    proves: bool
    is_saved: bool = False
    """Whether the caller keeps a checkpoint."""
    version: str = VERSION

    @classmethod
    def of(cls, request: Request, options: Mapping[str, object]) -> "Job":
        """The job for `options`, from which `request` was made."""
        if options.get("threads") is not None:
            raise ValueError("threads does not apply on a cluster: each worker uses its own")
        for name in ("tree", "steps", "trace", "picture", "history", "plot", "progress"):
            if options.get(name):
                raise ValueError(f"{name} does not apply on a cluster")
        # The goal may be in a file that only this machine has.
        goal = None if options.get("goal") is None else request.goal
        proves = request.method == "auto" and bool(options.get("optimal"))
        # A small amount needs its unit.
        memory = request.memory_limit and f"{request.memory_limit}B"
        limits = {"time_limit": request.time_limit, "memory_limit": memory}
        shared = {**options, **limits, "goal": goal, "read": None, "checkpoint": None}
        return cls(shared, proves, options.get("checkpoint") is not None)

    def request(self, **changes: object) -> Request:
        """The request for the worker that this is called on."""
        worker = get_worker()
        if self.version != VERSION:
            raise RuntimeError(
                f"the worker {worker.address} has tilewise {VERSION}, not {self.version}"
            )
        options = {**self.options, "threads": worker.state.nthreads, **changes}
        limit = worker.memory_manager.memory_limit or 0
        share, has_the_machine = int(limit * MEMORY_SHARE), limit >= MEMORY_LIMIT
        binds = share > 0 and not (self.proves and has_the_machine and share >= PROOF_BYTES)
        if binds and options.get("memory_limit") is None:
            options["memory_limit"] = share
        return Request(options)


@dataclass(frozen=True)
class Searched:
    """What came of some subtrees."""

    given: list[str]
    solution: str | None
    open: list[str]
    """Subtrees that cover what was not searched."""
    generated: int
    expanded: int
    seconds: float


@dataclass(frozen=True)
class Solved:
    """The answers to some boards of a batch."""

    indices: list[int]
    reports: list[Report]
    texts: list[str]
    """The same answers as a checkpoint takes them, if the caller keeps one."""
    seconds: float


def search(
    job: Job, board: Start, bound: int, subtrees: list[str], seconds: float, workers: int
) -> Searched:
    """Look in `subtrees` for a solution of `bound` moves, for about `seconds`."""
    with _turn() as poll:
        started, request = monotonic(), job.request()
        try:
            found = search_subtrees(request, board, bound, subtrees, (seconds, workers), poll)
        finally:
            _forget_when_idle()
    # Any more than this went into building tables.
    return Searched(subtrees, *found, seconds=min(monotonic() - started, seconds + 0.5))


def shorten(job: Job, board: Start, seconds: float) -> Report:
    """Look for a short solution, without a proof."""
    request = replace(job, proves=False).request(optimal=False, time_limit=seconds)
    with _turn() as poll:
        return solve_entries(request, [(board, None, None, None)], poll)[0]


def solve(job: Job, indices: list[int], entries: list[Entry]) -> Solved:
    """Solve a part of a batch."""
    texts: list[str] = []
    with _turn() as poll:
        started = monotonic()
        reports = solve_entries(job.request(), entries, poll, texts if job.is_saved else None)
    return Solved(indices, reports, texts, monotonic() - started)


_timers: list[Timer] = []


def _forget_when_idle() -> None:
    """A worker is not told that a proof has ended, least of all by a client that has died."""
    timer = Timer(IDLE_SECONDS, forget_proofs)
    timer.daemon = True
    earlier, _timers[:] = list(_timers), [timer]
    for each in earlier:
        each.cancel()
    timer.start()


_turns: "WeakKeyDictionary[Worker, Lock]" = WeakKeyDictionary()


@contextmanager
def _turn() -> Iterator[Callable[[], None]]:
    """Waits until no other call's task has this worker's cores and memory, and gives the poll."""
    poll, lock = _cancellation(), _turns.setdefault(get_worker(), Lock())
    while not lock.acquire(timeout=0.05):
        poll()
    try:
        yield poll
    finally:
        lock.release()


def _cancellation() -> Callable[[], None]:
    """A function that raises once the current task is no longer wanted.

    Dask cannot stop a running task; it only marks it as cancelled. Raising `Reschedule` is safe
    even if the scheduler changes its mind, since the task then starts again.
    """
    worker = get_worker()
    key = worker.get_current_task()

    def poll() -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise Reschedule

    return poll
