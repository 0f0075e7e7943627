"""What `solve` and `verify` return."""

import html
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from ._history import History
from ._native import Board, Request
from ._options import Notation


class Historied:
    """Keeps the history out of `vars` and `asdict`, which programs take for the JSON fields."""

    __slots__ = ("history",)

    if not TYPE_CHECKING:

        def __post_init__(self, history: History | None) -> None:
            object.__setattr__(self, "history", history)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {name: getattr(self, name) for name in Historied.__slots__}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in ({"history": None} | state).items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True, repr=False)
class Report(Historied):
    """One board's answer: the fields of the command line's JSON, `None` where one does not apply.

    In a notebook it shows as an animation of the moves, with its history or its tree.
    """

    status: Literal["solved", "unsolvable", "stopped"]
    moves: str | None
    """The solution, in `notation`."""
    length: int | None
    """Its single-tile moves."""
    cost: int | None = None
    """What it costs, in a metric other than "single"."""
    optimal: bool | None
    """Whether it is proven shortest, or in another metric cheapest."""
    lower_bound: int | None
    """Proven: no solution is shorter, or in another metric cheaper. Given when stopped too."""
    method: str
    generated: int
    expanded: int
    most_held: int | None
    depth: int | None
    generations: int | None
    seed: int | None
    seconds: float
    """Search time, without building tables."""
    reason: str | None
    """Why there is no solution, as a sentence."""
    code: str | None = None
    """Beside every reason, a stable word for programs: `parity`, `time-limit`."""
    stopped_by: str | None = None
    """On a solution whose search did not run to its end: the code of the limit or signal."""
    file: str | None
    line: int | None
    """Where the board starts, for `solve_many` on text or a file."""
    board: Board | Any
    """The board that was given. It is an `Arrangement` unless it is the tiles 1 to N."""
    goal: Board | Any | None = None
    """The goal that the input gave this board, if it gave one: like `board`, or a name."""
    notation: Notation
    if TYPE_CHECKING:
        history: History | None = None
        """The generations of the genetic method."""
    else:
        history: InitVar[History | None] = None
    tree: str | None = None
    """With the option `tree`: the search tree as SVG text, which a notebook shows."""
    steps: str | None = None
    """With the option `steps`: each expansion as Markdown text, which a notebook shows."""

    __module__ = "tilewise"

    def __repr__(self) -> str:
        if self.moves is None:
            return f"<Report {self._summary()}>"
        moves = self.moves if len(self.moves) <= 200 else self.moves[:200] + "..."
        return f"<Report {self._summary()}: {moves!r}>"

    def _repr_svg_(self) -> str | None:
        if self.moves is None:
            return None
        return Request({"notation": self.notation}).draw(self.board, self.moves)

    def _repr_html_(self) -> str:
        picture = self._repr_svg_() or self.board._repr_svg_() or ""
        more = self.history._repr_svg_() if self.history else self.tree
        more = f'<div style="overflow: auto">{more}</div>' if more else ""
        return f"<div>{picture}<p>{html.escape(self._summary())}</p>{more}</div>"

    def _summary(self) -> str:
        if self.length is None:
            return f"{self.status}: {self.reason}"
        moves = "1 move" if self.length == 1 else f"{self.length} moves"
        best, has = "shortest", "has"
        if self.cost is not None:
            moves, best, has = f"{moves}, cost {self.cost}", "cheapest", "costs"
        if self.optimal:
            return f"{moves}, proven {best}"
        return f"{moves}, not proven {best}; the {best} {has} at least {self.lower_bound}"


# The field's default would hide the slot.
del Report.history


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether moves solve a board. It is true if they do, and prints as a sentence."""

    solved: bool
    length: int
    """The single-tile moves that were made, before any illegal one."""
    cost: int | None = None
    """What those moves cost, in a metric other than "single"."""
    end: Board | Any
    """The board after those moves."""
    illegal: str | None
    """Which move is the first illegal one, and why."""
    solves_as: Notation | None
    """The opposite notation, if the moves fail as they were read but succeed in that one."""
    _sentence: str = field(repr=False)

    __module__ = "tilewise"

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return self._sentence
