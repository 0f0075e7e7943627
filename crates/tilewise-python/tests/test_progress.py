"""The option `progress`."""

import threading
from collections.abc import Callable
from typing import Any

import pytest

import tilewise
from tilewise import Progress

# No proof of this board is in reach.
HARD = tilewise.scramble("6x6", seed=1)
EASY = "8 6 7/2 5 4/3 0 1"


class EnoughError(Exception):
    pass


def stop(progress: Progress) -> None:
    raise EnoughError


@pytest.mark.parametrize("metric", ["single", "heavy"])
def test_it_is_told_on_the_calling_thread_and_ends_with_the_answer(metric: Any) -> None:
    seen: list[tuple[Progress, threading.Thread]] = []
    report = tilewise.solve(
        HARD,
        metric=metric,
        effort=0.01,
        progress=lambda progress: seen.append((progress, threading.current_thread())),
    )
    assert {thread for _, thread in seen} == {threading.current_thread()}
    assert (seen[-1][0].length, seen[-1][0].cost) == (report.length, report.cost)
    assert report.lower_bound is not None
    for progress, _ in seen:
        assert progress.phase in ("building", "searching")
        assert 0 <= (progress.done or 0) <= 1
        assert (progress.lower_bound or 0) <= report.lower_bound


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: tilewise.solve(HARD, optimal=True, **options),
        lambda **options: tilewise.solve(HARD, method="ida", heuristic=lambda _: 0, **options),
        lambda **options: tilewise.solve_many([HARD, HARD], optimal=True, **options),
        lambda **options: next(tilewise.solve_each([HARD], optimal=True, **options)),
        lambda **options: tilewise.analyse(HARD, **options),
        lambda **options: tilewise.distances([HARD], **options),
        lambda **options: tilewise.compare([HARD], "ida", **options),
        lambda **options: tilewise.Coach(HARD, optimal=True, **options),
    ],
)
def test_its_exception_ends_the_work_and_comes_out(call: Callable[..., object]) -> None:
    with pytest.raises(EnoughError):
        call(progress=stop, time_limit=30, memory_limit="256MiB")


def test_a_keyboard_interrupt_from_it_keeps_the_best_answer() -> None:
    def satisfied(progress: Progress) -> None:
        if progress.length is not None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        tilewise.solve(HARD, optimal=True, progress=satisfied, time_limit=30)
    (report,) = vars(caught.value)["reports"]
    assert report.stopped_by == "interrupted"
    assert tilewise.verify(HARD, report.moves)


def test_shortening_and_a_repair_tell_it_too() -> None:
    seen: list[Progress] = []
    moves = tilewise.solve(HARD, method="constructive").moves
    assert moves is not None
    tilewise.shorten(HARD, moves, effort=0.01, progress=seen.append)
    assert seen
    coach = tilewise.Coach(HARD, effort=0.01, progress=seen.append)
    seen.clear()
    coach.play(next(move for move in HARD.legal_moves() if move != coach.hint()))
    assert seen


def test_it_is_refused_where_it_would_never_be_called() -> None:
    options: Any = {"progress": True}
    with pytest.raises(ValueError, match="progress: it must be a function"):
        tilewise.solve(EASY, **options)
    with pytest.raises(ValueError, match="progress needs distance"):
        tilewise.scramble(progress=stop)
    assert tilewise.solve(EASY, progress=None).length == 31
