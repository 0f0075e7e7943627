"""`tilewise.cluster`, on a real scheduler with two worker processes on loopback."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

import psutil
import pytest
from distributed import Client

import tilewise
from published import HARD_5X5, KORF, KORF_FIRST
from tilewise import cluster
from tilewise._native import Request
from tilewise.cluster import _batch, _proof, _tasks
from tilewise.cluster._clients import workers_of
from tilewise.cluster._local import on_loopback
from waiting import eventually


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    with on_loopback(2, 1) as local, Client(local, set_as_default=False) as client:
        yield client


@pytest.fixture
def subtrees_alone(monkeypatch: pytest.MonkeyPatch) -> None:
    """Even a 4x4 proof goes to the workers, and only its subtrees can find the solution."""
    monkeypatch.setattr(_tasks, "MOST_CELLS_UNSHARED", 0)
    monkeypatch.setattr(_proof, "OPENING_SECONDS", 1e-9)
    monkeypatch.setattr(_proof, "LEAST_SHORTENING", inf)
    solve_entries = _proof.solve_entries

    def with_a_detour(*arguments: Any) -> list[tilewise.Report]:
        """The opening may be lucky, so its first move is taken back and made again."""
        [report] = solve_entries(*arguments)
        if not report.moves:
            return [report]
        first = report.moves[0]
        moves = first + first.translate(str.maketrans("dlru", "urld")) + report.moves
        return [replace(report, moves=moves)]

    monkeypatch.setattr(_proof, "solve_entries", with_a_detour)


def running_tasks(client: Client) -> int:
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


@pytest.mark.skipif("TILEWISE_SHARED" not in os.environ, reason="needs TILEWISE_SHARED")
def test_korf_and_felners_board_38(client: Client) -> None:
    lines = Path(os.environ["TILEWISE_SHARED"], "data/bench/korf50-24.tsv").read_text().splitlines()
    report = cluster.solve(lines[37].split("\t")[0], client, goal="blank-first")
    assert (report.length, report.optimal) == (96, True)


@pytest.mark.usefixtures("subtrees_alone")
@pytest.mark.parametrize("least_shortening", [0, inf])
def test_a_proof_gives_the_published_length(
    client: Client,
    caplog: pytest.LogCaptureFixture,
    monkeypatch: pytest.MonkeyPatch,
    least_shortening: float,
) -> None:
    monkeypatch.setattr(_proof, "LEAST_SHORTENING", least_shortening)
    caplog.set_level(logging.INFO, "tilewise.cluster")
    report = cluster.solve(KORF_FIRST, client, goal="blank-first", notation="numbers")
    assert (report.length, report.optimal, report.lower_bound) == (57, True, 57)
    assert report.board.replay(report.moves or "", "numbers").tiles == tuple(range(16))
    assert "no solution has 55 moves" in caplog.text


@pytest.mark.usefixtures("subtrees_alone")
@pytest.mark.parametrize("others", [1, 0])
def test_a_worker_dies_with_the_solution(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path, others: int
) -> None:
    """With no others, the task has to wait for the worker's successor, at another address."""
    grave = tmp_path / "killed"

    def fatal(job: _tasks.Job, board: tilewise.Board, bound: int, *rest: Any) -> _tasks.Searched:
        # The first task of the last iteration has its whole tree.
        if bound == 57 and not grave.exists():
            grave.write_text(str(os.getpid()))
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return _tasks.search(job, board, bound, *rest)

    monkeypatch.setattr(_tasks, "search", fatal)
    with on_loopback(1 + others, 1) as local, Client(local, set_as_default=False) as client:
        report = cluster.solve(KORF_FIRST, client, goal="blank-first", time_limit=120)
        assert (report.length, report.optimal) == (57, True)
        client.wait_for_workers(1 + others)
        assert int(grave.read_text()) not in client.run(os.getpid).values()


@pytest.mark.usefixtures("subtrees_alone")
def test_a_failed_task_ends_the_proof(client: Client, monkeypatch: pytest.MonkeyPatch) -> None:
    def failing(*_: object) -> None:
        raise OSError("the disk is on fire")

    monkeypatch.setattr(_tasks, "search", failing)
    with pytest.raises(OSError, match="on fire"):
        cluster.solve(KORF_FIRST, client, goal="blank-first")


