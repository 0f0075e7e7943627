"""What a child of `fork` can do. Each parent is a new interpreter, with no tables."""

import os
from pathlib import Path

import pytest

from published import HARD_5X5, KORF_FIRST
from scripts import printed

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def test_a_child_solves_even_if_a_thread_was_building_tables(tmp_path: Path) -> None:
    script = f"""
def solve():
    options = dict(goal="blank-first", method="ida", heuristic="pattern")
    return tilewise.solve("{KORF_FIRST}", **options).length

thread = threading.Thread(target=solve)
thread.start()
while not os.listdir(os.environ["TILEWISE_CACHE"]):
    time.sleep(0.001)
in_child(solve)
thread.join()
in_child(solve)
"""
    assert printed(script, tmp_path) == ["57", "57"]


@pytest.mark.parametrize(
    "call",
    [
        'estimate([*range(1, 15), 0, 15], "walking-distance")',
        "solve(tilewise.scramble(6, seed=1), effort=0.001).status",
        'solve(tilewise.scramble(20, seed=1), method="constructive").status',
    ],
)
def test_a_child_solves_even_if_a_thread_was_using_a_method_for_the_first_time(
    tmp_path: Path, call: str
) -> None:
    script = f"""
def work():
    return tilewise.{call}

def fork_during_first_use(delay):
    threading.Thread(target=work).start()
    time.sleep(delay)
    in_child(work, seconds=15)
    return work()

for step in range(8):
    in_child(lambda: fork_during_first_use(0.0001 * 2**step))
"""
    answers = printed(script, tmp_path)
    assert answers in (["1"] * 16, ["solved"] * 16)


def test_a_coach_that_was_in_mid_move_says_so(tmp_path: Path) -> None:
    script = """
coach = tilewise.Coach(tilewise.scramble(5, seed=1), time_limit=1)

def stray():
    while True:
        coach.play(coach.board.legal_moves().replace(coach.hint(), "")[0])

threading.Thread(target=stray, daemon=True).start()
for _ in range(5):
    time.sleep(0.02)
    in_child(lambda: coach.hint() in "dlru", seconds=15)
"""
    answers = printed(script, tmp_path)
    assert any("at the fork" in answer for answer in answers)
    assert all(answer == "True" or "at the fork" in answer for answer in answers)


def test_a_stream_stays_with_the_parent(tmp_path: Path) -> None:
    script = f"""
boards = ["1023", "{HARD_5X5}", "1023"]
reports = tilewise.solve_each(boards, goal="blank-first", method="ida", time_limit=1)
print(next(reports).moves, flush=True)
in_child(lambda: next(reports))
in_child(reports.close)
in_child(lambda: next(tilewise.solve_each(["1 2/0 3"])).moves)
print(*(report.status for report in reports))
"""
    first, refusal, *rest = printed(script, tmp_path)
    assert "does not survive fork" in refusal
    assert [first, *rest] == ["l", "None", "r", "stopped solved"]


@pytest.mark.parametrize("before_the_fork", ["solve(client)", "client.submit(int).result()"])
def test_a_child_needs_a_client_of_its_own_or_none(tmp_path: Path, before_the_fork: str) -> None:
    script = f"""
import runpy
from distributed import Client

# An import would bring in all of `tilewise.cluster`.
on_loopback = runpy.run_path(tilewise.__path__[0] + "/cluster/_local.py")["on_loopback"]

def solve(client=None):
    from tilewise.cluster import solve_many
    return solve_many(["1 2/0 3"], client)[0].moves

with on_loopback(1, 1, processes=False) as local, Client(local) as client:
    {before_the_fork}
    in_child(lambda: solve(client))
    in_child(lambda: solve(Client(local.scheduler_address)))
    in_child(solve)
    print(solve(client))
"""
    refusal, *answers = printed(script, tmp_path)
    assert "does not survive fork" in refusal
    assert answers == ["r", "r", "r"]
