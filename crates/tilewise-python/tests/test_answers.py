"""Analyses, shortening, the coach, comparisons and estimates."""

import copy
import json
import logging
import math
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pytest

import tilewise
from tilewise import Board, Coach

EASY = "1 2 3/0 4 6/7 5 8"


def test_an_analysis_has_the_fields_of_the_command_line(program: Callable[..., list[str]]) -> None:
    analysis = tilewise.analyse("087632541", moves="drul", solutions=3)
    (line,) = program("analyse", "087632541", "--moves=drul", "--solutions=3", "--json")
    fields = json.loads(line)
    del fields["line"], fields["seconds"]
    assert {name: getattr(analysis, name) for name in fields} == fields
    assert analysis.count == 64
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_count_is_an_exact_integer() -> None:
    def corridors(row: list[Any]) -> list[list[Any]]:
        return [row, ["="] * 17, row, ["="] * 17, row]

    analysis = tilewise.analyse(corridors(["A"] + [0] * 16), goal=corridors([0] * 16 + ["A"]))
    assert analysis.count == math.factorial(48) // math.factorial(16) ** 3


def test_an_analysis_shows_as_a_table() -> None:
    analysis = tilewise.analyse(EASY, moves=[4, 6, 6, 5, 8], solutions="all")
    assert str(analysis).splitlines() == [
        "distance    3",
        "best moves  r",
        "count       1",
        "solutions   rdr",
        "mistakes    move 2 loses 2; better was d",
        "ending      the goal is reached",
    ]
    assert "<tr><th>best moves</th><td>r</td></tr>" in analysis._repr_html_()
    assert "<th>unsolvable</th>" in tilewise.analyse("2 1/3 0")._repr_html_()
    assert tilewise.analyse("fe169b4c0a73d852", node_limit=100).code == "node-limit"


def test_shortened_moves_end_on_the_same_board() -> None:
    board = tilewise.scramble("6x5", seed=1)
    long = tilewise.solve(board, method="constructive").moves
    assert long
    report = tilewise.shorten(board, long[:-9], effort=0.02)
    assert report.moves
    assert board.replay(report.moves) == board.replay(long[:-9])
    assert len(report.moves) < 0.6 * len(long)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("8 6 7/2 5 4/3 0 1", {"notation": "tile"}),
        ("8 6 7/2 5 4/3 0 1", {"notation": "numbers", "metric": "heavy"}),
        ("0 R B/R 0 B", {"goal": "B B 0/R R 0"}),
        (tilewise.scramble("7x7", seed=1), {"effort": 0.01}),
    ],
)
def test_hints_lead_to_the_goal_and_can_be_undone(board: Any, options: dict[str, Any]) -> None:
    coach = Coach(board, **options)
    start, hints = (coach.board, coach.moves_left), []
    while hint := coach.hint():
        coach.play(hint)
        hints.append(hint)
        assert coach.moves_left == start[1] - len(hints)
    rules = {name: value for name, value in options.items() if name != "effort"}
    assert tilewise.verify(board, hints, **rules)
    assert list(iter(coach.undo, None)) == hints[::-1]
    assert (coach.board, coach.moves_left) == start


def test_an_illegal_move_changes_nothing() -> None:
    coach = Coach(EASY)
    with pytest.raises(ValueError, match="move 3"):
        coach.play("rrr")
    assert (coach.board, coach.moves_left, coach.optimal) == (Board(EASY), 3, True)


def test_a_comparison_has_the_rows_of_the_command_line(
    program: Callable[..., list[str]], caplog: pytest.LogCaptureFixture
) -> None:
    boards, methods = [EASY, "2 1/3 0", "2 3 4/1 5 0/7 6 8"], "astar:misplaced,genetic:classic"
    with caplog.at_level(logging.WARNING, "tilewise"):
        comparison = tilewise.compare(boards, methods.split(","), seed=3)
    assert "boards[1]: unsolvable" in caplog.text
    lines = program("compare", *boards, f"--method={methods}", "--seed=3", "--json")
    expected = [tilewise.Row(**{**json.loads(line), "seconds": 0}) for line in lines]
    assert [replace(row, seconds=0) for row in comparison] == expected
    assert str(comparison).splitlines()[1].split()[:4] == [
        "astar:misplaced",
        "2/2",
        "11.0",
        "1.000",
    ]
    assert "<tr><th>astar:misplaced</th><td>2/2</td>" in comparison._repr_html_()
    assert len(tilewise.compare([EASY])) == 6


def test_estimates_and_legal_moves() -> None:
    assert tilewise.estimate("1 2/0 3", "misplaced", goal="0 2/1 3") == 1
    assert [Board(text).legal_moves() for text in ["0 1/2 3", "1 2 3/4 0 5/6 7 8"]] == [
        "dr",
        "dlru",
    ]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: tilewise.analyse(EASY, moves="l"), ValueError, "move 1"),
        (lambda: tilewise.analyse(EASY, solutions=-1), ValueError, "solutions is"),
        (lambda: tilewise.analyse(EASY, solutions="some"), ValueError, "solutions is"),
        (lambda: tilewise.analyse(EASY, method="bfs"), TypeError, "method"),
        (lambda: tilewise.shorten(EASY, "rrr"), ValueError, "move 3"),
        (lambda: Coach("2 1/3 0"), ValueError, "parity|swap"),
        (lambda: tilewise.estimate(EASY, "magic"), ValueError, "unknown heuristic"),
        (lambda: tilewise.compare([EASY], "bfs", seed=1), ValueError, "seed applies only"),
        (lambda: tilewise.distances(Board(EASY)), TypeError, "not one board"),
        (lambda: tilewise.compare(["2 1/3 0"]), ValueError, "no solvable board"),
    ],
)
def test_bad_input_names_its_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


def test_only_the_arrays_need_numpy() -> None:
    script = "import sys; sys.modules['numpy'] = None; import tilewise; tilewise.analyse('1 2/0 3')"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_copy_of_a_coach_plays_alone() -> None:
    coach = tilewise.Coach(EASY)
    copy.copy(coach).play("r")
    copy.deepcopy(coach).play("u")
    assert coach.moves_left == 3


def test_what_would_be_ignored_or_misread_is_refused() -> None:
    functions: list[Any] = [tilewise.best_moves, tilewise.distances, tilewise.compare]
    for function in [*functions, tilewise.estimate, tilewise.is_solvable]:
        with pytest.raises(ValueError, match="notation applies only to read='moves'"):
            function(EASY, notation="tile")
    with pytest.raises(TypeError, match="give names"):
        tilewise.compare([EASY], {"astar": 7})
    with pytest.raises(ValueError, match="written in two ways"):
        tilewise.solve([[1, 0], [0, None]], goal=[[0, 1], [0, None]])
    with pytest.raises(ValueError, match="tree takes only one"):
        tilewise.solve_many([EASY, EASY], method="bfs", tree="tree.svg")
    with pytest.raises(OSError, match=r"no.folder\.svg"):
        tilewise.solve(EASY, method="bfs", tree="no/folder.svg")


def test_an_analysis_says_whether_the_moves_reach_the_goal() -> None:
    board = "1 2 3/0 4 6/7 5 8"
    short, whole = (tilewise.analyse(board, moves=moves) for moves in ["rd", "rdr"])
    assert (short.mistakes, short.reaches_goal, whole.reaches_goal) == ([], False, True)
    assert "the goal is not reached" in str(short)
    assert tilewise.analyse(board).reaches_goal is None
