"""Boards from images, which are drawn here."""

import json
import math
import pickle
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import tilewise

TILE, GAP, MARGIN = 60, 4, 40
Colour = tuple[int, ...]


def png(side: int, colour: Callable[[int, int], Colour]) -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = (bytes([0, *(it for x in range(side) for it in colour(x, y))]) for y in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    parts = header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


def waves(x: int, y: int) -> Colour:
    def wave(k: int) -> float:
        return math.sin(x / (9 + 5 * k) + y / (31 - 7 * k)) + math.sin(y / (8 + 4 * k) - x / 43)

    return tuple(int(128 + 55 * wave(k)) for k in range(3))


def screenshot(homes: str) -> bytes:
    """Each digit is the home of that cell's piece, from 1, or 0 for the empty cell."""

    def colour(x: int, y: int) -> Colour:
        (column, across), (row, down) = (divmod(it - MARGIN, TILE + GAP) for it in (x, y))
        is_inside = 0 <= column < 3 and 0 <= row < 3 and max(across, down) < TILE
        home = int(homes[3 * row + column]) - 1 if is_inside else -1
        return waves(home % 3 * TILE + across, home // 3 * TILE + down) if home >= 0 else (240,) * 3

    return png(3 * (TILE + GAP) + 2 * MARGIN, colour)


WHOLE = png(3 * TILE, waves)


def test_a_scan_is_that_of_the_command_line(
    tmp_path: Path, program: Callable[..., list[str]]
) -> None:
    path = tmp_path / "shot.png"
    path.write_bytes(screenshot("123046758"))
    found = tilewise.scan(path)
    assert found == tilewise.scan(str(path)) == tilewise.scan(bytearray(path.read_bytes()))
    assert found == pickle.loads(pickle.dumps(found))
    assert (found.board, found.goal) == (tilewise.Board("123046758"), None)
    assert json.loads(program("scan", str(path), "--json")[0]) == {
        "status": found.status,
        "board": str(found),
        "kind": found.kind,
        "corners": [list(corner) for corner in found.corners],
    }
    for corners in (found.corners, np.array(found.corners), np.ravel(found.corners)):
        again = tilewise.scan(path, original=WHOLE, size=3, corners=corners)
        assert tilewise.solve(again).moves == "rdr"


def test_a_scan_brings_its_goal() -> None:
    found = tilewise.scan(screenshot("423056789"), original=WHOLE)
    assert str(found) == "3 1 2/0 4 5/6 7 8 -> 0 1 2/3 4 5/6 7 8"
    assert [report.moves for report in tilewise.solve_many([found, str(found)])] == ["u", "u"]
    assert tilewise.verify(found, "u")
    with pytest.raises(ValueError, match="differs from goal"):
        tilewise.solve(found, goal="snail")
    image = screenshot("423056789")
    assert tilewise.scan(image, original=WHOLE, goal="blank-first") == found
    with pytest.raises(ValueError, match="its own goal"):
        tilewise.scan(image, original=WHOLE, goal="snail")


def test_a_guess_is_never_solved_unawares() -> None:
    found = tilewise.scan(screenshot("123046785"), original=WHOLE)
    assert found.status == "unsure"
    assert found.doubts
    with pytest.raises(ValueError, match="unsure of the cells"):
        tilewise.solve(found)


def test_what_gives_no_board_is_refused_with_its_cause(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="no sliding puzzle"):
        tilewise.scan(screenshot("0" * 9))
    with pytest.raises(ValueError, match="original: this is a GIF"):
        tilewise.scan(WHOLE, original=b"GIF89a")
    with pytest.raises(ValueError, match="corners must be four points"):
        tilewise.scan(WHOLE, corners=[1, 2])
    with pytest.raises(FileNotFoundError):
        tilewise.scan(tmp_path / "gone.png")
    with pytest.raises(TypeError, match="path or the bytes"):
        tilewise.scan([1, 2, 3])  # type: ignore[arg-type]
