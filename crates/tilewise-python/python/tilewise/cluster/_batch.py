"""Many boards, each solved whole by one worker."""

from __future__ import annotations

from itertools import count, takewhile
from math import ceil
from typing import TYPE_CHECKING

from distributed import Client

from .._batch import entries_to_solve, keeping
from .._native import Request
from .._options import Boards, Options, Start
from .._report import Report
from . import _tasks
from ._clients import check, workers_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A task should take long enough to hide the round trip, and be no great loss if its worker dies.
TASK_SECONDS = 2.0


def solve_many(
    boards: Boards, client: Client | None = None, **options: Unpack[Options]
) -> list[Report]:
    """`tilewise.solve_many` on the workers of `client`, or of a local cluster if there is none.

    `threads`, `checkpoint` and `tree` do not apply, and `memory_limit` is for each worker.
    """
    check(client)
    request = Request(options)
    job = _tasks.Job.of(request, options)
    entries = list(entries_to_solve(request, boards))
    reports: dict[int, Report] = {}

    def in_order() -> list[Report]:
        return [reports[index] for index in takewhile(reports.__contains__, count())]

    dealt, portion = 0, 1
    with keeping(in_order), workers_of(client) as workers:
        while len(reports) < len(entries):
            for address in workers.idle():
                if dealt < len(entries):
                    alone = _takes_every_thread(entries[dealt][0], request.method)
                    at_once = 1 if alone else workers.threads(address)
                    share = _share(portion, at_once, len(entries), dealt, len(workers))
                    part = entries[dealt : dealt + share]
                    workers.submit(address, _tasks.solve, job, dealt, part)
                    dealt += share
            for solved in workers.replies():
                reports.update(enumerate(solved.reports, solved.start))
                growth = min(4.0, TASK_SECONDS / max(solved.seconds, 1e-3))
                portion = round(len(solved.reports) * growth)
    return in_order()


def _takes_every_thread(board: Start, method: str) -> bool:
    is_large = board.width * board.height > _tasks.MOST_CELLS_UNSHARED
    return method == "beam" or (method == "auto" and is_large)


def _share(portion: int, at_once: int, boards: int, dealt: int, workers: int) -> int:
    """How many boards a worker gets that solves `at_once` of them side by side."""
    # However slow the boards are, there must be enough to keep its threads busy.
    wanted = max(portion, 4 * at_once - 3)
    # Shares shrink towards the end, so that the workers finish together.
    return max(min(wanted, (boards - dealt) // (2 * workers)), min(at_once, ceil(boards / workers)))
