"""One proof on many workers: IDA* from below, and a search for short solutions from above.

An iteration asks whether there is a solution of exactly its bound. What is left of it is a set of
subtrees, each named by the moves that lead to it. A task takes some, searches for a while, and
hands back smaller ones that cover the rest. The bound rises only when no subtree is open and every
task has reported, so a lost task can delay a proof but never falsify it.
"""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, field, replace
from math import ceil, inf
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, TypeAlias

from distributed import Client

from .._batch import Entry, keeping, report_of, solve_entries
from .._native import REASONS, Checkpoint, Request
from .._options import BoardLike, Options
from .._report import Report
from . import _tasks
from ._clients import check, workers_of
from ._tasks import Job, Searched
from ._workers import Workers, log

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The client does the first iterations itself, which are too small to share.
OPENING_SECONDS = 0.25

# The seconds that a task searches: while there are too few subtrees to go round, and otherwise.
SPLITTING_SLICE, SHORTEST_SLICE, LONGEST_SLICE = 0.02, 0.3, 10.0

# A shortest solution in hand saves the last and largest iteration, so each iteration gives this
# share of its expected time, within these seconds, to looking for one.
SHORTENING_SHARE, LEAST_SHORTENING, MOST_SHORTENING = 0.1, 0.1, 40.0

# The least seconds between two saves of a proof.
SAVE_SECONDS = 1.0

# A proof as a checkpoint has it: the bound, the nodes of this iteration and of the two before it,
# the best solution and the open subtrees.
Saved: TypeAlias = tuple[int, list[int], str | None, list[str]]


def solve(board: BoardLike, client: Client | None = None, **options: Unpack[Options]) -> Report:
    """Prove a solution shortest on the workers of `client`, or of a local cluster if there is none.

    It is `tilewise.solve` with `optimal=True`. The options that apply are `goal`, `size`,
    `read`, `notation`, `no_vectors`, `time_limit`, `node_limit`, `memory_limit`, which is for each
    worker, and `checkpoint`, which the caller writes.
    """
    check(client)
    request = Request({"optimal": True, **options})
    if request.method != "auto" or not options.get("optimal", True):
        raise ValueError("one board on a cluster is a proof: it takes method auto and optimal=True")
    job = Job.of(request, {**options, "optimal": True})
    start, goal, _, _ = entry = request.board(board)
    request.check_ordinary(start, goal, "a proof on a cluster")
    if start.width * start.height <= _tasks.MOST_CELLS_UNSHARED:
        return solve_entries(request, [entry])[0]
    with closing(Checkpoint(request)) as checkpoint:
        if fields := checkpoint.begin(0, (start, goal)):
            return report_of((entry, fields))
        return prove(client, request, job, entry, (checkpoint, 0))


def prove(
    client: Client | None, request: Request, job: Job, entry: Entry, slot: tuple[Checkpoint, int]
) -> Report:
    """Lead the proof of an ordinary board, which is begun at this index of the checkpoint."""
    (start, goal, _, _), (checkpoint, index) = entry, slot
    started, limit, nodes = monotonic(), request.time_limit or inf, request.node_limit
    options = {**job.options, "notation": "blank", "time_limit": None, "node_limit": None}
    job = replace(job, options=options if goal is None else {**options, "goal": goal})
    saved = checkpoint.proof(index, (start, goal))
    # A saved proof has a solution and a bound already, so the opening only makes the report.
    seconds = min(OPENING_SECONDS if saved is None or saved[2] is None else 1e-9, limit)
    opening = Request({**job.options, "time_limit": seconds, "node_limit": nodes})
    first = solve_entries(opening, [entry])[0]
    proof = Proof(job, first, nodes or inf)
    if first.status == "unsolvable":
        return proof.report(request, monotonic() - started)
    if saved is not None:
        proof.resume(saved)

    save_at = monotonic()
    with keeping(lambda: [proof.report(request, monotonic() - started, is_interrupted=True)]):
        try:
            if not proof.is_over() and limit > seconds:
                with workers_of(client) as workers:
                    while not proof.is_over() and (left := started + limit - monotonic()) > 0:
                        if job.is_saved and monotonic() >= save_at:
                            checkpoint.save_proof(index, proof.saved())
                            save_at = monotonic() + SAVE_SECONDS
                        proof.deal(workers)
                        for reply in workers.replies(left):
                            proof.absorb(reply)
        finally:
            if job.is_saved:
                checkpoint.save_proof(index, proof.saved())
    return proof.report(request, monotonic() - started)


@dataclass
class Iteration:
    """How far the search at one bound has come."""

    bound: int
    open: list[str] = field(default_factory=lambda: [""])
    dealt: set[str] = field(default_factory=set)
    """The subtrees of tasks that have not reported."""
    generated: int = 0
    seconds: float = 0.0
    """Summed over the workers."""


