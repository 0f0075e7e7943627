"""Keeps one task on each worker of a Dask client.

A task uses all of its worker's threads. So they share the work finely among themselves, they build
tables together, and the scheduler sees one task for each process instead of one for each core.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, Generic, TypeVar
from uuid import uuid4

from dask.system import CPU_COUNT
from distributed import Client, Future, LocalCluster

T = TypeVar("T")

# Seconds between looks at which workers there are.
CENSUS_INTERVAL = 1.0

log = logging.getLogger("tilewise.cluster")


class Workers(Generic[T]):
    """The workers of a client, and the tasks on them that have yet to report."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._threads: dict[str | None, int] = {}
        self._counted = -CENSUS_INTERVAL
        self._tasks: dict[Future[T], tuple[str | None, partial[T]]] = {}
        self._done: SimpleQueue[Future[T]] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._threads)

    def threads(self, address: str | None) -> int:
        return self._threads[address]

    def idle(self) -> list[str | None]:
        """The workers without a task. While there are none at all, `None` is the first to come."""
        if monotonic() - self._counted >= CENSUS_INTERVAL:
            self._take_census()
        return list(self._threads.keys() - {address for address, _ in self._tasks.values()})

    def _take_census(self) -> None:
        threads = self._client.nthreads() or {None: 1}
        if None in threads and None not in self._threads:
            log.warning("the cluster has no workers: waiting for one")
        self._threads, self._counted = threads, monotonic()
        # Dask moves a lost worker's task only to one that is running at that moment. If none is,
        # the task waits for ever for the address that it named, so it starts again without one.
        for future, (address, call) in list(self._tasks.items()):
            if address is not None and address not in threads:
                del self._tasks[future]
                future.cancel()
                self._start(None, call)

    def submit(self, address: str | None, task: Callable[..., T], *arguments: Any) -> None:
        """Start a task on an idle worker. If that one is lost, it runs again on another."""
        # Dask would look through plain arguments, item by item, for futures.
        self._start(address, partial(task, *arguments))

    def _start(self, address: str | None, call: "partial[T]") -> None:
        future = self._client.submit(
            call,
            key=f"tilewise-{call.func.__name__}-{uuid4().hex}",
            workers=address and [address],
            allow_other_workers=address is not None,
        )
        self._tasks[future] = address, call
        future.add_done_callback(self._done.put)

    def replies(self, seconds: float = CENSUS_INTERVAL) -> list[T]:
        """What tasks have returned, after waiting a while for one. A task that failed raises."""
        try:
            done = [self._done.get(timeout=max(0, min(seconds, CENSUS_INTERVAL)))]
        except Empty:
            return []
        while not self._done.empty():
            done.append(self._done.get())
        # A task that was started again must report only once.
        done = [future for future in done if future in self._tasks]
        replies: list[T] = self._client.gather(done)
        for future in done:
            del self._tasks[future]
            future.release()
        return replies

    def cancel(self) -> None:
        """Cancel every task that has not reported."""
        # A client that has lost its scheduler has no tasks left.
        if self._tasks and self._client.status == "running":
            with suppress(OSError):
                self._client.cancel(list(self._tasks))


@contextmanager
def workers_of(client: Client | None) -> Iterator[Workers[Any]]:
    """The client's workers, or a local cluster's. On the way out, what is left is cancelled."""
    with ExitStack() as stack:
        if client is None:
            cluster = stack.enter_context(_local_cluster())
            client = stack.enter_context(Client(cluster, set_as_default=False))
        workers: Workers[Any] = Workers(client)
        stack.callback(workers.cancel)
        yield workers


def check(client: object) -> None:
    """Refuse what cannot serve as the client."""
    if client is not None and (not isinstance(client, Client) or client.asynchronous):
        raise TypeError("client must be a distributed.Client that is not asynchronous, or None")


def on_loopback(n_workers: int, threads_per_worker: int, **options: Any) -> LocalCluster:
    """A cluster on this machine that no other can reach."""
    return LocalCluster(
        n_workers=n_workers,
        threads_per_worker=threads_per_worker,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard, each has a server for health checks. By default the scheduler's
        # takes port 8787, and older workers' listen on every interface.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        **options,
    )


def _local_cluster() -> LocalCluster:
    """One worker in this process: it needs one copy of the tables, and no `__main__` guard."""
    # Closing just after a cancellation draws a warning that tells the user nothing.
    return on_loopback(1, CPU_COUNT, processes=False, memory_limit=None, silence_logs=logging.ERROR)
