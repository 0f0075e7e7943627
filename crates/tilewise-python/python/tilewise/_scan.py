"""The board in a screenshot or a photo."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._options import Array, BoardLike, Size, Start, Text


@dataclass(frozen=True, kw_only=True)
class Scan:
    """What an image shows: the fields of the JSON of `tilewise scan`.

    Every function takes it as a board with its own goal, and raises `ValueError` if it is unsure.
    """

    status: str
    """Either read, or unsure for a best guess."""
    board: Start
    """The pieces of a picture are numbered by their homes. Those that look alike share a number."""
    goal: Start | None
    """`None` for the standard one."""
    kind: str
    """Either numbers or picture."""
    corners: tuple[tuple[float, float], ...]
    """The x and y of the grid's corners, in pixels, clockwise from the top left."""
    doubts: tuple[int, ...]
    """The cells to check, counted row by row from 1."""

    __module__ = "tilewise"

    def __str__(self) -> str:
        return str(self.board) if self.goal is None else f"{self.board} -> {self.goal}"

    def _sure_pair(self) -> tuple[Start, Start | None]:
        if self.status != "read":
            raise ValueError(
                f"the scan is unsure of the cells {list(self.doubts)} in '{self}': "
                "check them and the goal, and then give str(scan) or the mended board"
            )
        return self.board, self.goal


def content(name: str, file: Text | bytearray | memoryview) -> bytes:
    if isinstance(file, str | os.PathLike):
        return Path(file).read_bytes()
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    raise TypeError(f"{name} must be a path or the bytes of a file, not {type(file).__name__}")


def scan(
    image: Text | bytearray | memoryview,
    *,
    original: Text | bytearray | memoryview | None = None,
    goal: BoardLike | None = None,
    size: Size | None = None,
    corners: Sequence[Sequence[float]] | Sequence[float] | Array | None = None,
) -> Scan:
    """Read the board in a PNG, JPEG or WebP file, given as its name, its path or its bytes.

    original  an image of the whole picture, or of the solved puzzle
    goal      that of numbered tiles, as a board or its name; a reading must be able to reach it
    size      columns by rows, "4x3" or (4, 3)
    corners   those of the grid, as in `Scan.corners`; with `size` there is always a best guess

    `solve(scan("screenshot.png"))` gives the moves. An image that shows no board, or cannot be
    decoded, raises `ValueError`.
    """
    place = f"{os.fspath(image)}: " if isinstance(image, str | os.PathLike) else ""
    points: Any = corners
    text, board, goal = _native.scan(
        place.encode(errors="replace").decode(),
        content("image", image),
        None if original is None else content("original", original),
        goal,
        size,
        None if points is None else [x for it in points for x in coordinates(it)],
    )
    fields = json.loads(text)
    return Scan(
        status=fields["status"],
        board=board,
        goal=goal,
        kind=fields["kind"],
        corners=tuple((x, y) for x, y in fields["corners"]),
        doubts=tuple(fields.get("doubts", ())),
    )


def coordinates(item: Any) -> list[float]:
    """Those of a point, or a single one."""
    return list(item) if hasattr(item, "__len__") else [item]
