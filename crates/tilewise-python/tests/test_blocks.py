"""Blocks and cars."""

import pickle
from typing import Any

import pytest

import tilewise
from tilewise import Arrangement

KLOTSKI = "ABBC/ABBC/DEEF/DGHF/I..J"
RUSH = "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332"
ROWS = [list(row) for row in KLOTSKI.split("/")]

PUZZLES: list[tuple[Any, dict[str, Any], int]] = [
    (KLOTSKI, {}, 81),
    (ROWS, {"metric": "multi"}, 90),
    (Arrangement(KLOTSKI), {}, 81),
    (RUSH, {}, 60),
    ([["X", "X", "B", 0], [0, 0, "B", 0], [0, 0, 0, 0]], {"pieces": "cars"}, 2),
    ([[1, 1, 0], [0, 0, 2]], {"pieces": "blocks", "goal": [[2, 0, 0], [0, 1, 1]]}, 3),
    ("AA.B/A.CB/..C=/....", {"pieces": "blocks", "goal": "??AA/??A?/????/????"}, 3),
]


@pytest.mark.parametrize(("board", "options", "cost"), PUZZLES)
def test_each_function_takes_them(board: Any, options: dict[str, Any], cost: int) -> None:
    report = tilewise.solve(board, **options)
    assert (report.cost, report.optimal, report.notation) == (cost, True, "pieces")
    assert report.moves is not None
    assert tilewise.verify(board, report.moves, **options).cost == cost
    assert tilewise.shorten(board, report.moves, **options).cost == cost
    assert tilewise.analyse(board, **options).distance == cost
    assert "<animateTransform" in report._repr_html_()
    assert pickle.loads(pickle.dumps(report)).board == report.board


def test_an_arrangement_remembers_its_pieces() -> None:
    cars = Arrangement("XXB./..B./....", pieces="cars")
    assert (cars.pieces, cars.tolist()[1]) == ("cars", [0, 0, "B", 0])
    assert eval(repr(cars)) == cars != Arrangement(cars, pieces="blocks")
    assert tilewise.solve(cars).moves == "B:d X:rr"
    with pytest.raises(ValueError, match="car B is not a straight line"):
        Arrangement(KLOTSKI, pieces="cars")


def test_a_coach_leads_to_the_goal_after_a_slip() -> None:
    coach = tilewise.Coach(KLOTSKI)
    coach.play("G:d H:l")
    played = ["G:d", "H:l"]
    while (hint := coach.hint()) is not None:
        coach.play(hint)
        played.append(hint)
    assert tilewise.verify(KLOTSKI, played)


def test_a_scramble_is_at_its_distance() -> None:
    boards = tilewise.scramble(board=KLOTSKI, distance=40, count=2, seed=1)
    assert [report.cost for report in tilewise.solve_many(boards)] == [40, 40]


def test_what_could_be_either_is_refused() -> None:
    with pytest.raises(ValueError, match="pieces='blocks'"):
        tilewise.solve(KLOTSKI, goal="????/????/????/?BB?/?BB?")
