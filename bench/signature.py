#!/usr/bin/env python3
"""A fixed set of boards whose moves and nodes show whether a change has altered a search.

It solves them on one thread with an empty cache, and compares a hash of the moves and the nodes
with `signature.txt`. A change that is meant to alter them writes that file again with `--record`.
With `--baseline` it also times another program in turn, and gives the ratio of the least times.
"""

import argparse
import hashlib
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"
RECORD = Path(__file__).with_name("signature.txt")

WALL = "--goal=1,2,3,4/5,=,6,7/8,9,10,11/12,13,14,0"
SMALL_WALL = "--goal=1,2,3,4/5,=,6,7/8,9,10,0"

# The options of `scramble`, and those of `solve`.
SETS = {
    "4x4": ("--size=4x4 --count=30", ""),
    "5x5": ("--size=5x5 --count=6 --distance=70", "--optimal"),
    "7x7": ("--size=7x7 --count=2", "--effort=0.25"),
    "30x30": ("--size=30x30 --count=1", "--effort=0.25"),
    "100x100 walk": ("--size=100x100 --count=2 --distance=300", "--effort=0.25"),
    "astar": ("--size=3x3 --count=2000", "--method=astar"),
    "ida": ("--size=4x3 --count=30", "--method=ida --heuristic=linear-conflict"),
    "genetic": ("--size=4x4 --count=2", "--method=genetic --seed=1 --effort=0.25"),
    "genetic 7x7": ("--size=7x7 --count=1", "--method=genetic --seed=1 --effort=0.25"),
    "multi-tile": ("--size=4x3 --count=200", "--metric=multi"),
    "heavy": ("--size=4x3 --count=5", "--metric=heavy"),
    "walled": (f"{WALL} --count=2", WALL),
    "walled 4x3": (f"{SMALL_WALL} --count=20", SMALL_WALL),
    "multi-tile 6x6": ("--size=6x6 --count=1", "--metric=multi --effort=0.25"),
}

# The nodes of a variant depend on the tables that earlier boards have left, so they are not kept.
VARIANTS = ("multi-tile", "heavy", "walled")


def run(program: Path, words: list[str], boards: str = "") -> tuple[str, float]:
    """The output, and the processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "TILEWISE_CACHE": cache}
        done = subprocess.run(
            [program, *words],
            input=boards,
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def solve(program: Path, name: str, boards: str) -> tuple[str, float]:
    """The line of the signature for one set, and the time."""
    limits = ["--threads=1", "--memory-limit=2GB"]
    output, seconds = run(program, ["solve", "--json", *limits, *SETS[name][1].split()], boards)
    answers = [json.loads(line) for line in output.splitlines()]
    moves = hashlib.sha256(" ".join(answer["moves"] for answer in answers).encode()).hexdigest()
    nodes = f", {sum(answer['generated'] for answer in answers)} nodes"
    return f"{name}: moves {moves[:12]}{'' if name.startswith(VARIANTS) else nodes}", seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--baseline", type=Path, help="a program to time beside it")
    parser.add_argument("--sets", choices=SETS, nargs="+", default=list(SETS))
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--record", action="store_true")
    args = parser.parse_args()
    programs = [args.program, *([args.baseline] if args.baseline else [])]
    recorded = [] if args.record else RECORD.read_text().splitlines()
    lines, totals = [], [0.0] * len(programs)
    for name in args.sets:
        boards, _ = run(args.program, ["scramble", "--seed=1", *SETS[name][0].split()])
        turns = [[solve(each, name, boards) for each in programs] for _ in range(args.repeats)]
        times = [min(seconds for _, seconds in runs) for runs in zip(*turns, strict=True)]
        totals = [total + seconds for total, seconds in zip(totals, times, strict=True)]
        lines.append(turns[0][0][0])
        ratio = f", {times[0] / times[1]:.3f} of the baseline" if args.baseline else ""
        change = "" if args.record or lines[-1] in recorded else ", CHANGED"
        print(f"{lines[-1]}, {times[0]:.2f} s{ratio}{change}", flush=True)
    if args.baseline:
        print(f"in all {totals[0] / totals[1]:.3f} of the baseline")
    if args.record:
        RECORD.write_text("\n".join(lines) + "\n")
    else:
        sys.exit(not set(lines) <= set(recorded))


if __name__ == "__main__":
    main()
