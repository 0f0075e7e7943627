#!/usr/bin/env python3
"""Times `analyse`, `shorten` and `distances` beside `solve`, in one run.

It needs release builds: `cargo build --release`, and for `distances` Linux and
`pip install '.[numpy]'`. The 4x4 tables are built first into the cache if it lacks them.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"

# In a new interpreter, so that it loads its tables as the command line does.
DISTANCES = r"""
import re, sys, time, numpy, tilewise
boards = numpy.load(sys.argv[1])
peak = lambda: int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6
before, started = peak(), time.monotonic()
total = tilewise.distances(boards).sum()
print(total, time.monotonic() - started, peak() - before)
"""

SAVE = """
import sys, numpy
rows = (line.replace("/", " ") for line in sys.stdin)
numpy.save(sys.argv[1], numpy.loadtxt(rows, dtype=numpy.uint8))
"""


def timed(*command: object, text: str = "") -> tuple[str, float]:
    """The output of a command that is given `text`, and its seconds."""
    started = time.monotonic()
    words = list(map(str, command))
    done = subprocess.run(words, input=text, check=True, capture_output=True, text=True)
    return done.stdout, time.monotonic() - started


def scrambled(args: argparse.Namespace, size: str, count: int) -> str:
    return timed(args.program, "scramble", "--size", size, "--count", count, "--seed", args.seed)[0]


def analyse(args: argparse.Namespace, folder: Path) -> None:
    timed(args.program, "tables", "build", "--size=4x4")
    (file := folder / "boards.txt").write_text(scrambled(args, "4x4", 1000))
    turns = [
        [timed(args.program, command, file, "--json")[1] for command in ("solve", "analyse")]
        for _ in range(args.repeats)
    ]
    first, second = map(statistics.median, zip(*turns, strict=True))
    print(f"1000 of 4x4: solve {first:.2f} s, analyse {second:.2f} s, ratio {second / first:.2f}")


def shorten(args: argparse.Namespace, folder: Path) -> None:
    for size, count in [("6x6", 10), ("70x70", 1)]:
        lengths, seconds = [0, 0, 0], 0.0
        for board in scrambled(args, size, count).splitlines():
            (file := folder / "board.txt").write_text(board)
            built = timed(args.program, "solve", file, "--method=constructive")[0]
            short, taken = timed(args.program, "shorten", file, "-", text=built)
            timed(args.program, "verify", file, "-", text=short)
            answers = built, short, timed(args.program, "solve", file)[0]
            lengths = [sum_ + len(it.strip()) for sum_, it in zip(lengths, answers, strict=True)]
            seconds += taken / count
        given, shortened, auto = (length / count for length in lengths)
        print(f"{size}: {given:.0f} moves to {shortened:.0f} in {seconds:.1f} s; auto {auto:.0f}")


def distances(args: argparse.Namespace, folder: Path) -> None:
    timed(args.program, "tables", "build", "--size=4x4")
    file, array = folder / "boards.txt", folder / "boards.npy"
    for size, count in [("3x3", 1_000_000), ("4x4", 10_000)]:
        file.write_text(scrambled(args, size, count))
        timed(sys.executable, "-c", SAVE, array, text=file.read_text())
        turns = []
        for _ in range(args.repeats):
            moves, seconds = timed(args.program, "solve", file)
            total, *taken = map(float, timed(sys.executable, "-c", DISTANCES, array)[0].split())
            if total != len(moves) - count:
                sys.exit("the distances differ from the lengths")
            turns.append([seconds, *taken])
        first, second, megabytes = map(statistics.median, zip(*turns, strict=True))
        print(
            f"{count} of {size}: solve {first:.2f} s, distances {second:.2f} s, {megabytes:.0f} MB"
        )


def main() -> None:
    jobs = {job.__name__: job for job in (analyse, shorten, distances)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs[args.job](args, Path(folder))


if __name__ == "__main__":
    main()
