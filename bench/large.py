#!/usr/bin/env python3
"""Lengths and times on large boards of several kinds: walks, patterns and random ones.

It needs a release build: `cargo build --release`. Options after `--` go to `solve`.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"

# For each cell, the home of what stands on it. The blank's is the last.
Homes = list[int]

# A name, the side, the boards, and what their lengths are divided by if not the Manhattan distance.
Kind = tuple[str, int, list[Homes], int | None]


def steps(side: int, cell: int, other: int) -> int:
    return abs(cell % side - other % side) + abs(cell // side - other // side)


def walked(side: int, length: int, draw: random.Random) -> Homes:
    """After a walk that never steps straight back."""
    homes, blank, last = list(range(side * side)), side * side - 1, None
    for _ in range(length):
        near = [blank - side, blank - 1, blank + 1, blank + side]
        near = [it for it in near if 0 <= it < len(homes) and steps(side, it, blank) == 1]
        last, blank = blank, draw.choice([it for it in near if it != last])
        homes[last], homes[blank] = homes[blank], homes[last]
    return homes


def solvable(side: int, homes: Homes) -> Homes:
    """The same, with its first two tiles swapped if that is needed."""
    rest, swaps = homes.copy(), steps(side, homes.index(len(homes) - 1), len(homes) - 1)
    for cell in range(len(rest)):
        while (home := rest[cell]) != cell:
            rest[cell], rest[home], swaps = rest[home], home, swaps + 1
    if swaps % 2:
        one, other = [cell for cell in range(3) if homes[cell] != len(homes) - 1][:2]
        homes[one], homes[other] = homes[other], homes[one]
    return homes


def moved(side: int, home: Callable[[int, int], tuple[int, int]]) -> Homes:
    places = (home(x, y) for y in range(side) for x in range(side))
    return solvable(side, [y * side + x for x, y in places])


def turned(side: int, cells: list[int]) -> Homes:
    homes = list(range(side * side))
    for cell, home in zip(cells, cells[1:] + cells[:1], strict=True):
        homes[cell] = home
    return homes


def walks(count: int, draw: random.Random) -> Iterator[Kind]:
    for side, length in [(20, 200), (20, 500), (30, 300), (100, 1000), (1000, 1000)]:
        boards = [walked(side, length, draw) for _ in range(count if side < 1000 else 1)]
        yield f"a walk of {length}", side, boards, length


def patterns(count: int, draw: random.Random) -> Iterator[Kind]:
    def swapped(row: int) -> Homes:
        return moved(100, lambda x, y: (x, {row: row + 1, row + 1: row}.get(y, y)))

    def mirrors(side: int) -> Iterator[Kind]:
        last = side - 1
        yield "reversed", side, [moved(side, lambda x, y: (last - x, last - y))], None
        yield "transposed", side, [moved(side, lambda x, y: (y, x))], None
        yield "mirrored", side, [moved(side, lambda x, y: (last - x, y))], None

    threes = [[0, 99, 9900]] + [draw.sample(range(9999), 3) for _ in range(count - 1)]
    yield "three tiles turned", 100, [turned(100, cells) for cells in threes], 1
    rows = [98, *draw.sample(range(98), count - 1)]
    yield "two rows swapped", 100, list(map(swapped, rows)), 1
    for side in (5, 6, 7, 10, 20, 30, 50, 100):
        yield from mirrors(side)


def shuffles(count: int, draw: random.Random) -> Iterator[Kind]:
    for side in (10, 16, 17, 20, 24, 30, 50, 100):
        boards = [draw.sample(range(side * side), side * side) for _ in range(count)]
        yield "random", side, [solvable(side, homes) for homes in boards], None


def measure(kind: Kind, command: list[str]) -> str:
    name, side, boards, unit = kind
    text = "\n".join(" ".join(str((home + 1) % len(it)) for home in it) for it in boards)
    done = subprocess.run(
        [*command, f"--size={side}x{side}"], input=text, check=True, capture_output=True, text=True
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    units = [
        unit or sum(steps(side, *pair) for pair in enumerate(it) if pair[1] != len(it) - 1)
        for it in boards
    ]
    lengths = [answer["length"] for answer in answers]
    worst = max(length / unit for length, unit in zip(lengths, units, strict=True))
    seconds = sum(answer["seconds"] for answer in answers) / len(boards)
    mean = sum(lengths) / sum(units)
    return f"{side}x{side}, {name}: {mean:.3f}, at most {worst:.3f}, {seconds:.1f} s"


def main() -> None:
    jobs = {job.__name__: job for job in (walks, patterns, shuffles)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("options", nargs="*")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--count", type=int, default=5)
    parser.add_argument("--seed", type=int, default=100)
    args = parser.parse_intermixed_args()
    for kind in jobs[args.job](args.count, random.Random(args.seed)):
        print(measure(kind, [str(args.program), "solve", "--json", *args.options]), flush=True)


if __name__ == "__main__":
    main()
