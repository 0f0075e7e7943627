"""One task on each worker, while workers come, go and pause.

The workers are in this process, so that a test can hold a task. Each has room for two.
"""

import gc
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

import dask.config
import pytest
from distributed import Client, KilledWorker, get_worker
from distributed.core import Status

from tilewise import cluster
from tilewise.cluster import _workers
from tilewise.cluster._local import on_loopback
from tilewise.cluster._workers import Workers
from waiting import eventually

GATE = threading.Event()
# Each task's name and worker, as it begins.
BEGUN: list[tuple[str, str]] = []


def held(name: str) -> str:
    BEGUN.append((name, get_worker().address))
    GATE.wait(60)
    return name


class Scene:
    """A cluster that a test can upset, and a driver on it."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.local: Any = client.cluster
        self.workers: Workers[str] = Workers(client)
        self.replies: list[str] = []

    def add(self, count: int = 1) -> list[str]:
        """Start more workers. Gives all the addresses."""
        self.local.scale(len(self.local.worker_spec) + count)
        self.client.sync(self.local._correct_state)
        assert eventually(lambda: len(self.local.scheduler.running) >= count)
        return list(self.local.scheduler.workers)

    def set_status(self, address: str, status: Status) -> None:
        self.client.run(
            lambda dask_worker: setattr(dask_worker, "status", status), workers=[address]
        )
        assert eventually(lambda: self.local.scheduler.workers[address].status == status)

    def kill(self, address: str) -> None:
        self.client.sync(self.local.scheduler.remove_worker, address, stimulus_id="test")

    def drive(self, turns: int = 1) -> list[str]:
        """Do what a call does between its tasks. Gives the replies so far."""
        for _ in range(turns):
            self.workers.idle()
            self.replies += self.workers.replies()
        return sorted(self.replies)


@pytest.fixture
def scene(monkeypatch: pytest.MonkeyPatch) -> Iterator[Scene]:
    monkeypatch.setattr(_workers, "CENSUS_INTERVAL", 0.05)
    GATE.clear()
    BEGUN.clear()
    with (
        on_loopback(0, 2, processes=False, memory_limit=None) as local,
        Client(local, set_as_default=False) as client,
    ):
        scene = Scene(client)
        yield scene
        GATE.set()
        scene.workers.cancel()


def test_no_task_is_dealt_before_there_is_a_worker(
    scene: Scene, caplog: pytest.LogCaptureFixture
) -> None:
    scene.drive(3)
    assert scene.workers.idle() == []
    assert caplog.messages.count(_workers.NO_WORKERS) == 1
    addresses = scene.add()
    assert eventually(lambda: scene.workers.idle() == addresses)


def test_an_adaptive_cluster_is_asked_for_a_first_worker(scene: Scene) -> None:
    scene.local.adapt(minimum=0, maximum=1)
    assert eventually(lambda: len(scene.workers.idle()) == 1)


@pytest.mark.parametrize("upset", ["dies", "pauses"])
def test_the_task_of_a_worker_that_is_out_waits_for_a_free_one(scene: Scene, upset: str) -> None:
    scene.add(2)
    assert eventually(lambda: len(scene.workers.idle()) == 2)
    sound, out = scene.workers.idle()
    scene.workers.submit(sound, held, "first")
    if upset == "dies":
        scene.workers.submit(out, held, "second")
        assert eventually(lambda: len(BEGUN) == 2)
        scene.kill(out)
    else:
        scene.set_status(out, Status.paused)
        scene.workers.submit(out, held, "second")
    assert eventually(lambda: ("first", sound) in BEGUN)
    assert scene.drive(10) == []
    assert ("second", sound) not in BEGUN
    GATE.set()
    assert eventually(lambda: scene.drive() == ["first", "second"])
    assert BEGUN[-1] == ("second", sound)


def test_a_task_that_outlasts_a_pause_reports_once(scene: Scene) -> None:
    scene.add(2)
    assert eventually(lambda: len(scene.workers.idle()) == 2)
    address = scene.workers.idle()[0]
    scene.workers.submit(address, held, "only")
    assert eventually(lambda: len(BEGUN) == 1)
    scene.set_status(address, Status.paused)
    assert eventually(lambda: not scene.drive() and len(BEGUN) == 2)
    scene.set_status(address, Status.running)
    GATE.set()
    assert eventually(lambda: bool(scene.drive()))
    assert scene.drive(5) == ["only"]
    assert eventually(lambda: len(scene.workers.idle()) == 2)


def test_a_call_says_that_every_worker_is_paused_and_goes_on_when_one_resumes(
    scene: Scene, caplog: pytest.LogCaptureFixture
) -> None:
    (address,) = scene.add()
    scene.set_status(address, Status.paused)
    with ThreadPoolExecutor() as thread:
        call = thread.submit(cluster.solve_many, ["1 2/0 3"], scene.client)
        is_said = eventually(lambda: _workers.ALL_PAUSED in caplog.messages)
        scene.set_status(address, Status.running)
        assert [report.moves for report in call.result(30)] == ["r"]
    assert is_said


def test_a_task_that_keeps_losing_its_workers_is_given_up(scene: Scene) -> None:
    scene.add(3)
    assert eventually(lambda: len(scene.workers.idle()) == 3)
    scene.workers.submit(scene.workers.idle()[0], held, "fatal")
    with dask.config.set({"distributed.scheduler.allowed-failures": 1}):
        assert eventually(lambda: len(BEGUN) == 1)
        scene.kill(BEGUN[0][1])
        assert eventually(lambda: not scene.drive() and len(BEGUN) == 2)
        scene.kill(BEGUN[1][1])
        with pytest.raises(KilledWorker, match=BEGUN[1][1]):
            scene.drive(100)


def test_cancelling_is_quiet(scene: Scene, caplog: pytest.LogCaptureFixture) -> None:
    scene.add()
    scene.workers.submit(scene.workers.idle()[0], held, "only")
    assert eventually(lambda: len(BEGUN) == 1)
    scene.workers.cancel()
    assert eventually(lambda: not scene.local.scheduler.tasks)
    gc.collect()
    assert [record for record in caplog.records if record.name == "asyncio"] == []


def test_a_restart_cancels_the_call(scene: Scene) -> None:
    scene.add()
    scene.workers.submit(scene.workers.idle()[0], held, "only")
    assert eventually(lambda: len(BEGUN) == 1)
    scene.client.restart(wait_for_workers=False)
    with pytest.raises(CancelledError):
        scene.drive(100)
