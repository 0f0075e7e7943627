#!/usr/bin/env python3
"""Benchmarks of the genetic method. Both run on one thread and count CPU time.

speed       individuals evaluated a second, with and without vectors, and against another build
operators   what each operator contributes, as a Markdown table
"""

import argparse
import json
import re
import resource
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "target" / "release" / "tilewise"

# What the peer uses, as does the classic preset.
POPULATION, GENOME_LENGTH, GENERATIONS = 150, 70, 1000

VARIANTS = {
    "classic": [
        "",
        "--fitness manhattan",
        "--selection roulette",
        "--selection tournament",
        "--crossover one-point",
        "--crossover-rate 0",
        "--mutation-rate 0",
        "--mutation-growth 0",
        "--elite 0",
        "--without cancelling",
    ],
    "tuned": [
        "",
        "--crossover-rate 0",
        "--mutation-rate 0",
        "--without inheritance",
        "--crossover-rate 0 --mutation-rate 1",
        "--without splicing",
        "--without reversal",
        "--without clearing",
        "--fitness conflicts",
    ],
}


@dataclass
class Result:
    lengths: list[int]
    individuals: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.individuals / self.seconds


def timed(command: Sequence[str], text: str) -> tuple[str, float]:
    """The output of a command, and its CPU time. Exit code 3 only says that a board was stopped."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if ran.returncode not in (0, 3):
        raise SystemExit(f"{shlex.join(command)} failed: {ran.stderr}")
    return (
        ran.stdout,
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
    )


def solve(args: argparse.Namespace, boards: str, options: str, program: str = "") -> Result:
    command = [program or args.program, "solve", "--method", "genetic", "--json", "--threads", "1"]
    output, seconds = timed([*command, "--seed", str(args.seed), *options.split()], boards)
    reports = [json.loads(line) for line in output.splitlines()]
    lengths = [report["length"] for report in reports if report["status"] == "solved"]
    return Result(lengths, sum(report["generated"] for report in reports), seconds)


def solve_by_peer(command: str, boards: str) -> Result:
    """The peer reads `2 3 4 1 5 x 7 6 8` lines and reports as `judge poj1077-genetic` does."""
    output, seconds = timed(shlex.split(command), boards.replace("/", " ").replace("0", "x"))
    reached = [int(number) for number in re.findall(r"^deep\D+(\d+)$", output, re.MULTILINE)]
    if not reached:
        raise SystemExit(f"{command} reported no generations")
    lengths = [len(moves) for moves in re.findall(r"^[dlru]+$", output, re.MULTILINE)]
    return Result(
        lengths,
        POPULATION * sum(min(last + 1, GENERATIONS) for last in reached),
        seconds,
    )


def speed(args: argparse.Namespace, boards: str) -> None:
    peer = solve_by_peer(args.peer, boards) if args.peer else None
    bases = ["no vectors", "the other build", "the peer"]
    print(
        f"| Program | Solved | ms a board | Individuals a second | Over {' | Over '.join(bases)} |"
    )
    print("|---" * (4 + len(bases)) + "|")

    def row(name: str, result: Result, *bases: Result | None) -> None:
        gains = [f"{result.rate / base.rate:.2f}x" if base else "" for base in bases]
        figures = f"{1000 * result.seconds / args.count:.1f} | {result.rate / 1e6:.2f} M"
        print(f"| {name} | {len(result.lengths)} | {figures} | {' | '.join(gains)} |", flush=True)

    if peer:
        row("the peer", peer, None, None, None)
    for preset in [args.preset] if args.preset else VARIANTS:
        options = f"--preset {preset} --population {POPULATION} {args.options}"
        if "--genome-length" not in options:
            options += f" --genome-length {GENOME_LENGTH}"
        if preset == "tuned" and "--fitness" not in options:
            # The fitted score has no vector path.
            options += " --fitness conflicts"
        scalar = None
        for name, flag in [("no vectors", "--no-vectors"), ("vectors", "")]:
            # The builds take turns, so that a change in the machine's load meets both.
            programs = [args.program, args.against] if args.against else [args.program]
            rounds = [
                [solve(args, boards, f"{options} {flag}", program) for program in programs]
                for _ in range(args.rounds)
            ]
            own, *other = (
                min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)
            )
            if scalar and (scalar.lengths, scalar.individuals) != (own.lengths, own.individuals):
                raise SystemExit(f"{preset}: the runs with and without vectors disagree")
            for result in other:
                row(f"`{preset}`, {name}, the other build", result, None, None, peer)
            row(f"`{preset}`, {name}", own, scalar, other[0] if other else None, peer)
            scalar = own


def operators(args: argparse.Namespace, boards: str) -> None:
    known = []
    if args.file:
        rows = [line.split("\t") for line in args.file.read_text().splitlines()[: args.count]]
        boards, known = "".join(f"{row[0]}\n" for row in rows), [int(row[1]) for row in rows]
    print(f"| Change | Solved of {args.count} | Mean length | Excess | ms a board |")
    print("|---|---|---|---|---|")
    for variant in VARIANTS[args.preset]:
        result = solve(args, boards, f"--preset {args.preset} {variant} {args.options}")
        solved = len(result.lengths)
        mean = f"{sum(result.lengths) / solved:.1f}" if solved else ""
        excess = f"{sum(result.lengths) / sum(known) - 1:.2%}" if 0 < solved == len(known) else ""
        name = f"`{variant}`" if variant else "None"
        print(
            f"| {name} | {solved} | {mean} | {excess} | {1000 * result.seconds / args.count:.0f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--program", default=str(PROGRAM))
    common.add_argument("--count", type=int, default=100, help="random boards")
    common.add_argument("--seed", type=int, default=1, help="of the boards and of the runs")
    common.add_argument("--size", default="3x3")
    common.add_argument("--options", default="", help="more options of `solve`, for every row")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("speed", parents=[common])
    command.add_argument("--peer", metavar="COMMAND", help=solve_by_peer.__doc__)
    command.add_argument("--against", metavar="PROGRAM", help="another build of tilewise")
    command.add_argument("--preset", choices=VARIANTS, help="only this one")
    command.add_argument("--rounds", type=int, default=3, help="of which the quickest counts")
    command.set_defaults(run=speed)
    command = commands.add_parser("operators", parents=[common])
    command.add_argument("--preset", choices=VARIANTS, default="tuned")
    command.add_argument("--file", type=Path, help="boards, each with a tab and its least length")
    command.set_defaults(run=operators)
    args = parser.parse_args()
    scramble = [
        "scramble",
        "--size",
        args.size,
        "--count",
        str(args.count),
        "--seed",
        str(args.seed),
    ]
    args.run(args, timed([args.program, *scramble], "")[0])


if __name__ == "__main__":
    main()