def test_the_bound_rises_only_when_every_task_has_reported() -> None:
    class Two:
        """Workers that only note their subtrees."""

        def __init__(self) -> None:
            self.dealt: list[list[str]] = []

        def __len__(self) -> int:
            return 2

        def idle(self) -> list[str]:
            return ["one", "other"]

        def submit(self, *arguments: Any) -> None:
            self.dealt.append(arguments[5])

    request = Request({"goal": "blank-first"})
    opening = tilewise.solve(KORF_FIRST, goal="blank-first", method="constructive")
    proof = _proof.Proof(_tasks.Job.of(request, {"goal": "blank-first"}), opening)
    workers: Any = Two()
    bounds = []
    for task, left in enumerate((["l", "r"], [], [])):
        proof.deal(workers)
        unreported = [subtree for given in workers.dealt[task:] for subtree in given]
        assert proof.saved()[3] == sorted(unreported)
        proof.absorb(_tasks.Searched(workers.dealt[task], None, left, 0, 0, 0.0))
        bounds.append(proof.report(request, 0).lower_bound)
    assert sorted(workers.dealt) == [[""], ["l"], ["r"]]
    assert bounds == [41, 41, 43]


@pytest.mark.usefixtures("subtrees_alone")
def test_a_proof_goes_on_after_its_caller_has_failed(
    client: Client, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    search, options = _tasks.search, {"goal": "blank-first", "checkpoint": tmp_path / "proof"}

    def only_at(*bounds: int) -> None:
        def task(job: _tasks.Job, board: tilewise.Board, bound: int, *rest: Any) -> Any:
            if bound not in bounds:
                raise OSError(f"no search at {bound}")
            return search(job, board, bound, *rest)

        monkeypatch.setattr(_tasks, "search", task)

    only_at(*range(55))
    with pytest.raises(OSError, match="at 55"):
        cluster.solve(KORF_FIRST, client, **options)
    here = tilewise.solve(KORF_FIRST, optimal=True, node_limit=1, **options)
    assert here.lower_bound == 55
    only_at(55, 57)
    assert cluster.solve_many([KORF_FIRST], client, optimal=True, **options)[0].length == 57
    only_at()
    assert cluster.solve(KORF_FIRST, client, **options).optimal
    assert tilewise.solve(KORF_FIRST, optimal=True, **options).length == 57


def test_a_cluster_resumes_the_proof_of_one_machine(client: Client, tmp_path: Path) -> None:
    options = {"goal": "blank-first", "checkpoint": tmp_path / "proof"}
    here = tilewise.solve(HARD_5X5, optimal=True, node_limit=3_000_000, **options)
    there = cluster.solve(HARD_5X5, client, node_limit=1, **options)
    assert (there.lower_bound, there.length) == (here.lower_bound, here.length)
    assert there.stopped_by is not None


def test_a_cluster_and_one_machine_share_the_answers_of_a_batch(
    client: Client, tmp_path: Path
) -> None:
    """Without a seed, only a saved answer can come back the same."""
    boards = [*tilewise.scramble("3x3", count=11, seed=1), "2 1/3 0"]
    options = {"method": "genetic", "checkpoint": tmp_path / "batch"}
    here = tilewise.solve_many(boards[:4], **options)
    there = cluster.solve_many(boards, client, **options)
    assert there[:4] == here
    assert tilewise.solve_many(boards, **options) == there
    with pytest.raises(ValueError, match="another board"):
        cluster.solve_many(boards[1:], client, **options)


def test_two_calls_take_turns_on_a_worker() -> None:
    def busy() -> tuple[float, float]:
        with _tasks._turn():
            started = time.monotonic()
            time.sleep(0.2)
            return started, time.monotonic()

    with on_loopback(1, 2, processes=False) as local, Client(local, set_as_default=False) as own:
        first, second = sorted(own.gather([own.submit(busy, pure=False) for _ in range(2)]))
    assert first[1] <= second[0]


def test_a_time_limit_gives_the_best_so_far(client: Client) -> None:
    report = cluster.solve(HARD_5X5, client, goal="blank-first", time_limit=1)
    assert (report.status, report.optimal, report.stopped_by) == ("solved", False, "time-limit")
    assert (report.lower_bound or inf) <= 96 <= (report.length or 0)


def test_a_node_limit_is_for_the_whole_proof(client: Client) -> None:
    report = cluster.solve(HARD_5X5, client, goal="blank-first", node_limit=20_000_000)
    assert (report.status, report.optimal) == ("solved", False)
    assert report.generated >= 20_000_000


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_the_workers(client: Client) -> None:
    def interrupt() -> None:
        if eventually(lambda: running_tasks(client) > 0):
            signal.raise_signal(signal.SIGINT)

    assert eventually(lambda: running_tasks(client) == 0)
    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt) as raised:
        cluster.solve_many([HARD_5X5], client, goal="blank-first", method="ida", time_limit=100)
    thread.join()
    assert vars(raised.value)["reports"] == []
    assert eventually(lambda: running_tasks(client) == 0)


