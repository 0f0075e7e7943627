#!/usr/bin/env python3
"""Times the Python package against the command line, in one run.

Both must be release builds: `cargo build --release` and `pip install '.[cluster]'`. Both use the
strongest tables, which are built first into the cache if it lacks them.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from distributed import Client

from tilewise import Board, cluster
from tilewise.cluster._local import on_loopback

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"

# A new interpreter, so that starting and loading the tables count on both sides.
SOLVE_MANY = """
import sys, tilewise
boards = open(sys.argv[1]).read().splitlines()
print(*(result.moves for result in tilewise.solve_many(boards)), sep="\\n")
"""

# Runs one side, and gives what the two sides must agree on.
Side = Callable[[], object]


def output(*command: object) -> str:
    words = list(map(str, command))
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def compare(sides: dict[str, Side], repeats: int, target: float) -> bool:
    """Runs two sides in turn. True if the second takes at most `target` times the first's time."""
    times: dict[str, list[float]] = {name: [] for name in sides}
    answers = set()
    for _ in range(repeats):
        for name, side in sides.items():
            started = time.monotonic()
            answers.add(side())
            times[name].append(time.monotonic() - started)
            print(f"{name}: {times[name][-1]:.2f} s", flush=True)
    if len(answers) > 1:
        sys.exit("the answers differ")
    first, second = map(statistics.median, times.values())
    ratio = second / first
    print(f"medians {first:.2f} s and {second:.2f} s: ratio {ratio:.2f}, target {target}")
    return ratio <= target


def batch(args: argparse.Namespace) -> bool:
    output(args.program, "tables", "build", "--size=4x4")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_text(
            output(args.program, "scramble", "--count", args.count, "--seed", args.seed)
        )
        sides: dict[str, Side] = {
            "command line": lambda: output(args.program, "solve", file),
            "solve_many": lambda: output(sys.executable, "-c", SOLVE_MANY, file),
        }
        return compare(sides, args.repeats, 1.2)


def proof(args: argparse.Namespace) -> bool:
    board = Board(args.board)
    flags = ["--goal", args.goal]
    if args.memory_limit:
        flags += ["--memory-limit", args.memory_limit]
    output(args.program, "tables", "build", f"--size={board.width}x{board.height}", *flags)

    def length(answer: dict[str, object]) -> object:
        if not answer["optimal"]:
            sys.exit("there is no proof")
        print(f"{answer['length']} moves, {answer['generated']:,} nodes; ", end="")
        return answer["length"]

    def on_threads() -> object:
        command = [args.program, "solve", board, "--optimal", "--json", "--threads", args.workers]
        return length(json.loads(output(*command, *flags)))

    def on_workers() -> object:
        """Starting and closing the cluster count too."""
        with on_loopback(args.workers, 1) as local, Client(local) as client:
            result = cluster.solve(board, client, goal=args.goal, memory_limit=args.memory_limit)
            return length(vars(result))

    sides = {f"--threads {args.workers}": on_threads, f"{args.workers} workers": on_workers}
    return compare(dict(sides), args.repeats, 1.25)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=PROGRAM, help="the command line")
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("batch", help="solve_many on random 4x4 boards")
    command.add_argument("--count", type=int, default=10_000)
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--repeats", type=int, default=3)
    command.set_defaults(run=batch)

    command = commands.add_parser("proof", help="one-thread workers against as many threads")
    command.add_argument("board", help="one whose proof takes a minute or more")
    command.add_argument("--goal", default="standard")
    command.add_argument("--workers", type=int, default=2)
    command.add_argument("--memory-limit", help="for each process; it chooses the tables")
    command.add_argument("--repeats", type=int, default=1)
    command.set_defaults(run=proof)

    args = parser.parse_args()
    sys.exit(0 if args.run(args) else "the target is missed")


if __name__ == "__main__":
    main()
