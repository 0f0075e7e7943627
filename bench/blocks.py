#!/usr/bin/env python3
"""Times files of blocks and cars, each as one process, and checks every cost against the file.

A .tsv file has a start, a goal and the least number of moves on each line. Any other file has the
lines of Fogleman's Rush Hour database. A peer gets `blocks` or `cars` as its argument and lines of
the first kind as its input, and prints a line for each that starts with the number of moves.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from signature import PROGRAM

SIDE = 6


def with_goal(line: str) -> str:
    """A line of Rush Hour as a start, a goal and the number of moves."""
    moves, board = line.split()[:2]
    start = board.replace("o", ".").replace("x", "=")
    end = (start.index("A") // SIDE + 1) * SIDE
    cars = start.count("A")
    goal = "?" * (end - cars) + "A" * cars + "?" * (len(start) - end)
    rows = ("/".join(it[at : at + SIDE] for at in range(0, len(it), SIDE)) for it in (start, goal))
    return "\t".join([*rows, moves])


def timed(words: list[str], lines: list[str]) -> tuple[list[str], float, float, float]:
    """The output, the seconds by the clock and of the processors, and the peak megabytes."""
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
        source.write("\n".join(lines) + "\n")
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(words, stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{words[0]} ended with {process.returncode}")
        sink.seek(0)
        busy = usage.ru_utime + usage.ru_stime
        return sink.read().splitlines(), seconds, busy, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument("--line", type=int, help="take only this line of each file")
    parser.add_argument("--repeats", type=int, default=3, help="the quickest run counts")
    args = parser.parse_args()
    for file in args.files:
        lines = file.read_text().splitlines()
        lines = lines[args.line - 1 : args.line] if args.line else lines
        pieces = "blocks" if file.suffix == ".tsv" else "cars"
        pairs = lines if pieces == "blocks" else [with_goal(line) for line in lines]
        known = [int(pair.split("\t")[2]) for pair in pairs]
        solve = [str(args.program), "solve", "--json", f"--pieces={pieces}"]
        runs = {
            f"--threads={count}": ([*solve, f"--threads={count}"], lines) for count in args.threads
        }
        if args.peer:
            runs["peer"] = ([str(args.peer), pieces], pairs)
        for name, (words, given) in runs.items():
            results = (timed(words, given) for _ in range(args.repeats))
            output, seconds, busy, megabytes = min(results, key=lambda result: result[1])
            if name == "peer":
                costs = [int(line.split()[0]) for line in output]
            else:
                costs = [it["optimal"] and it["cost"] for it in map(json.loads, output)]
            if costs != known:
                raise SystemExit(f"{file.name}, {name}: not every cost is the known one")
            figures = f"{seconds:.3f} s, {busy:.3f} s of processor time, {megabytes:.0f} MB"
            print(f"{file.name}, {len(lines)} boards, {name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
