"""Checks of heuristics, their values for arrays, and studies that compare them."""

import csv
import io
import itertools
import math
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import tilewise
from tilewise import Board, check_heuristic

BOARDS = ["1 2 3/0 4 6/7 5 8", "4 1 3/7 2 6/0 5 8", "2 3 4/1 5 0/7 6 8"]


def offsets(board: Board) -> list[tuple[int, int]]:
    width = board.width
    return [
        (cell % width - (tile - 1) % width, cell // width - (tile - 1) // width)
        for cell, tile in enumerate(board.tiles)
        if tile
    ]


def manhattan(board: Board) -> int:
    return sum(abs(across) + abs(down) for across, down in offsets(board))


def conflicts_for_each_pair(board: Board) -> int:
    width, rows = board.width, board.tolist()
    lines = [[t for t in row if t and (t - 1) // width == y] for y, row in enumerate(rows)]
    columns = enumerate(zip(*rows, strict=True))
    lines += [[t for t in column if t and (t - 1) % width == x] for x, column in columns]
    pairs = sum(a > b for line in lines for a, b in itertools.combinations(line, 2))
    return manhattan(board) + 2 * pairs


def test_conflicts_that_are_counted_for_each_pair_are_caught() -> None:
    check = check_heuristic(conflicts_for_each_pair)
    assert (check.exhaustive, check.boards, check.admissible) == (True, 181_440, False)
    worst, jump = check.counterexample, check.inconsistency
    assert worst.estimate == conflicts_for_each_pair(worst.board) > worst.distance
    assert worst.distance == tilewise.solve(worst.board, method="bfs").length
    assert jump.board.replay(jump.move) == jump.board_after
    assert jump.estimate - 1 > jump.estimate_after == conflicts_for_each_pair(jump.board_after)
    assert f"Not admissible: h({worst.board}) = {worst.estimate:.0f}, but" in repr(check)


@pytest.mark.parametrize(
    ("function", "admissible", "consistent"),
    [
        (lambda board: sum(math.hypot(*offset) for offset in offsets(board)), True, True),
        (lambda board: sum([0.1] * 10 * manhattan(board)), True, True),
        (lambda board: manhattan(board) * (board.tiles[0] == 0), True, False),
        (lambda board: manhattan(board) + (board.tiles[-1] != 0), False, False),
        (lambda board: manhattan(board) + 0.001, False, False),
        (lambda board: math.inf, False, False),
    ],
)
def test_each_fault_is_told_apart(function: Any, admissible: bool, consistent: bool) -> None:
    check = check_heuristic(function, size="3x2")
    assert (check.admissible, check.consistent, bool(check)) == (admissible, consistent, consistent)
    assert (check.counterexample is None) == consistent


def test_a_larger_board_gets_a_seeded_sample() -> None:
    asked: list[Board] = []
    check = check_heuristic(lambda it: asked.append(it) or conflicts_for_each_pair(it), size=4)
    assert (check.exhaustive, check.consistent) == (False, False)
    assert len(set(asked)) == len(asked) == check.boards


@pytest.mark.parametrize("value", [math.nan, -1, None, "3"])
def test_a_value_that_is_no_estimate_is_an_error(value: Any) -> None:
    with pytest.raises((ValueError, TypeError), match="estimate"):
        check_heuristic(lambda board: value, size=2)
    with pytest.raises(ZeroDivisionError):
        check_heuristic(lambda board: 1 / board.tiles[0], size=2)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "call",
    [
        lambda: check_heuristic(lambda board: any(False for _ in itertools.count()), size=2),
        lambda: tilewise.compare([tilewise.scramble(5, seed=1)], ["ids", manhattan], time_limit=99),
    ],
)
def test_ctrl_c_ends_the_work(call: Callable[[], object]) -> None:
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_estimates_of_arrays_and_functions() -> None:
    boards = tilewise.scramble("3x3", count=9, seed=1)
    expected, array = [manhattan(board) for board in boards], np.array(boards)
    for given in (boards, iter(boards), map(str, boards), array, array.reshape(9, 9)):
        assert tilewise.estimate(given).tolist() == expected
    assert tilewise.estimate(array[0]) == tilewise.estimate(array[0].ravel()) == expected[0]
    assert tilewise.estimate(array[:1].reshape(1, 9), size=3).tolist() == expected[:1]
    assert tilewise.estimate(boards[0], lambda board: manhattan(board) / 4) == expected[0] / 4
    corners = tilewise.estimate(array, lambda some: some[:, 0, 0], batch=4)
    assert corners.tolist() == array[:, 0, 0].tolist()
    with pytest.raises(ValueError, match=r"boards\[1\]: an unsolvable"):
        tilewise.estimate(["1 2/0 3", "2 1/3 0"], manhattan)
    with pytest.raises(ValueError, match=r"boards\[0\]: tile 1 appears twice"):
        tilewise.estimate(["1 1/0 3", "1 2/0 3"])


def test_a_key_only_names_a_row_and_a_pair_only_names_a_method() -> None:
    rows = tilewise.compare(BOARDS, {"Ida": manhattan, "Auto": ("ida", manhattan)})
    plain = tilewise.compare(BOARDS, "astar,ida")
    assert [row.method for row in rows] == ["Ida", "Auto"]
    assert [row.most_held for row in rows] == [row.most_held for row in plain]
    with pytest.raises(ValueError, match="unknown method"):
        tilewise.compare(BOARDS, [("idaa", manhattan)])


def test_a_varied_limit_may_be_a_number() -> None:
    hard = ["8 6 7/2 5 4/3 0 1"]
    rows = tilewise.compare(hard, "bfs", vary={"time_limit": [1e-6, 60]})
    assert [row.code for row in rows] == ["time-limit", None]
    with pytest.raises(ValueError, match="a bare number counts bytes"):
        tilewise.compare(hard, "bfs", vary={"memory_limit": [512]})
    with pytest.raises(ValueError, match="unknown"):
        tilewise.compare(hard, "genetic", vary={"without": [1]})


def test_a_function_is_compared_as_the_same_named_heuristic_is() -> None:
    array = np.array([Board(board) for board in BOARDS])
    rows = tilewise.compare(array, ["astar,ida", manhattan, ("ida", manhattan)])
    assert [row.method for row in rows[2:]] == ["astar:manhattan", "ida:manhattan"]
    assert [row.generated for row in rows[:2]] == [row.generated for row in rows[2:]]
    # Without a promise, only the two boards that meet the Manhattan bound are proven.
    assert [row.proven for row in rows] == [3, 3, 2, 2]
    named = tilewise.compare(BOARDS, {"=<b>": manhattan, "plain": "bfs"}, admissible=True)
    assert [(row.method, row.proven) for row in named] == [("=<b>", 3), ("plain", 3)]
    assert "\n'=<b>,3," in named.csv()
    assert "<b>" not in named.plot() + named._repr_html_()
    with pytest.raises(ValueError, match="heuristic does not apply"):
        tilewise.compare(BOARDS, [("bfs", manhattan)])


def test_a_study_has_the_files_of_the_command_line(
    program: Callable[..., list[str]], tmp_path: Path
) -> None:
    def steady(text: str) -> list[dict[str, str]]:
        rows = csv.DictReader(io.StringIO(text))
        return [{key: it for key, it in row.items() if "seconds" not in key} for row in rows]

    file, vary = tmp_path / "study.svg", {"mutation_rate": [0, 0.2]}
    rows = tilewise.compare(BOARDS, "genetic:classic", by="distance", vary=vary, runs=3, plot=file)
    flags = "--method genetic:classic --by distance --vary mutation-rate=0,0.2 --runs 3 --csv"
    assert steady(rows.csv()) == steady("\n".join(program("compare", *BOARDS, *flags.split())))
    assert file.read_text(encoding="utf-8") == rows.plot()
    assert str(rows).splitlines()[1].split()[1:5] == ["mutation-rate=0", "3", "3/3", "(44-100%)"]
    with pytest.raises(FileNotFoundError):
        tilewise.compare(BOARDS, plot=tmp_path / "no" / "study.svg")
