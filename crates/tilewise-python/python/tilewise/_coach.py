"""Hints for a game in progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._native import Board, Game, Request
from ._options import BoardLike, WorkOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Coach:
    """Hints that always lead to the goal, on a board of any size and kind.

    A coach keeps a whole solution, its plan. A move that follows the plan costs no search, and
    lowers `moves_left` by one. After any other move the plan is repaired: at worst it takes that
    move back. The first plan and each repair take about a second at most, unless `optimal`,
    `effort` or `time_limit` asks for more. The property `optimal` says whether the plan is proven.

    The options are the puzzle, the limits, `effort`, `optimal` and `progress` of `solve`. An
    unsolvable board raises `ValueError`.

    >>> coach = Coach("1 2 3/0 4 6/7 5 8")
    >>> coach.play("u")
    >>> coach.hint(), coach.moves_left
    ('d', 4)
    """

    __module__ = "tilewise"

    def __init__(
        self, board: BoardLike, *, optimal: bool = False, **options: Unpack[WorkOptions]
    ) -> None:
        request = Request({**options, "optimal": optimal}, "coach")
        self._game = Game(request, request.board(board)[:2])
        self._progress = options.get("progress")

    @property
    def board(self) -> Board | Any:
        """The board after the moves so far."""
        return self._game.board()

    @property
    def moves_left(self) -> int:
        """The single-tile moves of the plan."""
        return self._game.moves_left()

    @property
    def optimal(self) -> bool:
        """Whether the plan is proven shortest, or in another metric cheapest."""
        return self._game.is_optimal()

    def hint(self) -> str | None:
        """The next move of the plan, in the notation of the options. There is none at the goal."""
        return self._game.hint()

    def play(self, move: str | int) -> None:
        """Make a move, or several: the way the blank goes, or the tile to push.

        An illegal one raises `ValueError`, and changes nothing.
        """
        if move is None:
            raise TypeError("play needs a move, and at the goal there is no hint")
        self._game.play(str(move), self._progress)

    def undo(self) -> str | None:
        """Take back the last single-tile move, if any, and return it. The plan is as it was."""
        return self._game.undo()

    def __copy__(self) -> Coach:
        """A second game, which goes its own way."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _game=self._game.copy())
        return other

    def __deepcopy__(self, memo: object) -> Coach:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Coach hint {self.hint()!r}, moves left {self.moves_left}>"
