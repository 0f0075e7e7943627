"""Batches that go on from their checkpoint."""

import signal
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

import tilewise
from scripts import command

BOARDS = tilewise.scramble("3x3", count=40, seed=3)


def misplaced(board: tilewise.Board) -> int:
    return sum(tile not in (0, home) for home, tile in enumerate(board.tiles, 1))


def test_a_killed_batch_keeps_what_it_had_given(tmp_path: Path) -> None:
    file = tmp_path / "batch"
    script = f"""
boards = tilewise.scramble("3x3", count=40, seed=3)
reports = tilewise.solve_each(boards, method="genetic", checkpoint={str(file)!r})
print(*[report.seed for report in itertools.islice(reports, 10)], flush=True)
time.sleep(60)
"""
    with Popen(command(script), stdout=PIPE, text=True) as child:
        assert child.stdout is not None
        seeds = list(map(int, child.stdout.readline().split()))
        child.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    reports = tilewise.solve_many(BOARDS, method="genetic", checkpoint=file)
    # Each search draws a seed of its own, so the same seed shows a saved answer.
    assert (len(seeds), [report.seed for report in reports[:10]]) == (10, seeds)
    assert all(tilewise.verify(report.board, report.moves or "") for report in reports)


def test_a_batch_with_a_heuristic_of_ones_own_resumes(tmp_path: Path) -> None:
    options = {"method": "greedy", "checkpoint": tmp_path / "batch"}
    asked = []

    def failing(board: tilewise.Board) -> int:
        if board == BOARDS[3]:
            raise OSError("the model is gone")
        return misplaced(board)

    def counting(board: tilewise.Board) -> int:
        asked.append(board)
        return misplaced(board)

    with pytest.raises(OSError, match="gone"):
        tilewise.solve_many(BOARDS[:5], heuristic=failing, **options)
    resumed = tilewise.solve_many(BOARDS[:5], heuristic=counting, **options)
    assert asked[0] == BOARDS[3]
    unbroken = tilewise.solve_many(BOARDS[:5], heuristic=misplaced, method="greedy")
    assert [report.moves for report in resumed] == [report.moves for report in unbroken]


def test_an_answer_says_what_cut_it_short() -> None:
    board = tilewise.scramble("6x6", seed=1)
    assert tilewise.solve(board, optimal=True, time_limit=0.2).stopped_by == "time-limit"
    assert tilewise.solve("1 2/0 3").stopped_by is None
