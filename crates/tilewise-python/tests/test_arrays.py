"""Distances and best moves as arrays, and heuristics that take arrays."""

import re
import signal
import threading
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import tilewise
from tilewise import Board, _arrays

HARD = "8 6 7/2 5 4/3 0 1"


def shuffled(width: int, height: int, count: int) -> NDArray[Any]:
    """Half of them are unsolvable."""
    tiles = np.tile(np.arange(width * height), (count, 1))
    return np.random.default_rng(1).permuted(tiles, axis=1).reshape(count, height, width)


@pytest.mark.parametrize(
    ("width", "height", "options"),
    [
        (3, 3, {}),
        (2, 4, {"goal": "snail"}),
        (4, 3, {}),
        (3, 1, {}),
        (3, 2, {"metric": "multi"}),
        (3, 2, {"metric": "heavy"}),
        (3, 3, {"goal": "rows"}),
    ],
)
def test_labels_agree_with_analyses(width: int, height: int, options: dict[str, Any]) -> None:
    boards = shuffled(width, height, 60)
    analyses = [tilewise.analyse(board, **options) for board in boards]
    distances = [-1 if each.distance is None else each.distance for each in analyses]
    best = [[way in (each.best_moves or "") for way in "dlru"] for each in analyses]
    assert tilewise.distances(boards, **options).tolist() == distances
    assert tilewise.best_moves(boards, **options).tolist() == best


def test_any_array_and_any_list_give_the_same(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_arrays, "CELLS_AT_ONCE", 40)
    boards = shuffled(3, 2, 50)
    expected = tilewise.distances(boards)
    assert (expected.dtype.name, expected.flags.writeable) == ("int64", True)
    forms: list[Any] = [
        *(boards.astype(kind) for kind in ["u1", ">i4", "f4", "O", "U"]),
        np.asfortranarray(boards),
        np.repeat(boards, 2, axis=0)[::2],
        boards.reshape(50, 6),
        boards.tolist(),
        "\n".join(str(Board(board)) for board in boards),
    ]
    for form in forms:
        assert np.array_equal(tilewise.distances(form, size="3x2"), expected)
    assert np.array_equal(tilewise.distances(boards.transpose(0, 2, 1), read="columns"), expected)
    assert tilewise.best_moves(boards[:0]).shape == (0, 4)


@pytest.mark.parametrize("tile", [-1, 2.5, np.nan, 2**32 + 1, 2**32 - 1, 9, 100])
def test_a_bad_board_is_named(tile: float, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_arrays, "CELLS_AT_ONCE", 40)
    boards = shuffled(3, 3, 20).astype(type(tile))
    boards[13][boards[13] == 1] = tile
    with pytest.raises(ValueError, match=r"^boards\[13\]: "):
        tilewise.distances(boards)


def test_a_long_list_of_mixed_sizes_keeps_its_order() -> None:
    small, large = tilewise.scramble(3, count=9000, seed=1), tilewise.scramble("4x3", seed=1)
    boards = [*small[:5000], large, *small[5000:]]
    lengths = [report.length for report in tilewise.solve_many(boards)]
    assert tilewise.distances(boards).tolist() == lengths


def test_a_shape_that_is_no_list_of_boards_is_refused() -> None:
    boards = shuffled(3, 2, 5)
    for array, size in [(boards[0, 0], None), (boards[0], None), (boards, "2x3"), (boards[0], 2)]:
        with pytest.raises(ValueError, match=r"shape|board"):
            tilewise.distances(array, size=size)
    with pytest.raises(ValueError, match="several blanks"):
        tilewise.best_moves(["1 0/0 2"], goal="1 2/0 0")


@pytest.mark.parametrize("kind", ["i8", "f4", "O"])
def test_a_masked_cell_is_the_blank_as_for_solve(kind: str) -> None:
    plain = shuffled(3, 3, 20)
    boards = np.ma.masked_array(np.where(plain == 0, 5, plain).astype(kind), plain == 0)
    lengths = [tilewise.solve(board).length for board in boards]
    assert tilewise.distances(boards).tolist() == [-1 if it is None else it for it in lengths]
    assert np.array_equal(tilewise.best_moves(boards), tilewise.best_moves(plain))
    hidden = np.ma.masked_equal([[[1, 2], [0, 3]]], 2)
    with pytest.raises(ValueError, match=r"\w+ \w+ ") as alone:
        tilewise.solve(hidden[0])
    with pytest.raises(ValueError, match=re.escape(str(alone.value))):
        tilewise.distances(hidden)


def near_and_far() -> NDArray[Any]:
    """One move from the goal, beyond any proof, unsolvable, and at the goal."""
    near, unsolvable = [*range(1, 35), 0, 35], [2, 1, *range(3, 36), 0]
    return np.array([near, tilewise.scramble(6, seed=1).tiles, unsolvable, [*range(1, 36), 0]])


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist])
def test_a_limit_raises_with_all_that_is_proven(form: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_arrays, "CELLS_AT_ONCE", 3 * 36)
    with pytest.raises(TimeoutError, match=r"boards\[1\]") as late:
        tilewise.distances(form(near_and_far()), time_limit=1)
    assert vars(late.value)["partial"].tolist() == [1, None, -1, 0]
    with pytest.raises(RuntimeError, match="node limit") as raised:
        tilewise.best_moves(form(near_and_far()), node_limit=100_000)
    right, nothing = [False, False, True, False], [False] * 4
    assert vars(raised.value)["partial"].tolist() == [right, [None] * 4, nothing, nothing]


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_keeps_what_is_proven() -> None:
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        tilewise.distances([*near_and_far()[:2], HARD])
    assert vars(raised.value)["partial"].tolist() == [1, None, 31]


def test_a_heuristic_gets_batches_and_its_fractions_count() -> None:
    shapes = []

    def below_one(boards: NDArray[Any]) -> NDArray[Any]:
        shapes.append(boards.shape)
        return (tilewise.distances(boards) / 100).reshape(-1, 1)

    report = tilewise.solve(HARD, method="greedy", heuristic=below_one, batch=3)
    assert (report.length, report.expanded) == (31, 31)
    assert {shape[1:] for shape in shapes} == {(3, 3)}
    assert max(shapes)[0] == 3
    report = tilewise.solve(
        HARD, method="astar", heuristic=tilewise.distances, batch=500, admissible=True
    )
    assert (report.length, report.optimal) == (31, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"heuristic": lambda boards: [1, 2]}, "2 estimates for 1 board"),
        ({"heuristic": lambda boards: [np.nan]}, "not a number"),
        ({"heuristic": lambda boards: np.ma.masked_equal([1], 1)}, "not a number"),
        ({"heuristic": lambda boards: "far"}, "the heuristic's estimates"),
        ({"heuristic": "manhattan"}, "batch applies only to a function"),
        ({"heuristic": len, "batch": 0}, "batch must be at least 1"),
        ({"heuristic": len, "method": "ida"}, "batch does not apply to the method ida"),
    ],
)
def test_a_bad_batch_is_refused(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        tilewise.solve(HARD, **{"method": "astar", "batch": 8, **options})
