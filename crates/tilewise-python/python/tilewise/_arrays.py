"""Proven labels for many boards, as numpy arrays. Only these functions need numpy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ._native import Arrangement, Board, Request, label_boards, label_tiles
from ._options import Array, Boards, ProofOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# An array is converted so many cells at a time, so that it needs no copy of the whole.
CELLS_AT_ONCE = 1 << 20

# What the compiled part gives for a board that is not proven.
UNPROVEN = -2


def distances(boards: Boards | Array, **options: Unpack[ProofOptions]) -> NDArray[np.int64]:
    """The proven distance of each board from the goal, or -1 if it is unsolvable.

    `boards` is an array of shape (boards, rows, columns) or (boards, cells), or anything that
    `solve_many` takes. The options are the puzzle and the limits of `solve`. A limit is for each
    board. If any meets one, the others are still proven, and then it raises `TimeoutError`,
    `MemoryError`, or for nodes `RuntimeError`. That exception, like a `KeyboardInterrupt`, has the
    result as `partial`: a masked array, in which the boards without a proof are masked.

    >>> distances(["1 2/0 3", "0 3/2 1", "2 1/3 0"]).tolist()
    [1, 6, -1]
    """
    import numpy as np

    return np.frombuffer(labels(boards, options, wants_moves=False), np.int64)


def best_moves(boards: Boards | Array, **options: Unpack[ProofOptions]) -> NDArray[np.bool_]:
    """For each board, whether a shortest solution starts with the blank going d, l, r and u.

    It takes what `distances` takes. A board that is solved or unsolvable has no best move.

    >>> best_moves(["1 2/0 3", "0 3/2 1"]).tolist()
    [[False, False, True, False], [True, False, True, False]]
    """
    import numpy as np

    return np.frombuffer(labels(boards, options, wants_moves=True), np.bool_).reshape(-1, 4)


def labels(boards: Any, options: Mapping[str, object], wants_moves: bool) -> bytearray:
    """The bytes of the whole array. An exception gets what is proven, as `partial`."""
    import numpy as np

    if isinstance(boards, Board | Arrangement):
        raise TypeError("boards: give a list or an array of boards, not one board")
    request = Request(options, "analyse").without_moves()
    boards, found = as_array(boards), bytearray()
    is_numeric = type(boards) is np.ndarray and boards.dtype.kind in "iuf"
    if not is_numeric or options.get("read"):
        boards = [entry[:2] for entry in request.boards(boards)]
    elif boards.ndim not in (2, 3) and boards.size:
        raise ValueError(
            f"an array of boards has the shape (boards, rows, columns) or (boards, cells), "
            f"not {boards.shape}"
        )
    try:
        if isinstance(boards, list):
            limits = [label_boards(request, boards, wants_moves, found)]
        else:
            limits = [
                label_tiles(request, tiles, boards.shape[1:], first, wants_moves, found)
                for first, tiles in parts(boards)
            ]
        for limit in filter(None, limits):
            raise limit
    except BaseException as error:
        vars(error)["partial"] = partial(found, len(boards), wants_moves)
        raise
    return found


def as_array(boards: Any) -> Any:
    """A plain array, if `boards` is an array that means the same as one."""
    import numpy as np

    if not np.ma.is_masked(boards):
        return np.asarray(boards) if hasattr(boards, "__array__") else boards
    # A masked cell is a blank. What a 0 beside it means is for the reader of single boards to say.
    is_plain = boards.dtype.kind in "iuf" and not (boards == 0).filled(False).any()
    return boards.filled(0) if is_plain else boards


def parts(array: NDArray[Any]) -> Iterator[tuple[int, bytes]]:
    """Runs of boards as 32-bit tiles, each with the index of its first."""
    import numpy as np

    step = max(1, CELLS_AT_ONCE * len(array) // max(1, array.size))
    for first in range(0, len(array), step):
        given = array[first : first + step]
        with np.errstate(invalid="ignore"):
            tiles = given.astype(np.uint32)
        if (tiles != given).any():
            index = np.argwhere(tiles != given)[0]
            raise ValueError(
                f"boards[{first + index[0]}]: {given[tuple(index)]} is not a tile: "
                "count from 1, with 0 for the blank"
            )
        yield first, tiles.tobytes()


def partial(found: bytearray, count: int, wants_moves: bool) -> Any:
    """The array for `count` boards that starts with `found`, masked where nothing is proven."""
    import numpy as np

    values = np.full((count, 4) if wants_moves else count, UNPROVEN, "i1" if wants_moves else "i8")
    known = np.frombuffer(found, values.dtype)
    values.flat[: len(known)] = known
    data = values == 1 if wants_moves else values
    return np.ma.MaskedArray(
        data, values == UNPROVEN, fill_value=False if wants_moves else UNPROVEN
    )