class Proof:
    """The best solution so far, and the iteration that is under way."""

    def __init__(self, job: Job, opening: Report, node_limit: float = inf) -> None:
        self._job = job
        self._node_limit = node_limit
        self._opening = opening
        self._best = opening.moves
        self._generated, self._expanded = opening.generated, opening.expanded
        self._iteration = Iteration(opening.lower_bound or 0)
        self._last = Iteration(0)
        self._expected_seconds = 0.0
        self._shortened_seconds = 0.0
        self._random = Random(0)

    def resume(self, saved: Saved) -> None:
        """Go on from a saved proof, unless the opening has come further."""
        bound, (generated, last, _), best, subtrees = saved
        self._improve(best)
        if bound >= self._iteration.bound:
            self._iteration = Iteration(bound, subtrees or [""], generated=generated)
            self._last = Iteration(bound - 2, generated=last)

    def saved(self) -> Saved:
        """What a later run needs. A subtree is open until its task has reported."""
        iteration = self._iteration
        nodes = [iteration.generated, self._last.generated, 0]
        return iteration.bound, nodes, self._best, sorted({*iteration.open, *iteration.dealt})

    def is_over(self) -> bool:
        if self._generated >= self._node_limit:
            return True
        if self._best is None:
            return self._opening.status == "unsolvable"
        return len(self._best) <= self._iteration.bound

    def deal(self, workers: Workers[Searched | Report]) -> None:
        """Give each idle worker a task, as far as the subtrees go."""
        iteration, board = self._iteration, self._opening.board
        for address in workers.idle():
            expected = max(self._expected_seconds, iteration.seconds)
            shortening = min(SHORTENING_SHARE * expected, MOST_SHORTENING)
            if shortening > max(2 * self._shortened_seconds, LEAST_SHORTENING):
                self._shortened_seconds = shortening
                workers.submit(address, _tasks.shorten, self._job, board, shortening)
            elif iteration.open:
                # When the subtrees run out, the others wait for one slice. So keep it a small part.
                seconds = min(max(expected / len(workers) / 50, SHORTEST_SLICE), LONGEST_SLICE)
                if len(iteration.open) < 2 * len(workers):
                    seconds = SPLITTING_SLICE
                subtrees = self._draw(ceil(len(iteration.open) / (2 * len(workers) - 1)))
                piece = iteration.bound, subtrees, seconds, len(workers)
                workers.submit(address, _tasks.search, self._job, board, *piece)

    def _draw(self, count: int) -> list[str]:
        """Deal open subtrees at random: their sizes are unknown, and differ a millionfold."""
        iteration = self._iteration
        drawn = self._random.sample(iteration.open, count)
        # In this order, Ctrl-C finds each subtree open or dealt, so none is left out of a save.
        iteration.dealt.update(drawn)
        iteration.open = [each for each in iteration.open if each not in iteration.dealt]
        return drawn

    def absorb(self, reply: Searched | Report) -> None:
        """Take in what a task has returned."""
        self._generated += reply.generated
        self._expanded += reply.expanded
        self._improve(reply.moves if isinstance(reply, Report) else reply.solution)
        if isinstance(reply, Report) or self.is_over():
            return
        iteration = self._iteration
        iteration.open += reply.open
        iteration.generated += reply.generated
        iteration.seconds += reply.seconds
        iteration.dealt.difference_update(reply.given)
        if not iteration.open and not iteration.dealt:
            log.info("no solution has %d moves: %d nodes", iteration.bound, iteration.generated)
            # Each iteration is a steady multiple of the last.
            growth = iteration.generated / (self._last.generated or inf)
            self._expected_seconds = iteration.seconds * min(max(growth, 4), 12)
            # Every move changes the parity of the distance, so odd steps need no iteration.
            self._last, self._iteration = iteration, Iteration(iteration.bound + 2)

    def _improve(self, moves: str | None) -> None:
        if moves is not None and (self._best is None or len(moves) < len(self._best)):
            self._best = moves
            log.info("found a solution of %d moves", len(moves))

    def report(self, request: Request, seconds: float, *, is_interrupted: bool = False) -> Report:
        """The answer so far, with the moves in the notation of `request`."""
        report = replace(self._opening, notation=request.notation, seconds=seconds)
        if report.status == "unsolvable":
            return report
        bound, best = self._iteration.bound, self._best
        report = replace(
            report, lower_bound=bound, generated=self._generated, expanded=self._expanded
        )
        code = "node-limit" if self._generated >= self._node_limit else "time-limit"
        code = "interrupted" if is_interrupted else code
        if best is None:
            return replace(report, code=code, reason=REASONS[code])
        solves = Request(self._job.options).verify(report.board, None, best)["solved"]
        if len(best) < bound or not solves:
            raise RuntimeError("internal error, please report it: a worker's answer is wrong")
        return replace(
            report,
            status="solved",
            moves=request.write(report.board, best),
            length=len(best),
            optimal=len(best) == bound,
            reason=None,
            code=None,
            stopped_by=None if len(best) == bound else code,
        )
