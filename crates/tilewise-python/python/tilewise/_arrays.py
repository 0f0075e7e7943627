"""Proven labels for many boards, as numpy arrays. Only these functions need numpy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ._native import Arrangement, Board, Request, label_boards, label_tiles
from ._options import Array, Boards, ProofOptions
from ._requests import request_of, without_moves

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# An array is converted so many cells at a time, so that it needs no copy of the whole.
CELLS_AT_ONCE = 1 << 20


def distances(boards: Boards | Array, **options: Unpack[ProofOptions]) -> NDArray[np.int64]:
    """The proven distance of each board from the goal, or -1 if it is unsolvable.

    `boards` is an array of shape (boards, rows, columns) or (boards, cells), or anything that
    `solve_many` takes. The options are the puzzle and the limits of `solve`. A limit raises
    `TimeoutError`, `MemoryError`, or for nodes `RuntimeError`.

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
    import numpy as np

    if isinstance(boards, Board | Arrangement):
        raise TypeError("boards: give a list or an array of boards, not one board")
    request = without_moves(request_of(options))
    array = np.asarray(boards) if hasattr(boards, "__array__") else None
    if array is None or array.dtype.kind not in "iuf" or options.get("read"):
        entries = request.boards(boards if array is None else array)
        return label_boards(request, [entry[:2] for entry in entries], wants_moves)
    if array.ndim not in (2, 3) and array.size:
        raise ValueError(
            f"an array of boards has the shape (boards, rows, columns) or (boards, cells), "
            f"not {array.shape}"
        )
    return bytearray().join(parts(request, array, wants_moves))


def parts(request: Request, array: NDArray[Any], wants_moves: bool) -> Iterator[bytearray]:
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
        yield label_tiles(request, tiles.tobytes(), array.shape[1:], first, wants_moves)
