"""Several methods on the same boards."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._options import Array, Boards, CourseOptions, Heuristic
from ._picture import Picture
from ._tables import html_table, text_table

if TYPE_CHECKING:
    from typing_extensions import Unpack

Entrant: TypeAlias = Heuristic | tuple[str, Heuristic]
Methods: TypeAlias = Heuristic | Iterable[Entrant] | Mapping[str, Entrant]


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
    setting: str | None = None
    """With `vary`: such as "mutation-rate=0.05", if the method takes the option."""
    distance: int | None = None
    """With `by`: the shortest length of its boards, if that is proven."""
    attempts: int | None = None
    """With `runs`: those on all the boards, of which `solved`, `proven` and `reason` then speak."""
    solved_share: float | None = None
    # With `runs`: the ends of each 95% confidence interval.
    solved_share_low: float | None = None
    solved_share_high: float | None = None
    length_low: float | None = None
    length_high: float | None = None
    length_ratio_low: float | None = None
    length_ratio_high: float | None = None
    generated_low: float | None = None
    generated_high: float | None = None
    expanded_low: float | None = None
    expanded_high: float | None = None
    branching_factor_low: float | None = None
    branching_factor_high: float | None = None
    most_held_low: float | None = None
    most_held_high: float | None = None
    depth_low: float | None = None
    depth_high: float | None = None
    seconds_low: float | None = None
    seconds_high: float | None = None
    cost_low: float | None = None
    cost_high: float | None = None

    __module__ = "tilewise"


class Comparison(list[Row]):
    """A `Row` for each method. It prints as a table, and shows as one in a notebook."""

    __module__ = "tilewise"
    _is_priced = False
    _csv: str
    _chart: str

    def __str__(self) -> str:
        return text_table(self._cells())

    def _repr_html_(self) -> str:
        header, *rows = self._cells()
        return html_table(rows, header)

    def csv(self) -> str:
        """The text of `tilewise compare --csv`."""
        return self._csv

    def plot(self) -> str:
        """The chart of `tilewise compare --plot`, as SVG text that a notebook shows."""
        return Picture(self._chart)

    def _cells(self) -> list[list[str]]:
        is_priced = self._is_priced or any(row.cost is not None for row in self)
        quality = ["cost", "/cheapest"] if is_priced else ["length", "/shortest"]
        work = ["generated", "expanded", "branching", "held", "seconds"]
        keys = [
            key
            for key in ("setting", "distance")
            if any(getattr(row, key) is not None for row in self)
        ]
        return [["method", *keys, "solved", *quality, *work, ""]] + [
            [
                row.method,
                *(figure(row, key, "") for key in keys),
                solved(row),
                figure(row, quality[0], ".1f"),
                "≤" * (row.length_ratio_exact is False) + figure(row, "length_ratio", ".3f"),
                figure(row, "generated", ",.0f"),
                figure(row, "expanded", ",.0f"),
                figure(row, "branching_factor", ".2f"),
                figure(row, "most_held", ",.0f"),
                figure(row, "seconds", ".6f"),
                row.reason or "",
            ]
            for row in self
        ]


def figure(row: Row, name: str, form: str) -> str:
    """The field with this `name`, and the margin of its interval if it has one."""
    value, high = getattr(row, name), getattr(row, f"{name}_high", None)
    if value is None:
        return "-"
    return format(value, form) + ("" if high is None else f" ±{high - value:{form}}")


def solved(row: Row) -> str:
    count = f"{row.solved}/{row.attempts or row.boards}"
    low, high = row.solved_share_low, row.solved_share_high
    return count if low is None or high is None else f"{count} ({100 * low:.0f}-{high:.0%})"


def compare(
    boards: Boards | Array,
    methods: Methods | None = None,
    *,
    seed: int | None = None,
    by: Literal["distance"] | None = None,
    vary: str | Mapping[str, Iterable[object]] | None = None,
    runs: int | None = None,
    plot: str | PathLike[str] | None = None,
    admissible: bool = False,
    batch: int | None = None,
    **options: Unpack[CourseOptions],
) -> Comparison:
    """Run several methods on the same boards, as `tilewise compare` does.

    A method may have a heuristic or weight, a beam width or a genetic preset after a colon:
    "astar:linear-conflict:1.5", "beam:1000", "genetic:classic". A function stands for A* with that
    heuristic, and `("ida", function)` for another method with it. A mapping names the rows.
    Without `time_limit`, the textbook searches get five seconds for each board. Unsolvable boards
    are left out, with a warning.

    `by="distance"` gives a row for each shortest length, and `vary={"weight": [1, 2]}` one for each
    value. `runs` is the number of seeds on each board, and gives each mean a 95% interval.

    >>> [(row.method, row.length) for row in compare(["1 2/0 3", "0 3/2 1"], ["bfs", "ida"])]
    [('bfs', 3.5), ('ida', 3.5)]
    """
    request = _native.Request({**options, "seed": seed}, "compare").without_moves()
    posed = [entry[:2] for entry in request.boards(boards)]  # type: ignore[arg-type]
    study: dict[str, object] = {"by": by, "vary": written(vary), "runs": runs}
    own = {**study, "plot": plot, "admissible": admissible, "batch": batch}
    listed = None if methods is None else entrants(methods)
    rows, is_priced, csv, chart = _native.compare(request, posed, listed, own)
    comparison = Comparison(Row(**fields) for fields in json.loads(rows))
    comparison._is_priced, comparison._csv, comparison._chart = is_priced, csv, chart
    return comparison


def entrants(methods: Methods) -> list[tuple[str | None, str, Heuristic | None]]:
    """For each row: its name unless that is the method's, its method, and its function."""
    listed = [methods] if isinstance(methods, str) or callable(methods) else methods
    named = listed.items() if isinstance(listed, Mapping) else [(None, it) for it in listed]
    found: list[tuple[str | None, str, Heuristic | None]] = []
    for key, item in named:
        name = None if key is None else str(key)
        if isinstance(item, str):
            parts = item.split(",") if name is None else [item]
            found.extend((name, method, None) for method in parts)
            continue
        method, function = item if isinstance(item, tuple) and len(item) == 2 else ("astar", item)
        if not (isinstance(method, str) and callable(function)):
            kinds = "names, functions, or pairs of a method and a function"
            raise TypeError(f"methods: give {kinds}, not {type(item).__name__}")
        own = f"{method}:{getattr(function, '__name__', 'custom')}"
        found.append((own if name is None else name, method, function))
    if not found:
        raise ValueError("methods: give at least one")
    return found


def written(vary: str | Mapping[str, Iterable[object]] | None) -> str | None:
    """`vary` as the command line takes it."""

    def word(value: object) -> str:
        if isinstance(value, timedelta):
            return f"{value.total_seconds():f}s"
        if isinstance(value, list | tuple):
            return "+".join(value) or "default"
        if isinstance(value, bool):
            return str(value).lower()
        return "default" if value is None else str(value).replace(",", "+")

    if not isinstance(vary, Mapping):
        return vary
    if len(vary) != 1:
        raise ValueError(f"vary takes one option, not {len(vary)}")
    ((option, values),) = vary.items()
    return f"{option}={values if isinstance(values, str) else ','.join(map(word, values))}"
