"""Keeps one task on each worker of a Dask client.

A task uses all of its worker's threads. So they share the work finely among themselves, they build
tables together, and the scheduler sees one task for each process instead of one for each core.

Dask would count a task as one thread, and put several on a worker. So it is given no choice: each
task is bound to one worker, and those of a lost or paused worker are placed again from here.
"""

import logging
from asyncio import run_coroutine_threadsafe
from collections.abc import Callable, Collection
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from time import monotonic, sleep
from types import SimpleNamespace
from typing import Any, Generic, TypeVar
from uuid import uuid4

import dask.config
from distributed import Client, Future, KilledWorker

T = TypeVar("T")

# Seconds between looks at which workers there are.
CENSUS_INTERVAL = 1.0

NO_WORKERS = "the cluster has no workers: waiting for one"
ALL_PAUSED = "every worker is paused or closing: waiting for one. Dask pauses those short of memory"

log = logging.getLogger("tilewise.cluster")


@dataclass(eq=False)
class Task(Generic[T]):
    """A call that has yet to report."""

    call: "partial[T]"
    workers_lost: int = 0


@dataclass
class Attempt(Generic[T]):
    """A task on one worker."""

    task: Task[T]
    future: "Future[T]"
    reply: "futures.Future[T]"
    """Done when the result is here. Until then it may still be lost with its worker."""


class Workers(Generic[T]):
    """The workers of a client, and the tasks on them that have yet to report."""

    def __init__(self, client: Client) -> None:
        self._client = client
        # Of the workers that take tasks.
        self._threads: dict[str, int] = {}
        self._counted = -CENSUS_INTERVAL
        self._warning: str | None = None
        self._demand: Future[bool] | None = None
        self._tasks: list[Task[T]] = []
        self._attempts: dict[str, Attempt[T]] = {}

    def __len__(self) -> int:
        return len(self._threads)

    def threads(self, address: str) -> int:
        return self._threads[address]

    def idle(self) -> list[str]:
        """The workers that can take a task, once those of lost workers have been placed."""
        if monotonic() - self._counted >= CENSUS_INTERVAL:
            self._take_census()
        return self._place_all_but(self._attempts.keys())

    def _take_census(self) -> None:
        # `scheduler_info` may be stale, or list only some workers.
        scheduler: Any = self._client.scheduler
        workers = self._client.sync(scheduler.identity)["workers"]
        self._counted = monotonic()
        self._threads = {
            address: worker["nthreads"]
            for address, worker in workers.items()
            if worker["status"] == "running"
        }
        warning = None if self._threads else ALL_PAUSED if workers else NO_WORKERS
        if warning not in (None, self._warning):
            log.warning(warning)
        self._warning = warning
        # An adaptive cluster starts its first worker only for a task that waits. Any will do.
        self._demand = None if workers else self._client.submit(bool, pure=False)
        for address in self._attempts.keys() - workers.keys():
            if not self._attempts[address].reply.done():
                self._lose(address)

    def _lose(self, address: str) -> None:
        attempt = self._withdraw(address)
        attempt.task.workers_lost += 1
        # Each attempt is a new task to Dask, so its own count never gets that far.
        allowed = dask.config.get("distributed.scheduler.allowed-failures")
        if attempt.task.workers_lost > allowed:
            worker: Any = SimpleNamespace(address=address)
            raise KilledWorker(attempt.future.key, worker, allowed)

    def _withdraw(self, address: str) -> Attempt[T]:
        attempt = self._attempts.pop(address)
        # Dask cancels a task that nobody holds, which also ends the wait for its reply.
        attempt.future.release()
        return attempt

    def _place_all_but(self, addresses: Collection[str]) -> list[str]:
        """Start on idle workers the tasks that are on none of these. Gives those still idle."""
        placed = {each.task for address, each in self._attempts.items() if address in addresses}
        idle = [address for address in self._threads if address not in self._attempts]
        for task in self._tasks:
            if idle and task not in placed:
                self._start(idle.pop(), task)
        return idle

    def submit(self, address: str, task: Callable[..., T], *arguments: Any) -> None:
        """Start a task on an idle worker. If that one is lost, it runs again on another."""
        # Dask would look through plain arguments, item by item, for futures.
        self._tasks.append(Task(partial(task, *arguments)))
        self._start(address, self._tasks[-1])

    def _start(self, address: str, task: Task[T]) -> None:
        key = f"tilewise-{task.call.func.__name__}-{uuid4().hex}"
        future = self._client.submit(task.call, key=key, workers=[address])
        loop: Any = self._client.loop
        reply = run_coroutine_threadsafe(_result(future), loop.asyncio_loop)
        self._attempts[address] = Attempt(task, future, reply)

    def replies(self, seconds: float = CENSUS_INTERVAL) -> list[T]:
        """What tasks have returned, after waiting a while for one. A task that failed raises."""
        # A paused worker finishes a task that it has begun, but begins none. So its task stays, and
        # a worker that got nothing else to do tries it too.
        self._place_all_but(self._threads.keys())
        seconds = max(0, min(seconds, CENSUS_INTERVAL))
        if not self._attempts:
            sleep(seconds)
        awaited = {attempt.reply: attempt.task for attempt in self._attempts.values()}
        done, _ = futures.wait(awaited, seconds, futures.FIRST_COMPLETED)
        # A task that is on two workers must report only once.
        replies = {awaited[reply]: reply.result() for reply in done}
        self._tasks = [task for task in self._tasks if task not in replies]
        for address in [
            address for address, each in self._attempts.items() if each.task in replies
        ]:
            if self._withdraw(address).reply not in done:
                # It needs a moment to stop, so it gets no other task until the next census.
                self._threads.pop(address, None)
        return list(replies.values())

    def cancel(self) -> None:
        """Cancel every task that has not reported."""
        # A client that has lost its scheduler has no tasks left.
        if self._attempts and self._client.status == "running":
            with suppress(OSError):
                self._client.cancel([attempt.future for attempt in self._attempts.values()])


async def _result(future: "Future[T]") -> T:
    result: T = await future.client.gather(future, asynchronous=True)
    return result
