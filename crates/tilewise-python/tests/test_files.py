"""A file that cannot be read or written raises what `open` raises."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

import pytest

import tilewise

BOARD = "1 2 3/0 4 6/7 5 8"

USES: dict[str, Callable[[Path], object]] = {
    "board": tilewise.solve,
    "Board": tilewise.Board,
    "batch": tilewise.solve_many,
    "stream": lambda file: list(tilewise.solve_each(file)),
    "item": lambda file: tilewise.distances([BOARD, file]),
    "goal": lambda file: tilewise.solve(BOARD, goal=file),
    "tree": lambda file: tilewise.solve(BOARD, method="astar", tree=file),
    "checkpoint": lambda file: tilewise.solve(BOARD, optimal=True, checkpoint=file),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", ["missing/file", "folder", "plain/file"])
def test_the_error_is_that_of_open(tmp_path: Path, use: str, name: str) -> None:
    suffix = ".dot" if use == "tree" else ".txt"
    name += suffix
    (tmp_path / f"folder{suffix}").mkdir()
    (tmp_path / "plain").touch()
    with pytest.raises(OSError, match="Errno") as expected:
        (tmp_path / name).read_text()
    with pytest.raises(type(expected.value)) as raised:
        USES[use](tmp_path / name)
    assert (raised.value.errno, raised.value.filename) == (
        expected.value.errno,
        str(tmp_path / name),
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_other_threads_run_while_a_pipe_is_read(tmp_path: Path) -> None:
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Timer(0.1, pipe.write_text, [BOARD])
    writer.start()
    assert tilewise.solve(pipe).moves == "rdr"
    writer.join()
