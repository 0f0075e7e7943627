"""What a child of `fork` can do. Each parent is a new interpreter, with no tables."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from published import KORF_FIRST

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PRELUDE = """
import os, signal, threading, time, tilewise

def in_child(work):
    if (child := os.fork()) == 0:
        signal.alarm(120)
        try:
            print(work(), flush=True)
        except RuntimeError as error:
            print(error, flush=True)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
"""


def printed(script: str, cache: Path) -> list[str]:
    environment = {**os.environ, "TILEWISE_CACHE": str(cache)}
    command = [sys.executable, "-c", PRELUDE + script]
    done = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout.splitlines()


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


def test_a_child_needs_a_client_of_its_own_or_none(tmp_path: Path) -> None:
    script = """
from distributed import Client
from tilewise.cluster import solve_many
from tilewise.cluster._local import on_loopback

def solve(client=None):
    return solve_many(["1 2/0 3"], client)[0].moves

with on_loopback(1, 1, processes=False) as local, Client(local) as client:
    solve(client)
    in_child(lambda: solve(client))
    in_child(lambda: solve(Client(local.scheduler_address)))
    in_child(solve)
    print(solve(client))
"""
    refusal, *answers = printed(script, tmp_path)
    assert "does not survive fork" in refusal
    assert answers == ["r", "r", "r"]
