"""The generations of a genetic run, and their chart."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import overload

from . import _native
from ._picture import Picture

ROW = struct.Struct("<5d")
# A chart's axis must not overflow.
MOST = 1e300


@dataclass(frozen=True, kw_only=True)
class Generation:
    """A row of `tilewise solve --history`."""

    number: int
    best_fitness: float
    mean_fitness: float
    diversity: float
    """The share of genes in which two individuals differ."""
    best_length: int | None
    """Of the shortest solution so far."""

    __module__ = "tilewise"


@dataclass(frozen=True, repr=False)
class History(Sequence[Generation]):
    """Each generation, or above 2,000 an even sample with the last. A notebook shows its chart."""

    # Packed, since a batch may have millions of them.
    _rows: bytes

    __module__ = "tilewise"

    def __len__(self) -> int:
        return len(self._rows) // ROW.size

    @overload
    def __getitem__(self, index: int) -> Generation: ...
    @overload
    def __getitem__(self, index: slice) -> list[Generation]: ...
    def __getitem__(self, index: int | slice) -> Generation | list[Generation]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        at = range(len(self))[index] * ROW.size
        number, best, mean, diversity, length = ROW.unpack_from(self._rows, at)
        return Generation(
            number=int(number),
            best_fitness=best,
            mean_fitness=mean,
            diversity=diversity,
            best_length=None if length < 0 else int(length),
        )

    def __repr__(self) -> str:
        return f"<History of {len(self)} generations>"

    def _repr_svg_(self) -> str:
        return plot({"": self})


def plot(runs: Mapping[str, History | None]) -> str:
    """Chart the histories of up to six genetic runs, by name, as SVG text that a notebook shows."""
    rows = []
    for name, history in runs.items():
        if not isinstance(history, History):
            raise TypeError(f"{name!r} must be the history of a genetic run, not {history!r}")
        numbers = [
            (it.number, min(it.best_fitness, MOST), min(it.mean_fitness, MOST), it.diversity)
            for it in history
        ]
        rows.append((str(name), numbers))
    return Picture(_native.plot(rows))
