#!/usr/bin/env python3
"""Lengths and times on large boards with walls, colours, several blanks or another goal or metric.

It needs a release build: `cargo build --release`. Options after `--` go to `solve`.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"

# The side of each board, and the length of the walk that scrambles it.
WALKS = "9:150,20:400,30:300,100:1000"

Walls = Callable[[int, random.Random], set[int]]


def beside(side: int, cell: int) -> Iterator[int]:
    near = (cell - side, cell - 1, cell + 1, cell + side)
    inside = (it for it in near if 0 <= it < side * side)
    return (it for it in inside if it % side == cell % side or it // side == cell // side)


def no_walls(side: int, draw: random.Random) -> set[int]:
    return set()


def scattered(side: int, draw: random.Random) -> set[int]:
    """One cell in fifty, but none in the last two rows."""
    return set(draw.sample(range(side * (side - 2)), max(1, side * side // 50)))


def pillars(spacing: int) -> Walls:
    def walls(side: int, draw: random.Random) -> set[int]:
        lines = range(1, side - 1, spacing)
        return {y * side + x for y in lines for x in lines}

    return walls


def maze(side: int, draw: random.Random) -> set[int]:
    """A depth-first maze, in which three in ten of the walls between two passages are opened."""
    rooms = {y * side + x for y in range(0, side, 2) for x in range(0, side, 2)}
    doors = {it for room in rooms for it in beside(side, room)}
    doors = {door for door in doors if len(rooms.intersection(beside(side, door))) == 2}
    opened, path = {0}, [0]
    while path:
        onward = [it for it in beside(side, path[-1]) if it in doors]
        if onward := [door for door in onward if 2 * door - path[-1] not in opened]:
            door = draw.choice(onward)
            path.append(2 * door - path[-1])
            opened |= {door, path[-1]}
        else:
            path.pop()
    opened |= {door for door in sorted(doors) if draw.random() < 0.3}
    return set(range(side * side)) - opened


# For each kind: its walls, its colours or 0 for distinct tiles, and its blanks.
KINDS: dict[str, tuple[Walls, int, int]] = {
    "walls": (scattered, 0, 1),
    "pillars-3": (pillars(3), 0, 1),
    "pillars-2": (pillars(2), 0, 1),
    "colours": (no_walls, 7, 1),
    "rows": (no_walls, 0, 1),
    "maze": (maze, 0, 1),
    "blanks": (no_walls, 0, 20),
    "maze-blanks": (maze, 0, 20),
}


def walked(kind: str, side: int, length: int, draw: random.Random) -> tuple[str, str]:
    """A start and its goal. A blank steps straight back only if it has no other move."""
    make_walls, colours, count = KINDS[kind]
    walls, cells = make_walls(side, draw), ["="] * (side * side)
    free = [cell for cell in range(side * side) if cell not in walls]
    for nth, cell in enumerate(free):
        cells[cell] = "0" if nth >= len(free) - count else str(1 + nth % (colours or len(free)))

    def text() -> str:
        return "/".join(" ".join(cells[row * side :][:side]) for row in range(side))

    goal, blanks = text(), [(cell, -1) for cell in free[-count:]]
    while length > 0:
        blank, last = blanks[nth := draw.randrange(count)]
        if tiles := [it for it in beside(side, blank) if cells[it] not in ("=", "0")]:
            tile = draw.choice([it for it in tiles if it != last] or tiles)
            cells[blank], cells[tile], blanks[nth] = cells[tile], "0", (tile, blank)
            length -= 1
    return text(), "rows" if kind == "rows" else goal


def answers(args: argparse.Namespace, boards: str, *options: str) -> list[dict[str, float]]:
    command = [str(args.program), "solve", "--json", *options, *args.options]
    done = subprocess.run(command, input=boards, check=True, capture_output=True, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def walks(args: argparse.Namespace, kind: str) -> str:
    """The answers' lengths over those of the walks."""
    draw, lengths, units, seconds = random.Random(args.seed), [], [], 0.0
    for pair in args.walks.split(",") * args.count:
        side, length = map(int, pair.split(":"))
        start, goal = walked(kind, side, length, draw)
        [answer] = answers(args, start, f"--goal={goal}", "--pieces=tiles")
        lengths.append(answer["length"])
        units.append(length)
        seconds += answer["seconds"]
    each = " ".join(f"{length / unit:.2f}" for length, unit in zip(lengths, units, strict=True))
    return f"{sum(lengths) / sum(units):.2f} ({each}), {seconds / len(units):.1f} s"


def multi(args: argparse.Namespace, side: int) -> str:
    """The mean cost of random boards in the multi-tile metric, over the cube of the side."""
    words = ["scramble", f"--size={side}x{side}", f"--count={args.count}", f"--seed={args.seed}"]
    boards = subprocess.check_output([str(args.program), *words], text=True)
    costs = [answer["cost"] for answer in answers(args, boards, "--metric=multi")]
    return f"{sum(costs) / len(costs) / side**3:.3f}"


def one_wall(args: argparse.Namespace, side: int) -> str:
    """The lengths of random boards with a wall in a random cell, over those of boards without."""
    draw, totals = random.Random(args.seed), [0.0, 0.0]
    for seed in range(args.seed, args.seed + args.count):
        for nth, wall in enumerate([None, draw.randrange(side * side - 1)]):
            cells = ["=" if it == wall else str(it + 1) for it in range(side * side - 1)] + ["0"]
            goal = "/".join(" ".join(cells[row * side :][:side]) for row in range(side))
            words = ["scramble", f"--goal={goal}", f"--seed={seed}"]
            board = subprocess.check_output([str(args.program), *words], text=True)
            totals[nth] += answers(args, board, f"--goal={goal}")[0]["length"]
    return f"{totals[1] / totals[0]:.2f}"


# The kinds of random board, each with its sides.
RANDOM = {"multi": (multi, list(range(6, 13))), "one-wall": (one_wall, [9, 12, 16, 20, 25, 30, 50])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = [*KINDS, *RANDOM]
    parser.add_argument("kinds", help=f"`all`, or with commas any of {', '.join(kinds)}")
    parser.add_argument("options", nargs="*")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--walks", default=WALKS, help="SIDE:LENGTH, with commas")
    parser.add_argument("--count", type=int, default=1, help="the boards of each size")
    parser.add_argument("--seed", type=int, default=100)
    args = parser.parse_intermixed_args()
    for kind in kinds if args.kinds == "all" else args.kinds.split(","):
        if kind in RANDOM:
            measure, sides = RANDOM[kind]
            for side in sides:
                print(f"{kind}, {side}x{side}: {measure(args, side)}", flush=True)
        else:
            print(f"{kind}: {walks(args, kind)}", flush=True)


if __name__ == "__main__":
    main()
