"""What the option `progress` is told."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """Where a call stands. A field is `None` until it is known.

    Of several boards it describes the first that has no answer yet.
    """

    phase: str
    """It is "building" while a table is being built, and otherwise "searching"."""
    done: float | None
    """The share of this table or this iteration that is done, from 0 to 1."""
    lower_bound: int | None
    """No solution is shorter, or with a metric cheaper."""
    generated: int | None
    length: int | None
    """Of the best solution so far. Boards that are searched side by side have none."""
    cost: int | None
    """Of the same, with a metric."""

    __module__ = "tilewise"
