"""What can be asked about one board, beyond a solution."""

from __future__ import annotations

import operator
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._native import Board, Request
from ._options import BoardLike, Moves, Notation, ProofOptions, WorkOptions, text_of
from ._report import Report
from ._tables import html_table, text_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A table shows no more solutions, and no more mistakes.
MOST_SHOWN = 100


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis:
    """What is proven of a board: the fields of the command line's JSON.

    A field is `None` if it was not asked for, if the board is unsolvable, or if a limit came
    first. It prints as a table, and shows as one in a notebook.
    """

    status: Literal["solved", "unsolvable", "stopped"]
    distance: int | None
    """The length of a shortest solution, or in another metric the least cost."""
    best_moves: str | None
    """Every first move of a shortest solution, in the order "dlru"."""
    count: int | None
    """The number of shortest solutions."""
    solutions: list[str] | None
    mistakes: list[int] | None
    """The numbers, from 1, of the moves after which the least possible total is higher."""
    better_moves: list[str] | None
    """For each mistake, a move that would have lost nothing: "" where the board was solved."""
    losses: list[int] | None
    """For each mistake, by how much the total rose."""
    reaches_goal: bool | None = None
    """Whether the moves that were asked about end at the goal."""
    lower_bound: int | None
    generated: int
    expanded: int
    seconds: float
    reason: str | None
    code: str | None
    board: Board | Any
    goal: Board | Any | None
    """The goal that the input gave this board, if it gave one."""
    notation: Notation

    __module__ = "tilewise"

    def __repr__(self) -> str:
        if self.status != "solved":
            return f"<Analysis {self.status}: {self.reason}>"
        return (
            f"<Analysis distance {self.distance}, best moves {self.best_moves!r}, "
            f"count {self.count}>"
        )

    def __str__(self) -> str:
        return text_table(self._rows())

    def _repr_html_(self) -> str:
        return f"<div>{self.board._repr_svg_() or ''}{html_table(self._rows())}</div>"

    def _rows(self) -> list[tuple[str, str]]:
        mistakes = [
            f"move {number} loses {loss}; better was {better or 'to stop'}"
            for number, loss, better in zip(
                self.mistakes or [], self.losses or [], self.better_moves or [], strict=True
            )
        ]
        ending = "the goal is reached" if self.reaches_goal else "the goal is not reached"
        parts: dict[str, list[Any]] = {
            "distance": [self.distance],
            "best moves": [None if self.best_moves is None else self.best_moves or "none"],
            "count": [self.count],
            "solutions": self.solutions or [],
            "mistakes": ["none"] if self.mistakes == [] else mistakes,
            "ending": [] if self.reaches_goal is None else [ending],
            self.status: [self.reason],
        }
        rows = []
        for name, values in parts.items():
            shown = [str(value) for value in values[:MOST_SHOWN] if value is not None]
            if len(values) > MOST_SHOWN:
                shown.append(f"and {len(values) - MOST_SHOWN} more")
            rows += [("" if index else name, value) for index, value in enumerate(shown)]
        return rows


def analyse(
    board: BoardLike,
    *,
    moves: Moves | None = None,
    solutions: int | Literal["all"] | None = None,
    **options: Unpack[ProofOptions],
) -> Analysis:
    """Prove the distance, every best first move, and the number of shortest solutions.

    With `moves` it finds their mistakes; they need not reach the goal. With `solutions` it lists
    so many shortest ones in the order of the blank's moves, or "all". The options are the puzzle
    and the limits of `solve`.

    >>> analyse("0 3/2 1", solutions="all").solutions
    ['druldr', 'rdlurd']
    >>> analyse("1 2 3/0 4 6/7 5 8", moves="rrldr").mistakes
    [2]
    """
    if solutions != "all" and (isinstance(solutions, str) or operator.index(solutions or 0) < 0):
        raise ValueError(f"solutions is a number from 0, or 'all', not {solutions!r}")
    most = sys.maxsize if isinstance(solutions, str) else solutions and min(solutions, sys.maxsize)
    request = Request(options, "analyse")
    start, goal, _, _ = request.board(board)
    text = None if moves is None else text_of(moves)
    return Analysis(**_native.analyse(request, (start, goal), text, most), board=start, goal=goal)


def shorten(board: BoardLike, moves: Moves, **options: Unpack[WorkOptions]) -> Report:
    """Moves that end on the same board as `moves`, and are never longer.

    Up to 16 cells they are the fewest. Above that, `effort` or `time_limit` buys shorter ones.

    >>> shorten("1 2 3/0 4 6/7 5 8", "urdlurdlurddr")
    <Report 3 moves, proven shortest: 'rdr'>
    """
    request = Request(options, "shorten")
    start, goal, _, _ = request.board(board)
    fields = _native.shorten(request, (start, goal), text_of(moves))
    return Report(**fields, board=start, goal=goal, file=None, line=None)
