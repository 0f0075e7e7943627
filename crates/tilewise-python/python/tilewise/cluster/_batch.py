"""Many boards, each solved whole by one worker."""

from __future__ import annotations

from itertools import count, takewhile
from typing import TYPE_CHECKING

from distributed import Client

from .._native import Request
from .._options import Boards, Options
from .._result import Result
from .._solving import keeping
from . import _tasks
from ._workers import check, workers_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A task should take long enough to hide the round trip, and be no great loss if its worker dies.
TASK_SECONDS = 2.0


def solve_many(
    boards: Boards, client: Client | None = None, **options: Unpack[Options]
) -> list[Result]:
    """`tilewise.solve_many` on the workers of `client`, or of a local cluster if there is none.

    `threads` and `checkpoint` do not apply, and `memory_limit` is for each worker.
    """
    check(client)
    request = Request(options)
    job = _tasks.Job.of(request, options)
    entries = request.boards(boards)
    results: dict[int, Result] = {}

    def in_order() -> list[Result]:
        return [results[index] for index in takewhile(results.__contains__, count())]

    dealt, portion = 0, 1
    with keeping(in_order), workers_of(client) as workers:
        while len(results) < len(entries):
            for address in workers.idle():
                if dealt < len(entries):
                    # Portions shrink towards the end, so that the workers finish together.
                    share = max(1, min(portion, (len(entries) - dealt) // (2 * len(workers))))
                    workers.submit(
                        address, _tasks.solve, job, dealt, entries[dealt : dealt + share]
                    )
                    dealt += share
            for solved in workers.reports():
                results.update(enumerate(solved.results, solved.start))
                growth = min(4.0, TASK_SECONDS / max(solved.seconds, 1e-3))
                portion = round(len(solved.results) * growth)
    return in_order()
