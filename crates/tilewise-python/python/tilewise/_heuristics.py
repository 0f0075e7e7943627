"""The values of a heuristic, and whether it is admissible and consistent."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Arrangement, Board, Request
from ._options import BoardLike, Heuristic, Listener, ProofOptions, Size, Time

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Counterexample:
    """A board that shows a fault in a heuristic. It prints as a sentence."""

    board: Board
    estimate: float
    distance: int | None
    """The true one. That of an inconsistency in a sample may be unknown."""
    move: str | None
    """For an inconsistency: the move of the blank that lowers the estimate by more than 1."""
    board_after: Board | None
    estimate_after: float | None
    _text: str

    __module__ = "tilewise"

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True, repr=False)
class HeuristicCheck:
    """What `check_heuristic` found. It prints as a few sentences, and is true if both hold."""

    admissible: bool
    """Whether it overestimates on none of the boards."""
    consistent: bool
    """Whether it is 0 at the goal, and no move among the boards changes it by more than 1."""
    exhaustive: bool
    """Whether these were all the solvable boards. Only then is passing a proof."""
    boards: int
    mean_share: float
    """The mean of the estimate over the true distance."""
    overestimate: Counterexample | None
    """The board on which it overestimates by most."""
    inconsistency: Counterexample | None
    """The move that lowers it by most, or else the goal if it is not 0 there."""
    _text: str

    __module__ = "tilewise"

    @property
    def counterexample(self) -> Counterexample | None:
        """The `overestimate`, or else the `inconsistency`."""
        return self.overestimate or self.inconsistency

    def __bool__(self) -> bool:
        return self.admissible and self.consistent

    def __repr__(self) -> str:
        return self._text


def check_heuristic(
    f: Heuristic,
    *,
    size: Size | None = None,
    goal: BoardLike | None = None,
    seed: int | None = None,
    batch: int | None = None,
    time_limit: Time | None = None,
    memory_limit: int | str | None = None,
    progress: Listener | None = None,
) -> HeuristicCheck:
    """Hold a function, or a named heuristic, to the true distances of boards.

    The size is the goal's, or else 3x3. Up to 9 cells `f` is asked once about every solvable board.
    Above, it is asked about a sample, which follows from the `seed`.

    >>> check = check_heuristic(lambda board: board.tiles != (1, 2, 3, 0), size="2x2")
    >>> check.admissible, check.consistent, check.exhaustive, check.boards
    (True, True, True, 12)
    """
    limits = {"time_limit": time_limit, "memory_limit": memory_limit, "progress": progress}
    request = Request({"size": size, "goal": goal, **limits}, "scramble")
    return HeuristicCheck(**_native.check_heuristic(request, f, batch, seed))


def estimate(
    board: BoardLike | Iterable[BoardLike],
    heuristic: Heuristic = "manhattan",
    *,
    batch: int | None = None,
    **options: Unpack[ProofOptions],
) -> Any:
    """What a heuristic estimates for a solvable board, or as a numpy array for each of several.

    Several boards are an iterable, or an array of shape (boards, rows, columns) or (boards, cells).
    A named heuristic gives whole numbers, and a function of your own floats.

    >>> [estimate("3 1 2/4 5 6/7 8 0", name) for name in ["manhattan", "linear-conflict"]]
    [4, 6]
    >>> estimate(["1 2/0 3", "0 3/2 1"]).tolist()
    [1, 6]
    """
    request = Request(options, "analyse").without_moves()
    kind = float if callable(heuristic) else int
    given: Any = board
    if not isinstance(given, str | bytes | os.PathLike | Board | Arrangement):
        given = given.tolist() if hasattr(given, "tolist") else given
        given = list(given) if isinstance(given, Iterable) else given
    if not (isinstance(given, list) and has_boards(given, request, options.get("size"))):
        posed = [request.board(given)[:2]]
        return kind(_native.estimate(request, posed, heuristic, batch, many=False)[0])

    import numpy as np

    posed = [entry[:2] for entry in request.boards(given)]
    return np.array(_native.estimate(request, posed, heuristic, batch, many=True), kind)


def has_boards(items: list[Any], request: Request, size: object) -> bool:
    """Whether the `items` are boards, and not the rows or the cells of one board."""

    def is_board(value: Any) -> bool:
        try:
            request.board(value)
        except (TypeError, ValueError):
            return False
        return True

    if not items or isinstance(items[0], os.PathLike | Board | Arrangement):
        return True
    first = items[0]
    if isinstance(first, str | bytes):
        # Text that is too long for a tile is a board, if only a mistyped one.
        is_long = len(first.strip()) > max(6, len(str(len(items))))
        return is_long or (len(first) > 2 and is_board(first))
    if not isinstance(first, Iterable):
        return False
    if any(isinstance(cell, Iterable) and not isinstance(cell, str) for cell in first):
        return True
    if len(items) == 1:
        return size is not None and not is_board(items)
    # The rows of one board have only one blank among them.
    second = items[1] if isinstance(items[1], Iterable) else ()
    return any(blank in list(first) and blank in list(second) for blank in (0, None, "x", "_"))
