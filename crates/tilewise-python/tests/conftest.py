"""Keeps the tests' tables out of the user's cache, and gives them the command line and Ctrl-C."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

os.environ["TILEWISE_CACHE"] = str(ROOT / "target" / "python-tables")


@pytest.fixture
def ctrl_c() -> Iterator[None]:
    """SIGINT raises `KeyboardInterrupt`, even after `./test &` in a script, which ignores it."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture(scope="session")
def program() -> Callable[..., list[str]]:
    """Runs the command line, and gives the lines that it prints."""

    def run(*arguments: str) -> list[str]:
        command = [sys.executable, "-m", "tilewise", *arguments]
        done = subprocess.run(command, check=False, capture_output=True, text=True)
        return (done.stdout or done.stderr).splitlines()

    return run
