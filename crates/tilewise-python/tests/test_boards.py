"""The forms of a board, and what needs no search."""

import itertools
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import tilewise
from tilewise import Board

ROWS = [[1, 2, 3], [0, 4, 6], [7, 5, 8]]


@pytest.mark.parametrize(
    "form",
    [
        "1 2 3/0 4 6/7 5 8",
        "123x46758",
        b"3\n1 2 3\n0 4 6\n7 5 8\n",
        ROWS,
        (1, 2, 3, 0, 4, 6, 7, 5, 8),
        [[1, 2, 3], [None, 4, 6], [7, 5, 8]],
        list("123_46758"),
        np.array(ROWS),
        np.array(ROWS, dtype=float),
        np.array(ROWS, dtype=np.uint8).ravel(),
        np.asfortranarray(ROWS),
        list(np.array(ROWS)),
        list(np.array(ROWS).ravel()),
        Board(ROWS),
    ],
)
def test_every_form_gives_the_same_board(form: Any) -> None:
    assert Board(form).tolist() == ROWS
    assert tilewise.solve(form).moves == "rdr"


def test_a_path_is_a_file(tmp_path: Path) -> None:
    file = tmp_path / "board.txt"
    with pytest.raises(FileNotFoundError, match=r"board\.txt"):
        Board(file)
    file.write_text("123046758\n", encoding="utf-16")
    assert Board(file) == Board(ROWS)


