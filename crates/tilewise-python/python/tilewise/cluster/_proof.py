"""One proof on many workers: IDA* from below, and a search for short solutions from above.

An iteration asks whether there is a solution of exactly its bound. What is left of it is a set of
subtrees, each named by the moves that lead to it. A task takes some, searches for a while, and
hands back smaller ones that cover the rest. The bound rises only when no subtree is open and every
task has reported, so a lost task can delay a proof but never falsify it.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import ceil, inf
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from distributed import Client

from .._batch import keeping, solve_entries
from .._native import Request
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


def solve(board: BoardLike, client: Client | None = None, **options: Unpack[Options]) -> Report:
    """Prove a solution shortest on the workers of `client`, or of a local cluster if there is none.

    It is `tilewise.solve` with `optimal=True`. The options that apply are `goal`, `size`,
    `read`, `notation`, `no_vectors`, `time_limit`, `node_limit`, and `memory_limit`, which is for
    each worker.
    """
    check(client)
    request = Request({"optimal": True, **options})
    if request.method != "auto" or not options.get("optimal", True):
        raise ValueError("one board on a cluster is a proof: it takes method auto and optimal=True")
    job = Job.of(request, {**options, "optimal": True, "notation": "blank"})
    job = replace(job, options={**job.options, "time_limit": None, "node_limit": None})
    start, goal, _, _ = entry = request.board(board)
    request.check_ordinary(start, goal, "a proof on a cluster")
    if goal is not None:
        job = replace(job, options={**job.options, "goal": goal})
    if start.width * start.height <= _tasks.MOST_CELLS_UNSHARED:
        return solve_entries(request, [entry])[0]

    started, limit = monotonic(), request.time_limit or inf
    nodes = options.get("node_limit")
    opening = Request(
        {**job.options, "time_limit": min(OPENING_SECONDS, limit), "node_limit": nodes}
    )
    proof = Proof(job, solve_entries(opening, [entry])[0], nodes or inf)

    def report() -> Report:
        return proof.report(request, monotonic() - started)

    if not proof.is_over() and limit > OPENING_SECONDS:
        with keeping(lambda: [report()]), workers_of(client) as workers:
            while not proof.is_over() and (left := started + limit - monotonic()) > 0:
                proof.deal(workers)
                for reply in workers.replies(left):
                    proof.absorb(reply)
    return report()


@dataclass
class Iteration:
    """How far the search at one bound has come."""

    bound: int
    open: list[str] = field(default_factory=lambda: [""])
    unreported: int = 0
    """Tasks that have been given subtrees."""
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
                iteration.unreported += 1
                piece = iteration.bound, subtrees, seconds, len(workers)
                workers.submit(address, _tasks.search, self._job, board, *piece)

    def _draw(self, count: int) -> list[str]:
        """Take open subtrees at random: their sizes are unknown, and differ a millionfold."""
        left = self._iteration.open
        drawn = []
        for _ in range(count):
            index = self._random.randrange(len(left))
            left[index], left[-1] = left[-1], left[index]
            drawn.append(left.pop())
        return drawn

    def absorb(self, reply: Searched | Report) -> None:
        """Take in what a task has returned."""
        self._generated += reply.generated
        self._expanded += reply.expanded
        moves = reply.moves if isinstance(reply, Report) else reply.solution
        if moves is not None and (self._best is None or len(moves) < len(self._best)):
            self._best = moves
            log.info("found a solution of %d moves", len(moves))
        if isinstance(reply, Report) or self.is_over():
            return
        iteration = self._iteration
        iteration.open += reply.open
        iteration.generated += reply.generated
        iteration.seconds += reply.seconds
        iteration.unreported -= 1
        if not iteration.open and iteration.unreported == 0:
            log.info("no solution has %d moves: %d nodes", iteration.bound, iteration.generated)
            # Each iteration is a steady multiple of the last.
            growth = iteration.generated / (self._last.generated or inf)
            self._expected_seconds = iteration.seconds * min(max(growth, 4), 12)
            # Every move changes the parity of the distance, so odd steps need no iteration.
            self._last, self._iteration = iteration, Iteration(iteration.bound + 2)

    def report(self, request: Request, seconds: float) -> Report:
        """The answer so far, with the moves in the notation of `request`."""
        report = replace(self._opening, notation=request.notation, seconds=seconds)
        if report.status == "unsolvable":
            return report
        bound, best = self._iteration.bound, self._best
        report = replace(
            report, lower_bound=bound, generated=self._generated, expanded=self._expanded
        )
        if best is None:
            return report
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
        )
