"""The types of the arguments. A test holds the options to the table in `tilewise-frontend`."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from os import PathLike
from random import Random
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._native import Arrangement, Board
from ._progress import Progress


class Array(Protocol):
    """A numpy array, or anything else that turns itself into lists."""

    def tolist(self) -> Any: ...


class Scanned(Protocol):
    """A `Scan`."""

    def _sure_pair(self) -> tuple["Start", "Start | None"]: ...


Cell: TypeAlias = int | str | None
Text: TypeAlias = str | bytes | PathLike[str]
Start: TypeAlias = Board | Arrangement
BoardLike: TypeAlias = Start | Text | Sequence[Cell] | Sequence[Sequence[Cell]] | Array | Scanned
Boards: TypeAlias = Text | Iterable[BoardLike]
Size: TypeAlias = str | int | tuple[int, int]
Time: TypeAlias = float | str | timedelta
Notation: TypeAlias = Literal["blank", "tile", "numbers", "cells", "pieces"]
Pieces: TypeAlias = Literal["tiles", "blocks", "cars"]
Metric: TypeAlias = Literal["single", "multi", "heavy", "piece"]
Costs: TypeAlias = str | Sequence[int] | Array
Reading: TypeAlias = str | Sequence[str]
Listener: TypeAlias = Callable[[Progress], object]
Heuristic: TypeAlias = str | Callable[[Board], float] | Callable[[Any], Any]
Selection: TypeAlias = Literal["depleting", "roulette", "tournament"]
Genome: TypeAlias = list[int]
Moves: TypeAlias = str | Iterable[int | str]


class ProofOptions(TypedDict, total=False):
    """The keyword arguments that say what the puzzle is, set the limits, and watch the work."""

    goal: BoardLike | None
    size: Size | None
    read: Reading | None
    pieces: Pieces | None
    metric: Metric | None
    tile_costs: Costs | None
    notation: Notation

    time_limit: Time | None
    node_limit: int | None
    memory_limit: int | str | None
    threads: int | None
    no_vectors: bool
    progress: Listener | None


class WorkOptions(ProofOptions, total=False):
    """The same, for work that need not end in a proof."""

    effort: float | None


class CourseOptions(WorkOptions, total=False):
    """With those, the choices on which textbooks differ."""

    move_order: str | None
    goal_test: str | None
    ties: str | None
    undo_moves: bool


class Options(CourseOptions, total=False):
    """The keyword arguments of `solve`: the command line's flags, with `_` for `-`."""

    method: str
    heuristic: Heuristic | None
    admissible: bool
    batch: int | None
    weight: float | None
    beam_width: int | None
    optimal: bool
    tree: bool | str | PathLike[str] | None
    steps: bool | str | PathLike[str] | None
    trace: str | PathLike[str] | None
    picture: str | PathLike[str] | None
    history: str | PathLike[str] | None
    plot: str | PathLike[str] | None
    checkpoint: str | PathLike[str] | None

    seed: int | None
    preset: str | None
    population: int | None
    generations: int | None
    genome_length: int | None
    fitness: str | Callable[[Board], float] | None
    crossover_rate: float | None
    mutation_rate: float | None
    without: str | Sequence[str] | None
    islands: int | None
    selection: Selection | str | Callable[[list[float], int, Random], Iterable[int]] | None
    crossover: str | Callable[[Genome, Genome, Random], Sequence[Genome] | None] | None
    mutation: Callable[[Genome, Random], Genome | None] | None
    segment_bits: int | None
    mutation_bits: int | None
    mutation_growth: int | None
    elite: int | None


def text_of(moves: Moves) -> str:
    return moves if isinstance(moves, str) else " ".join(map(str, moves))
