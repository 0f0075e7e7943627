"""`solve_each`: its order, how far it reads ahead, and how it ends."""

import signal
import sqlite3
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import Any

import psutil
import pytest

import tilewise
from published import HARD_5X5
from tilewise import _batch
from waiting import eventually

# No test outlasts this search of `HARD_5X5`.
ENDLESS: dict[str, Any] = {"goal": "blank-first", "method": "ida"}


def test_the_reports_are_those_of_single_boards(tmp_path: Path) -> None:
    boards = [*tilewise.scramble(3, count=3000, seed=1), tilewise.Board("2 1/3 0")]
    expected = [replace(tilewise.solve(board), seconds=0) for board in boards]
    assert [replace(each, seconds=0) for each in tilewise.solve_each(iter(boards))] == expected
    file = tmp_path / "boards.txt"
    file.write_text("\n".join(map(str, boards)))
    found = [(report.line, report.moves) for report in tilewise.solve_each(file)]
    assert found == list(enumerate((report.moves for report in expected), 1))
    assert list(tilewise.solve_each([])) == []


@pytest.mark.parametrize(
    ("side", "options", "most_ahead"),
    [(2, {}, 1024), (300, {}, 11), (2, {"method": "astar", "heuristic": lambda _: 0}, 0)],
)
def test_an_endless_input_is_read_only_a_little_ahead(
    monkeypatch: pytest.MonkeyPatch, side: int, options: dict[str, Any], most_ahead: int
) -> None:
    monkeypatch.setattr(_batch, "FIRST_PAUSE_SECONDS", 0)
    board, read = tilewise.Board([*range(1, side * side), 0]), count()
    reports = tilewise.solve_each((board for _ in read), threads=2, **options)
    given = 3 * most_ahead + 3
    assert [report.length for report in islice(reports, given)] == [0] * given
    assert next(read) <= given + most_ahead


def test_a_report_does_not_wait_for_the_next_board(monkeypatch: pytest.MonkeyPatch) -> None:
    # However busy the machine is, these boards are solved within the first pause.
    monkeypatch.setattr(_batch, "FIRST_PAUSE_SECONDS", 60)
    reports: list[tilewise.Report] = []

    def boards() -> Iterator[str]:
        for given in range(3):
            assert len(reports) == given
            yield "1 2/0 3"

    reports.extend(tilewise.solve_each(boards()))
    assert len(reports) == 3


def test_the_input_is_read_on_the_calling_thread() -> None:
    database = sqlite3.connect(":memory:")
    rows = database.execute("values ('1 2/0 3'), ('0 2/1 3')")
    assert [each.moves for each in tilewise.solve_each(row[0] for row in rows)] == ["r", "dr"]
    database.close()


def test_a_fault_comes_in_its_turn() -> None:
    reports = tilewise.solve_each(["1 2/0 3", "0 2/1 3", [1, 1, 2, 0]])
    assert [report.moves for report in islice(reports, 2)] == ["r", "dr"]
    with pytest.raises(ValueError, match=r"^boards\[2\]: tile 1 appears twice"):
        next(reports)
    reports = tilewise.solve_each(
        ["1023", HARD_5X5, "1023"], heuristic="walking-distance", **ENDLESS
    )
    assert next(reports).moves == "l"
    with pytest.raises(ValueError, match="too large"):
        next(reports)
    with pytest.raises(TypeError, match="timelimit"):
        tilewise.solve_each([], timelimit=1)


@pytest.mark.parametrize("ending", ["close", "drop"])
def test_the_work_goes_on_between_reports_and_ends_with_the_generator(
    monkeypatch: pytest.MonkeyPatch, ending: str
) -> None:
    monkeypatch.setattr(_batch, "FIRST_PAUSE_SECONDS", 0)
    monkeypatch.setattr(_batch, "READING_SECONDS", 60)
    process = psutil.Process()
    before = {thread.id for thread in process.threads()}

    def working() -> int:
        return sum(each.user_time > 0.05 for each in process.threads() if each.id not in before)

    reports = tilewise.solve_each(chain(["1023"], repeat(HARD_5X5)), threads=3, **ENDLESS)
    assert next(reports).moves == "l"
    assert eventually(lambda: working() == 3)
    if ending == "close":
        reports.close()
    else:
        del reports
    assert eventually(lambda: working() == 0)


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_keeps_the_reports_that_were_not_given() -> None:
    reports = tilewise.solve_each(["1023", HARD_5X5, "2103"], threads=2, **ENDLESS)
    assert next(reports).moves == "l"
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        next(reports)
    cut_short, last = vars(raised.value)["reports"]
    assert (cut_short.code, last.moves) == ("interrupted", "u")
    assert list(reports) == []


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_at_any_moment_leaves_each_report_with_its_board() -> None:
    boards, given = tilewise.scramble(3, count=5000, seed=2), []

    def consume() -> None:
        for report in tilewise.solve_each(chain.from_iterable(repeat(boards))):
            given.append(report)
            time.sleep(0)

    for turn in range(1, 11):
        given.clear()
        threading.Timer(0.003 * turn + 0.02, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt) as raised:
            consume()
        reports = given + vars(raised.value).get("reports", [])
        assert [report.board for report in reports] == (boards * 9)[: len(reports)]
        assert all(tilewise.verify(each.board, each.moves) for each in reports if each.moves)