def test_the_shape_comes_from_rows_size_or_goal() -> None:
    tiles = [4, 1, 2, 5, 0, 3]
    wide = Board([[4, 1, 2], [5, 0, 3]])
    assert (wide.width, wide.height, wide.tiles) == (3, 2, tuple(tiles))
    assert Board(tiles, "3x2") == Board(tiles, (3, 2)) == wide != Board(tiles, (2, 3))
    assert tilewise.solve(tiles, goal=[[1, 2, 3], [4, 5, 0]]).length == 5
    assert tilewise.solve([[0, 1, 2, 3]]).moves == "rrr"
    assert tilewise.solve([[0], [1], [2], [3]]).moves == "ddd"


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ([[1, 2, 3], [4, 5, 6], [7, 7, 0]], "tile 7 appears twice and tile 8 is missing"),
        ([[1, 2, 3], [4, 5], [7, 8, 0]], "row 2 has 2"),
        ([9, 1, 2, 3, 4, 5, 6, 7, 8, 0], "10 numbers"),
        ([1, 2, 3, -4], "-4 is not a tile"),
        ([1, 2, 0, 3.5], "3.5 is not a tile"),
        ([1, 2, 0, 2**32 + 3], "is not a tile"),
        ([1, 2, 3, float("nan")], "nan is not a tile"),
        (np.zeros((2, 2, 2)), "is not a tile"),
        ([], "there is no board"),
        ("1 2/0 3\n1 2/3 0", "a second board"),
    ],
)
def test_a_malformed_board_is_explained(board: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        tilewise.solve(board)


@pytest.mark.parametrize("board", [None, 123046758, {0, 1, 2, 3}])
def test_other_types_are_no_boards(board: Any) -> None:
    with pytest.raises(TypeError, match="a board is text"):
        tilewise.solve(board)


def test_a_board_is_a_sequence_of_rows() -> None:
    board = Board(ROWS)
    assert (len(board), board[1][2], board[-1], board[:1]) == (3, 6, (7, 5, 8), ((1, 2, 3),))
    assert np.array(board).tolist() == [list(row) for row in board] == ROWS
    assert board.replay("rdr") == board.replay("4 5 8", "numbers") == Board("123456780")
    with pytest.raises(IndexError):
        board[3]
    with pytest.raises(ValueError, match="move 1 is illegal"):
        board.replay("l")


@pytest.mark.parametrize("size", ["3x3", "4x1", "1x4", "2x5", "30x30"])
def test_boards_survive_pickle_and_repr(size: str) -> None:
    board = tilewise.scramble(size, seed=1)
    assert {board} == {pickle.loads(pickle.dumps(board))} == {eval(repr(board))}


def test_solvable_boards_are_those_that_moves_reach() -> None:
    reached = set()
    frontier: list[tuple[int, ...]] = [(1, 2, 3, 4, 5, 0)]
    while frontier:
        tiles = frontier.pop()
        if tiles not in reached:
            reached.add(tiles)
            blank = tiles.index(0)
            for cell in range(6):
                if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                    swap = {0: tiles[cell], tiles[cell]: 0}
                    frontier.append(tuple(swap.get(tile, tile) for tile in tiles))
    every = itertools.permutations(range(6))
    assert {tiles for tiles in every if tilewise.is_solvable(tiles, size="3x2")} == reached


def test_verify_says_where_moves_end() -> None:
    assert tilewise.verify(ROWS, "rdr")
    assert tilewise.verify(ROWS, ["r", "d", "r"])
    assert tilewise.verify(ROWS, np.array([4, 5, 8]))
    assert tilewise.verify(ROWS, "LUL", notation="tile")
    verdict = tilewise.verify(ROWS, "rrr")
    assert (bool(verdict), verdict.length, verdict.end) == (False, 2, Board("123460758"))
    assert "move 3 is illegal" in str(verdict)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_scrambles_are_those_of_the_command_line(program: Callable[..., list[str]]) -> None:
    boards = tilewise.scramble((4, 3), count=5, seed=7, goal="snail")
    expected = program("scramble", "--size=4x3", "--count=5", "--seed=7", "--goal=snail")
    assert list(map(str, boards)) == expected
    assert tilewise.solve(tilewise.scramble(3, distance=20), method="bfs").length == 20
    with pytest.raises(ValueError, match="31"):
        tilewise.scramble(3, distance=32)
    with pytest.raises(ValueError, match="threads need distance"):
        tilewise.scramble(time_limit=1)
    with pytest.raises(ValueError, match="-1 for count"):
        tilewise.scramble(count=-1)


def test_notebooks_get_pictures_or_else_text() -> None:
    still = Board(ROWS)._repr_svg_()
    moving = tilewise.solve(ROWS, notation="numbers")._repr_svg_()
    assert still is not None
    assert moving is not None
    assert len(ElementTree.fromstring(still).findall(".//{*}text")) == 8
    assert len(ElementTree.fromstring(moving).findall(".//{*}animateTransform")) == 3
    assert "unsolvable" in tilewise.solve("123456870")._repr_html_()
    large = tilewise.solve(tilewise.scramble(21), method="constructive")
    assert large.board._repr_svg_() is None
    assert "not proven shortest" in large._repr_html_()


def test_a_spare_number_beside_a_goal_is_noted(caplog: pytest.LogCaptureFixture) -> None:
    assert tilewise.solve("123456708", goal="1 1 2 3 4 5 6 7 8 0").moves == "r"
    assert "1 column before it" in caplog.text


PAIR = "Start: 283164705\nGoal: 123804765"


def test_a_start_and_its_goal_are_one_board() -> None:
    goal = tilewise.Board("123804765")
    report = tilewise.solve(PAIR)
    assert (report.moves, report.goal) == ("uuldr", goal)
    assert tilewise.solve(PAIR, heuristic=lambda _: 0, method="astar").length == 5
    assert tilewise.is_solvable(PAIR)
    assert tilewise.verify(PAIR, ["Up", "Up", "Left", "Down", "Right"])
    reports = tilewise.solve_many([PAIR, "123456708"])
    assert [(each.length, each.goal) for each in reports] == [(5, goal), (1, None)]
    assert [each.line for each in tilewise.solve_many(f"{PAIR}\n{PAIR}", goal="snail")] == [1, 3]
    with pytest.raises(ValueError, match="differs from goal"):
        tilewise.verify(PAIR, "uuldr", goal="standard")
    with pytest.raises(ValueError, match="a start and a goal"):
        tilewise.Board(PAIR)


def test_read_settles_what_the_text_cannot_show() -> None:
    assert tilewise.solve("283164705\n123804765", read="pairs").length == 5
    assert [each.length for each in tilewise.solve_many(["1203", "0213"], read=["pairs"])] == [1]
    assert tilewise.solve("1 0 7 2 4 5 3 6 8", read="columns,strict").moves == "rdr"
    assert tilewise.solve([[1, 4], [2, 0], [3, 5]], read="columns").board.tolist()[0] == [1, 2, 3]
    assert tilewise.solve("D2 R", read="moves", size=4, notation="tile").moves == "LU2"
    assert tilewise.verify("u", "d", read="moves", size=3)
    with pytest.raises(ValueError, match="read='moves' needs size"):
        tilewise.solve("u", read="moves")
    with pytest.raises(ValueError, match="the last start has no goal"):
        tilewise.solve_many(["1203"], read="pairs")


def test_a_doubt_is_refused_with_advice_that_works() -> None:
    two = "1 2 3\n0 4 6\n7 5 8\n\n1 2 3\n4 0 6\n7 5 8"
    with pytest.raises(ValueError, match=r"read='pairs'.*read='list'"):
        tilewise.solve_many(two)
    assert tilewise.solve(two, read="pairs").moves == "r"
    assert [each.moves for each in tilewise.solve_many(two, read="list")] == ["rdr", "dr"]
    assert [each.moves for each in tilewise.solve_many(two.split("\n\n"))] == ["rdr", "dr"]

    blocks = "Start: A A 0/B 0 0\nGoal: 0 A A/B 0 0"
    calls: list[Callable[..., object]] = [
        lambda **more: tilewise.solve(blocks, **more),
        lambda **more: tilewise.analyse(blocks, **more),
        lambda **more: tilewise.is_solvable(blocks, **more),
        lambda **more: tilewise.verify(blocks, "2-3 1-2", **more),
        lambda **more: tilewise.shorten(blocks, "2-3 1-2", **more),
        lambda **more: tilewise.Coach(blocks, **more),
    ]
    for call in calls:
        with pytest.raises(ValueError, match="pieces='tiles'"):
            call()
        call(pieces="tiles")


@pytest.mark.parametrize("blank", [None, "*", "x", -1])
def test_beside_another_blank_a_zero_is_a_tile(blank: Any) -> None:
    assert tilewise.solve([[0, 1], [blank, 2]], notation="numbers").moves == "2"


def test_refusals_and_verdicts_name_keywords() -> None:
    with pytest.raises(ValueError, match="size='4x3' or size='3x4'"):
        tilewise.solve("4 3\n1 2 3 4 5 6 7 8 9 10 0 11")
    assert str(tilewise.verify("123046758", "LUL")).endswith("notation='tile'")
