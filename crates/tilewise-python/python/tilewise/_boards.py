"""Making boards, and checking boards and moves."""

from typing import Any, overload

from ._native import Board, Request
from ._options import (
    BoardLike,
    Costs,
    Listener,
    Metric,
    Moves,
    Notation,
    Pieces,
    Reading,
    Size,
    Start,
    Time,
    text_of,
)
from ._report import Verdict


class Default(str):
    """A default that can be told from the same word when a caller gives it."""


STANDARD = Default("standard")


def reading(job: str, goal: BoardLike, **options: object) -> Request:
    """The request for one board, whose text may have a goal unless the caller gives another."""
    return Request({"goal": None if goal is STANDARD else goal, **options}, job)


def is_solvable(
    board: BoardLike,
    *,
    goal: BoardLike = STANDARD,
    size: Size | None = None,
    read: Reading | None = None,
    notation: Notation | None = None,
    pieces: Pieces | None = None,
) -> bool:
    """Whether any moves lead from the board to the goal.

    It needs no search, except for some puzzles with both walls and several blanks. If that search
    runs out of memory, it raises `MemoryError`.

    Without `goal`, it is the one that the text gives, or else the standard one.

    >>> is_solvable("1 2 3/4 5 6/8 7 0")
    False
    """
    request = reading("is_solvable", goal, size=size, read=read, notation=notation, pieces=pieces)
    return request.without_moves().is_solvable(*request.board(board)[:2])


def verify(
    board: BoardLike,
    moves: Moves,
    *,
    goal: BoardLike = STANDARD,
    size: Size | None = None,
    read: Reading | None = None,
    notation: Notation | None = None,
    pieces: Pieces | None = None,
    metric: Metric | None = None,
    tile_costs: Costs | None = None,
) -> Verdict:
    """Replay moves, given as text or a list. The verdict is true if they end at the goal.

    Without `notation`, letters, words and arrows are the way the blank goes, numbers are the
    tiles to push, and "5-4" is a tile's cells. With a metric the verdict has the cost.

    >>> print(verify("1 2 3/0 4 6/7 5 8", [4, 5, 8]))
    solved in 3 moves
    """
    puzzle = {"pieces": pieces, "metric": metric, "tile_costs": tile_costs}
    request = reading("verify", goal, size=size, read=read, notation=notation, **puzzle)
    return Verdict(**request.verify(*request.board(board)[:2], text_of(moves)))


# Only the text of a goal tells whether an `Arrangement` comes back, so `Any` stands for that.
@overload
def scramble(
    size: Size | None = None,
    *,
    count: None = None,
    goal: BoardLike = STANDARD,
    board: BoardLike | None = None,
    pieces: Pieces | None = None,
    seed: int | None = None,
    distance: int | None = None,
    metric: Metric | None = None,
    tile_costs: Costs | None = None,
    time_limit: Time | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Board | Any: ...
@overload
def scramble(
    size: Size | None = None,
    *,
    count: int,
    goal: BoardLike = STANDARD,
    board: BoardLike | None = None,
    pieces: Pieces | None = None,
    seed: int | None = None,
    distance: int | None = None,
    metric: Metric | None = None,
    tile_costs: Costs | None = None,
    time_limit: Time | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> list[Board | Any]: ...
@overload
def scramble(
    size: Size | None = None,
    *,
    count: int | None = None,
    goal: BoardLike = STANDARD,
    board: BoardLike | None = None,
    pieces: Pieces | None = None,
    seed: int | None = None,
    distance: str | range,
    metric: Metric | None = None,
    tile_costs: Costs | None = None,
    time_limit: Time | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> list[Board | Any]: ...
def scramble(
    size: Size | None = None,
    *,
    count: int | None = None,
    goal: BoardLike = STANDARD,
    board: BoardLike | None = None,
    pieces: Pieces | None = None,
    seed: int | None = None,
    distance: int | str | range | None = None,
    metric: Metric | None = None,
    tile_costs: Costs | None = None,
    time_limit: Time | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Start | list[Start]:
    """A uniformly random solvable board, or a list of `count` of them.

    The size is 4x4 unless `size` or a written goal gives another. A seed gives the same boards on
    every platform, and the same as the command line. With `distance`, boards are proven exactly
    that many moves from the goal, or with a metric of that least cost; the limits are for that
    proof, and raise `TimeoutError` or `MemoryError`. A goal with letters, walls or repeats gives
    an `Arrangement` in place of a `Board`. A range of distances, "4-12" or `range(4, 13)`, gives a
    list with `count` boards at each. Blocks and cars need a distance, and are those of `board`, or
    else those of the goal.

    >>> scramble("3x3", distance=0)
    Board('1 2 3/4 5 6/7 8 0')
    """
    limits = {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads}
    if distance is None and any(limit is not None for limit in limits.values()):
        raise ValueError("time_limit, memory_limit and threads need distance")
    costs = {"metric": metric, "tile_costs": tile_costs}
    if distance is None and any(cost is not None for cost in costs.values()):
        raise ValueError("metric and tile_costs need distance")
    if distance is None and progress is not None:
        raise ValueError("progress needs distance")
    keywords = {"size": size, "pieces": pieces, "progress": progress, **costs, **limits}
    request = reading("scramble", goal, **keywords)
    posed = None if board is None else request.board(board)[:2]
    if isinstance(distance, range):
        if not distance or distance.step != 1:
            raise ValueError("a range of distances must rise in steps of 1")
        distance = f"{distance[0]}-{distance[-1]}"
    boards = request.scramble(count, seed, distance, posed)
    return boards[0] if count is None and not isinstance(distance, str) else boards
