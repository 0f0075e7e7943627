"""Homework, its keys and its grades, which are those of the command line."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest

import tilewise

BOARDS = ["1 2 3/0 4 6/7 5 8", "4 1 3/7 2 6/0 5 8"]
Program = Callable[..., list[str]]


@pytest.mark.parametrize(
    ("method", "option", "suffix"),
    [
        ("astar", "steps", "md"),
        ("ida", "steps", "html"),
        ("bfs", "tree", "svg"),
        ("bfs", "trace", "jsonl"),
        ("auto", "picture", "gif"),
        ("genetic", "history", "csv"),
        ("genetic", "plot", "svg"),
    ],
)
def test_every_file_is_the_programs(
    program: Program, tmp_path: Path, method: str, option: str, suffix: str
) -> None:
    more: Any = {"seed": 1, "preset": "classic"} if method == "genetic" else {}
    flags = [f"--{name}={value}" for name, value in more.items()]
    program("solve", *BOARDS, "--method", method, *flags, f"--{option}={tmp_path}/a{{n}}.{suffix}")
    tilewise.solve_many(BOARDS, method=method, **more, **{option: tmp_path / f"b{{n}}.{suffix}"})
    for number in (1, 2):
        theirs, ours = (tmp_path / f"{stem}{number}.{suffix}" for stem in "ab")
        assert ours.read_bytes() == theirs.read_bytes()


def test_a_report_has_its_steps() -> None:
    report = tilewise.solve(BOARDS[0], method="astar", steps=True, undo_moves=True)
    assert str(report.steps).count("dropped: repeats") == 2
    assert tilewise.solve(BOARDS[0], method="astar").steps is None
    with pytest.raises(ValueError, match="steps does not apply"):
        tilewise.solve(BOARDS[0], steps=True)


def test_a_range_of_distances_gives_a_list() -> None:
    boards = tilewise.scramble("3x3", distance=range(4, 6), count=2, seed=1)
    assert [report.length for report in tilewise.solve_many(boards)] == [4, 4, 5, 5]
    assert boards[::2] == tilewise.scramble("3x3", distance="4-5", seed=1)
    with pytest.raises(ValueError, match="steps of 1"):
        tilewise.scramble("3x3", distance=range(4, 9, 2))


def test_grades_are_the_programs_and_names_stay_text(program: Program, tmp_path: Path) -> None:
    boards, file, gone = (tmp_path / name for name in ("boards.txt", "one.txt", "gone.txt"))
    boards.write_text("\n".join(BOARDS))
    file.write_text("1. RLRDR\r\n2. no solution\r\n", encoding="utf-16")
    grades = tilewise.grade(boards, [file, gone])
    assert [each.verdict for each in grades] == ["longer", "wrong", "missing", "missing"]
    given = [{key: it for key, it in asdict(each).items() if it is not None} for each in grades]
    assert given == list(
        map(json.loads, program("grade", *map(str, [boards, file, gone]), "--json"))
    )
    named = tilewise.grade(BOARDS, {"=<b>": file.read_bytes()})
    assert "\n'=<b>,1,longer,5,2," in named.csv()
    assert "<b>" not in named._repr_html_()
    assert "1: longer by 2; 2: wrong" in str(named)
    with pytest.raises(TypeError, match=r"answers\[0\]"):
        tilewise.grade(BOARDS, [7])


@pytest.mark.parametrize(
    "boards",
    [
        "113046758\n123046758\nSecond part\n413726058",
        ["113046758", *BOARDS],
        ["to do", *BOARDS],
        [[1, 1, 3, 0, 4, 6, 7, 5, 8], *BOARDS],
    ],
)
def test_a_malformed_board_keeps_its_number(boards: Any, caplog: pytest.LogCaptureFixture) -> None:
    grades = tilewise.grade(boards, "rdr\nrdr\nuurddr")
    assert [each.verdict for each in grades] == ["unreadable", "shortest", "shortest"]
    assert "the board itself cannot be read" in str(grades[0].reason)
    assert caplog.messages[0].startswith(("line 1: ", "boards[0]: "))
    with pytest.raises(ValueError, match=r"boards\[0\]: tile 1 appears twice"):
        tilewise.grade(["113046758"], "rdr")
