"""Clusters on this machine."""

import logging
from typing import Any

from dask.system import CPU_COUNT
from distributed import LocalCluster, Scheduler, SpecCluster, Worker
from distributed.comm.inproc import global_manager


class _WithoutHttp:
    """Even without a dashboard, Dask serves health checks and logs, and has no option not to."""

    def start_http_server(self, *_: Any, **__: Any) -> None:
        pass


class _Scheduler(_WithoutHttp, Scheduler):
    pass


class _Worker(_WithoutHttp, Worker):
    pass


def in_process() -> SpecCluster:
    """One worker in this process: it needs one copy of the tables, and no `__main__` guard.

    It opens no port, since any user of the machine could run code through one.
    """
    # An in-process address holds an IP as a mere label. To find one, Dask would look up the route
    # to a public host, and warn where there is none.
    global_manager._ip = global_manager._ip or "127.0.0.1"
    options = {"protocol": "inproc://", "dashboard": False}
    worker_options = {**options, "nthreads": CPU_COUNT, "memory_limit": None}
    return SpecCluster(
        scheduler={"cls": _Scheduler, "options": options},
        workers={0: {"cls": _Worker, "options": worker_options}},
        # Closing just after a cancellation draws a warning that tells the user nothing.
        silence_logs=logging.ERROR,
    )


def on_loopback(n_workers: int, threads_per_worker: int, **options: Any) -> LocalCluster:
    """Worker processes that no other machine can reach, for tests and benchmarks."""
    return LocalCluster(
        n_workers=n_workers,
        threads_per_worker=threads_per_worker,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        # By default the scheduler's HTTP server takes port 8787, and older workers' listen on every
        # interface.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        **options,
    )
