"""Many boards, each solved whole by one worker."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from itertools import count, takewhile
from math import ceil
from typing import TYPE_CHECKING

from distributed import Client

from .._batch import Entry, entries_to_solve, keeping, report_of
from .._native import Checkpoint, Request
from .._options import Boards, Options, Start
from .._report import Report
from . import _tasks
from ._clients import check, workers_of
from ._proof import prove

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A task should take long enough to hide the round trip, and be no great loss if its worker dies.
TASK_SECONDS = 2.0


def solve_many(
    boards: Boards, client: Client | None = None, **options: Unpack[Options]
) -> list[Report]:
    """`tilewise.solve_many` on the workers of `client`, or of a local cluster if there is none.

    `threads` and the records, such as `tree`, do not apply, and `memory_limit` is for each worker.
    The caller writes the `checkpoint`. With one, each proof above 16 cells is shared by all
    workers, as in `solve`.
    """
    check(client)
    request = Request(options)
    job = _tasks.Job.of(request, options)
    entries = list(entries_to_solve(request, boards))
    reports: dict[int, Report] = {}

    def in_order() -> list[Report]:
        return [reports[index] for index in takewhile(reports.__contains__, count())]

    with keeping(in_order), closing(Checkpoint(request)) as checkpoint:
        whole: list[int] = []
        shared: list[int] = []
        for index, entry in enumerate(entries):
            if fields := checkpoint.begin(index, entry[:2]):
                reports[index] = report_of((entry, fields))
            else:
                # Only the caller can save a proof in progress, so it has to lead that proof.
                is_shared = job.is_saved and job.proves and _is_long_proof(request, entry)
                (shared if is_shared else whole).append(index)
        with closing(_solve_whole(client, job, request.method, entries, whole)) as replies:
            for solved in replies:
                reports.update(zip(solved.indices, solved.reports, strict=True))
                for index, text in zip(solved.indices, solved.texts, strict=False):
                    checkpoint.finish(index, entries[index][:2], text)
        for index in shared:
            reports[index] = prove(client, request, job, entries[index], (checkpoint, index))
    return in_order()


def _solve_whole(
    client: Client | None, job: _tasks.Job, method: str, entries: list[Entry], indices: list[int]
) -> Generator[_tasks.Solved, None, None]:
    """Deal the entries at `indices` to the workers, and give the answers as they come."""
    if not indices:
        return
    dealt, answered, portion = 0, 0, 1
    with workers_of(client) as workers:
        while answered < len(indices):
            for address in workers.idle():
                if dealt < len(indices):
                    alone = _takes_every_thread(entries[indices[dealt]][0], method)
                    at_once = 1 if alone else workers.threads(address)
                    share = _share(portion, at_once, len(indices), dealt, len(workers))
                    part = indices[dealt : dealt + share]
                    workers.submit(address, _tasks.solve, job, part, [entries[at] for at in part])
                    dealt += share
            for solved in workers.replies():
                answered += len(solved.reports)
                growth = min(4.0, TASK_SECONDS / max(solved.seconds, 1e-3))
                portion = round(len(solved.reports) * growth)
                yield solved


def _is_long_proof(request: Request, entry: Entry) -> bool:
    """Whether the board is an ordinary one, and large enough for workers to share its proof."""
    start, goal, _, _ = entry
    try:
        request.check_ordinary(start, goal, "")
    except ValueError:
        return False
    return start.width * start.height > _tasks.MOST_CELLS_UNSHARED


def _takes_every_thread(board: Start, method: str) -> bool:
    is_large = board.width * board.height > _tasks.MOST_CELLS_UNSHARED
    return method == "beam" or (method == "auto" and is_large)


def _share(portion: int, at_once: int, boards: int, dealt: int, workers: int) -> int:
    """How many boards a worker gets that solves `at_once` of them side by side."""
    # However slow the boards are, there must be enough to keep its threads busy.
    wanted = max(portion, 4 * at_once - 3)
    # Shares shrink towards the end, so that the workers finish together.
    return max(min(wanted, (boards - dealt) // (2 * workers)), min(at_once, ceil(boards / workers)))
