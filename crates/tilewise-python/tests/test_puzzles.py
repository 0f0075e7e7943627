"""Walls, letters, identical tiles, partial goals and costs."""

import pickle
from typing import Any

import pytest

import tilewise
from tilewise import Arrangement, Board

PUZZLES: list[tuple[Any, dict[str, Any]]] = [
    ("3,3,40=215=86", {}),
    ([[4, 0, "="], [2, 1, 5], ["=", 8, 6]], {"metric": "multi"}),
    ([["A", "B", "C"], ["D", None, "F"], ["G", "E", "H"]], {"notation": "numbers"}),
    ([["_", "E", "B"], ["E", "B", "B"]], {"goal": [["E", "E", "B"], ["B", "B", 0]]}),
    ([0, 2, 0, 1, 1, 2], {"goal": [[1, 1, 2], [2, 0, 0]], "tile_costs": [3, 7]}),
    ("8 7 6/2 5 0/4 1 3", {"goal": [[1, 2, 3], ["?"] * 3, ["?"] * 3], "notation": "cells"}),
    ("Start: 8 7 6/2 5 0/4 1 3\nGoal: rows", {}),
]


@pytest.mark.parametrize(("board", "options"), PUZZLES)
def test_an_answer_is_verified_drawn_and_pickled(board: Any, options: dict[str, Any]) -> None:
    report = tilewise.solve(board, **options)
    assert report.optimal
    assert report.moves
    verdict = tilewise.verify(board, report.moves, **options)
    assert (verdict.solved, verdict.length, verdict.cost) == (True, report.length, report.cost)
    assert (report.cost is None) == options.keys().isdisjoint({"metric", "tile_costs"})
    assert not tilewise.verify(board, "", **options)
    assert "<animate" in (report._repr_svg_() or "")
    assert pickle.loads(pickle.dumps(report)) == report
    assert [each.moves for each in tilewise.solve_many([board] * 2, **options)] == [
        report.moves
    ] * 2


def test_the_cost_is_in_the_metric() -> None:
    report = tilewise.solve("8 7 6/2 5 0/4 1 3", metric="multi")
    assert (report.cost, report.lower_bound) == (19, 19)
    assert "cost 19, proven cheapest" in repr(report)
    assert tilewise.solve("1 2/0 3", tile_costs="1, 1, 40").cost == 40


def test_a_board_stays_a_permutation() -> None:
    assert isinstance(tilewise.solve("1 2/0 3", goal="rows").board, Board)
    with pytest.raises(ValueError, match="Arrangement"):
        Board("1 2 =/3 0 4")
    for typo in ("1 1/2 0", [[1, 1], [2, 0]]):
        for goal in ("standard", "1 2/3 0"):
            with pytest.raises(ValueError, match="tile 1 appears twice and tile 3 is missing"):
                tilewise.solve(typo, goal=goal)


def test_an_arrangement_reads_what_it_shows() -> None:
    pieces = Arrangement("r r =/b _ ?")
    assert (pieces.width, pieces.height) == (3, 2)
    assert pieces.tolist() == [["r", "r", "="], ["b", 0, "?"]]
    assert repr(pieces) == "Arrangement('r r =/b 0 ?')"
    assert pieces == Arrangement(pieces.tolist()) == Arrangement(str(pieces))


def test_several_blanks_need_cells() -> None:
    report = tilewise.solve("1 0/0 2", goal="1 2/0 0")
    assert (report.moves, report.notation) == ("4-2", "cells")
    with pytest.raises(ValueError, match="notation='cells'"):
        tilewise.solve("1 0/0 2", goal="1 2/0 0", notation="blank")


def test_pairs_may_repeat_tiles() -> None:
    [report] = tilewise.solve_many([[[1, 1], [0, 2]], [[1, 1], [2, 0]]], read="pairs")
    assert (report.moves, report.goal) == ("r", Arrangement("1 1/2 0"))


def test_solvability_follows_the_pieces() -> None:
    assert not tilewise.is_solvable("2 1/= 0")
    assert not tilewise.is_solvable("2 1 3/4 5 0")
    assert tilewise.is_solvable("2 1 3/4 4 0", goal="1 2 3/4 4 0")


def test_scrambles_have_the_cost_that_was_asked_for() -> None:
    goal = "R R =/B B 0/B R G"
    boards = tilewise.scramble(goal=goal, metric="multi", distance=6, count=3)
    assert all(isinstance(board, Arrangement) for board in boards)
    assert [each.cost for each in tilewise.solve_many(boards, goal=goal, metric="multi")] == [6] * 3
