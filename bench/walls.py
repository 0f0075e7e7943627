#!/usr/bin/env python3
"""Times random 4x3 boards that have one wall, in each cell, against as many without a wall.

Each run is a new process on one thread with an empty cache, and the least processor time counts.
"""

import argparse
import json
from pathlib import Path

from signature import PROGRAM, run

WIDTH, HEIGHT = 4, 3


def goal(wall: int | None) -> str:
    """The option for the standard goal, with a wall on this cell."""
    pieces = [*map(str, range(1, WIDTH * HEIGHT - (wall is not None))), "0"]
    if wall is not None:
        pieces.insert(wall, "=")
    rows = (",".join(pieces[first : first + WIDTH]) for first in range(0, len(pieces), WIDTH))
    return f"--goal={'/'.join(rows)}"


def seconds(args: argparse.Namespace, wall: int | None) -> float:
    boards, _ = run(args.program, ["scramble", goal(wall), f"--count={args.count}", "--seed=1"])
    words = ["solve", goal(wall), "--json", "--threads=1"]
    runs = [run(args.program, words, boards) for _ in range(args.repeats)]
    if sum(json.loads(line)["optimal"] for line in runs[0][0].splitlines()) != args.count:
        raise SystemExit(f"{goal(wall)}: not every board is proven")
    return min(time for _, time in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    plain = seconds(args, None)
    print(f"no wall: {1000 * plain:.0f} ms")
    for wall in range(WIDTH * HEIGHT):
        time = seconds(args, wall)
        print(f"{goal(wall)}: {1000 * time:.0f} ms, {time / plain:.1f} times as long", flush=True)


if __name__ == "__main__":
    main()
