"""`solve`, `solve_many` and `solve_each`."""

from __future__ import annotations

from collections.abc import Generator, Sized
from typing import TYPE_CHECKING

from ._batch import entries_to_solve, solve_entries, stream
from ._native import Request
from ._options import BoardLike, Boards, Options
from ._report import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(board: BoardLike, **options: Unpack[Options]) -> Report:
    """Solve a board given as text, a path, nested lists, a flat list, a numpy array or a `Scan`.

    >>> report = solve([[1, 2, 3], [0, 4, 6], [7, 5, 8]])
    >>> report.moves, report.length, report.optimal
    ('rdr', 3, True)

    A cell may also be a letter or a wall, "=". With a written goal, tiles and blanks may repeat.

    The options are the flags of `tilewise solve`; `Options` lists them all. The main ones:

    goal          "standard" (1..N, then the blank), "blank-first", "snail", "rows", "columns",
                  "fringe", or a board, in which "?" is any tile
    metric        "single" (a move costs 1), "multi" (so does a pushed run of tiles) or "heavy"
    tile_costs    what a move of tile 1 costs, of tile 2, and so on
    size          columns by rows, "4x3" or (4, 3), where the board does not show its shape
    read          "pairs", "list", "columns", "moves" or "strict": what the text cannot show
    pieces        "tiles", where the cells with one label could also be a rigid block
    method        "auto", "astar", "dijkstra", "bfs", "dfs", "greedy", "ida", "ids", "beam",
                  "bidirectional", "hill-climbing", "annealing", "genetic" or "constructive"
    heuristic     a name, or a function from a `Board` to an estimate of the moves left
    admissible    true if that function never overestimates, so that answers count as proven
    batch         call that function with a numpy array of up to so many boards instead, of shape
                  (boards, rows, columns), for an array of estimates
    tree          true, or the name of a .svg, .dot or .jsonl file: record the search tree
    steps         true, or the name of a .md, .csv or .html file: record each expansion, with the
                  open and closed lists
    picture, trace, history, plot
                  the names of files to write; in any of them "{n}" is the board's number in a batch
    fitness, selection, crossover, mutation
                  with preset="classic", functions of your own: fitness(board),
                  selection(fitness, count, random), crossover(one, other, random) and
                  mutation(genome, random), where a genome is a list of bits
    optimal       prove the answer shortest, however long that takes
    checkpoint    a file that keeps the finished answers and a proof in progress; the same call
                  goes on from there
    time_limit    seconds, a `timedelta`, or text such as "2m"; gives the best answer by then
    memory_limit  text such as "4GiB", or a number of bytes from 1 MiB up
    threads       the default is one for each core
    progress      a function that is called on this thread with a `Progress`, as the work goes on;
                  an exception from it ends the work and comes out
    notation      "blank" (the way the blank goes), "tile", "numbers" or "cells"

    A malformed board, or an option that does not apply, raises `ValueError`. A board that is
    unsolvable or stopped by a limit is an answer: see `Report.status`.
    """
    request = Request(options)
    return solve_entries(request, [request.board(board)])[0]


def solve_many(boards: Boards, **options: Unpack[Options]) -> list[Report]:
    """Solve boards on all cores, with the options of `solve`. The reports are in input order.

    `boards` is an iterable of boards, or a text or path that holds any number of them. All are
    read first, so a malformed one raises `ValueError` before any search.

    >>> [report.length for report in solve_many(["1 2/0 3", "0 2/1 3"])]
    [1, 2]
    """
    request = Request(options)
    return solve_entries(request, list(entries_to_solve(request, boards)))


def solve_each(boards: Boards, **options: Unpack[Options]) -> Generator[Report, None, None]:
    """`solve_many` in constant memory: each report as soon as it and those before it are ready.

    `boards` may be endless. It is read on the calling thread, up to about a thousand boards ahead,
    so a malformed board raises `ValueError` in its turn, after the reports before it. Closing or
    dropping the generator ends the work.

    >>> from itertools import cycle, islice
    >>> [report.length for report in islice(solve_each(cycle(["1 2/0 3", "0 2/1 3"])), 3)]
    [1, 2, 1]
    """
    request = Request(options)
    return stream(request, entries_to_solve(request, boards), not isinstance(boards, Sized))
