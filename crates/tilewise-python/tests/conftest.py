"""Keeps the tests' tables out of the user's cache, and gives them the command line and Ctrl-C."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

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
    command = ["cargo", "build", "--quiet", "-p", "tilewise-cli", "--message-format=json"]
    built = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    messages: list[dict[str, Any]] = [json.loads(line) for line in built.stdout.splitlines()]
    (path,) = (message["executable"] for message in messages if message.get("executable"))

    def run(*arguments: str) -> list[str]:
        done = subprocess.run([path, *arguments], check=False, capture_output=True, text=True)
        return (done.stdout or done.stderr).splitlines()

    return run
