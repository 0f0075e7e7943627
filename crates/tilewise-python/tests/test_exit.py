"""An interpreter exits quietly, whatever its daemon threads are doing in tilewise."""

from pathlib import Path

import pytest

from published import HARD_5X5
from scripts import printed

# The interpreter frees `lingering` while it finalizes, and the thread gets the GIL meanwhile.
SCRIPT = """
import logging

begun = threading.Event()

def busy(*_):
    begun.set()
    while True:
        time.sleep(0.001)

def quick(*_):
    begun.set()
    return 1

class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

sys.lingering = Lingering()
board, goal = "{board}", "blank-first"
logging.getLogger("tilewise").addFilter(busy)
threading.Thread(target=lambda: {call}, daemon=True).start()
print(begun.wait(60))
"""


@pytest.mark.parametrize(
    "call",
    [
        'tilewise.solve(board, goal=goal, method="ida", heuristic=busy)',
        'tilewise.solve(board, goal=goal, method="ida", heuristic=quick)',
        'tilewise.solve(board, goal=goal, method="astar", heuristic=busy, batch=4)',
        'tilewise.solve(board, goal=goal, method="genetic", preset="classic", mutation=busy)',
        "tilewise.solve_many(map(busy, [0]))",
        'tilewise.compare(["2 1/3 0", "1 2/0 3"])',
        'quick() and tilewise.solve(board, goal=goal, method="ida")',
        'quick() and list(tilewise.solve_each(itertools.repeat("1 2/0 3")))',
    ],
)
def test_a_daemon_thread_does_not_abort_the_exit(tmp_path: Path, call: str) -> None:
    assert printed(SCRIPT.format(board=HARD_5X5, call=call), tmp_path) == ["True"]


def test_an_open_stream_does_not_hold_up_the_exit(tmp_path: Path) -> None:
    script = f"""
reports = tilewise.solve_each(["1023", "{HARD_5X5}"], goal="blank-first", method="ida")
print(next(reports).moves)
"""
    assert printed(script, tmp_path) == ["l"]
