"""The client that a call works through."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any
from weakref import WeakSet

from distributed import Client, utils

from ._local import in_process
from ._workers import Workers

_from_before_fork: WeakSet[Client] = WeakSet()


def _after_fork() -> None:
    """Dask's threads stay behind in the parent, and the child would wait for them for ever."""
    running = {None, *(thread.ident for thread in threading.enumerate())}
    for client in Client._instances:
        loop = getattr(client.loop, "asyncio_loop", None)
        if getattr(loop, "_thread_id", None) not in running:
            _from_before_fork.add(client)
    # A scheduler in this process unpacks each task on this executor.
    if not all(thread.is_alive() for thread in utils._offload_executor._threads):
        utils._offload_executor = ThreadPoolExecutor(1, "Dask-Offload")


# This process may have been forked before it imported this module.
_after_fork()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def check(client: object) -> None:
    """Refuse what cannot serve as the client."""
    if client is not None and (not isinstance(client, Client) or client.asynchronous):
        raise TypeError("client must be a distributed.Client that is not asynchronous, or None")
    if client in _from_before_fork:
        raise RuntimeError("a client does not survive fork: connect a new one in this process")


@contextmanager
def workers_of(client: Client | None) -> Iterator[Workers[Any]]:
    """The client's workers, or a local cluster's. On the way out, what is left is cancelled."""
    with ExitStack() as stack:
        if client is None:
            cluster = stack.enter_context(in_process())
            client = stack.enter_context(Client(cluster, set_as_default=False))
        workers: Workers[Any] = Workers(client)
        stack.callback(workers.cancel)
        yield workers
