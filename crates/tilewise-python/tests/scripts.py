"""Running a script in a new interpreter, which has no tables and has used no method yet."""

import os
import subprocess
import sys
from pathlib import Path

PRELUDE = """
import itertools, os, signal, sys, threading, time, tilewise

def in_child(work, seconds=120):
    if (child := os.fork()) == 0:
        signal.alarm(seconds)
        try:
            print(work(), flush=True)
        except RuntimeError as error:
            print(error, flush=True)
        finally:
            os._exit(0)
    if os.waitpid(child, 0)[1]:
        print("the child hung", flush=True)
"""


def command(script: str) -> list[str]:
    return [sys.executable, "-c", PRELUDE + script]


def printed(script: str, cache: Path) -> list[str]:
    """The lines that the script prints. It must exit with 0."""
    environment = {**os.environ, "TILEWISE_CACHE": str(cache)}
    done = subprocess.run(
        command(script), env=environment, check=True, stdout=subprocess.PIPE, text=True, timeout=300
    )
    return done.stdout.splitlines()
