"""Several methods on the same boards."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._options import Boards, CourseOptions
from ._tables import html_table, text_table

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Row:
    """One method's figures: the fields of the JSON of `tilewise compare`.

    Work is a mean over all the boards.
    """

    method: str
    boards: int
    solved: int
    proven: int
    """How many answers the method itself proved shortest."""
    length: float | None
    """The mean over the boards that any method solved, or `None` if this one missed some."""
    cost: float | None
    """With a metric, of which `proven` and the ratio then speak."""
    length_ratio: float | None
    """The total length over the total of the shortest lengths, or of their lower bounds."""
    length_ratio_exact: bool | None
    """False if a lower bound stands in for a shortest length, so that the ratio may be less."""
    generated: float | None
    expanded: float | None
    branching_factor: float | None
    most_held: float | None
    depth: float | None
    seconds: float | None
    reason: str | None
    """Why some boards were not solved."""
    code: str | None

    __module__ = "tilewise"


class Comparison(list[Row]):
    """A `Row` for each method. It prints as a table, and shows as one in a notebook."""

    __module__ = "tilewise"
    _is_priced = False

    def __str__(self) -> str:
        return text_table(self._cells())

    def _repr_html_(self) -> str:
        header, *rows = self._cells()
        return html_table(rows, header)

    def _cells(self) -> list[list[str]]:
        def figure(value: float | None, form: str) -> str:
            return "-" if value is None else format(value, form)

        is_priced = self._is_priced or any(row.cost is not None for row in self)
        quality = ["cost", "/cheapest"] if is_priced else ["length", "/shortest"]
        work = ["generated", "expanded", "branching", "held", "seconds"]
        return [["method", "solved", *quality, *work, ""]] + [
            [
                row.method,
                f"{row.solved}/{row.boards}",
                figure(row.cost if is_priced else row.length, ".1f"),
                "≤" * (row.length_ratio_exact is False) + figure(row.length_ratio, ".3f"),
                figure(row.generated, ",.0f"),
                figure(row.expanded, ",.0f"),
                figure(row.branching_factor, ".2f"),
                figure(row.most_held, ",.0f"),
                figure(row.seconds, ".6f"),
                row.reason or "",
            ]
            for row in self
        ]


def compare(
    boards: Boards,
    methods: str | Iterable[str] | None = None,
    *,
    seed: int | None = None,
    **options: Unpack[CourseOptions],
) -> Comparison:
    """Run several methods on the same boards, as `tilewise compare` does.

    A method may have a heuristic or weight, a beam width or a genetic preset after a colon:
    "astar:linear-conflict:1.5", "beam:1000", "genetic:classic". Without `time_limit`, the textbook
    searches get five seconds for each board. Unsolvable boards are left out, with a warning.

    >>> [(row.method, row.length) for row in compare(["1 2/0 3", "0 3/2 1"], ["bfs", "ida"])]
    [('bfs', 3.5), ('ida', 3.5)]
    """
    if isinstance(methods, Mapping):
        raise TypeError("methods: give names; a heuristic of your own is for `solve_many`")
    request = _native.Request({**options, "seed": seed}, "compare").without_moves()
    names = methods if methods is None or isinstance(methods, str) else ",".join(methods)
    posed = [entry[:2] for entry in request.boards(boards)]
    rows, is_priced = _native.compare(request, posed, names)
    comparison = Comparison(Row(**fields) for fields in json.loads(rows))
    comparison._is_priced = is_priced
    return comparison