def test_a_batch_gives_the_local_answers(client: Client, tmp_path: Path) -> None:
    goal = tmp_path / "goal.txt"
    goal.write_text("123804765")
    boards = [*tilewise.scramble(count=300, goal=goal, seed=3), tilewise.Board("123456780")]
    local = tilewise.solve_many(boards, goal=goal, notation="tile")
    spread = cluster.solve_many(boards, client, goal=goal, notation="tile")
    assert [replace(r, seconds=0) for r in spread] == [replace(r, seconds=0) for r in local]
    (own,) = cluster.solve_many(["123046758"], client, method="astar", heuristic=lambda _: 0)
    assert own.moves == "rdr"


@pytest.mark.usefixtures("subtrees_alone")
def test_a_board_keeps_the_goal_of_its_text(client: Client) -> None:
    start, goal = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0", "1 2 3 4/5 0 6 7/9 10 11 8/13 14 15 12"
    report = cluster.solve(f"Start: {start}\nGoal: {goal}", client)
    assert (report.moves, report.goal) == ("uull", tilewise.Board(goal))
    reports = cluster.solve_many([start, goal, goal, start], client, read="pairs")
    assert [each.moves for each in reports] == ["uull", "rrdd"]


def test_slow_boards_still_fill_every_thread_of_every_worker() -> None:
    assert _batch._share(portion=0, at_once=64, boards=128, dealt=64, workers=2) == 64
    assert _batch._share(portion=0, at_once=64, boards=10, dealt=0, workers=2) == 5
    assert _batch._share(portion=0, at_once=1, boards=128, dealt=0, workers=2) == 1


def test_workers_of_another_version_refuse(client: Client) -> None:
    with workers_of(client) as workers:
        workers.submit(
            workers.idle()[0], _tasks.solve, _tasks.Job({}, False, version="0.0.0"), [], []
        )
        with pytest.raises(RuntimeError, match=r"not 0\.0\.0"):
            eventually(lambda: bool(workers.replies()))


@pytest.mark.usefixtures("subtrees_alone")
def test_without_a_client_there_is_a_local_cluster() -> None:
    assert cluster.solve(KORF_FIRST, goal="blank-first").length == 57
    reports = cluster.solve_many(KORF, goal="blank-first")
    assert [report.length for report in reports] == list(KORF.values())


def test_the_local_cluster_listens_on_no_port() -> None:
    before = set(psutil.Process().net_connections())
    with workers_of(None) as workers:
        workers.submit(workers.idle()[0], os.getpid)
        assert eventually(lambda: workers.replies() == [os.getpid()])
        opened = set(psutil.Process().net_connections()) - before
    # The module's own cluster may connect meanwhile, but listens on nothing new.
    assert [each for each in opened if each.status == psutil.CONN_LISTEN] == []


def test_some_boards_need_no_workers() -> None:
    assert cluster.solve(KORF_FIRST).status == "unsolvable"
    assert cluster.solve([*range(1, 23), 24, 23, 0]).status == "unsolvable"
    assert cluster.solve([*range(1, 24), 0, 24], notation="tile").moves == "L"


@pytest.mark.parametrize(
    "options",
    [
        {"threads": 2},
        {"method": "bfs", "tree": True},
        {"method": "ida"},
        {"optimal": False},
        {"progress": print},
    ],
)
def test_options_that_do_not_apply(options: dict[str, Any]) -> None:
    with pytest.raises(ValueError, match="cluster"):
        cluster.solve(HARD_5X5, **options)


def test_a_wrong_answer_from_a_worker_is_never_returned() -> None:
    request = Request({})
    opening = replace(tilewise.solve("1 2/0 3"), moves="u")
    with pytest.raises(RuntimeError, match="wrong"):
        _proof.Proof(_tasks.Job.of(request, {}), opening).report(request, 0)
