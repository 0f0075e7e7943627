#!/usr/bin/env python3
"""Measures `tilewise solve`, alone or beside other solvers, on seeded random boards or a file.

    python3 bench/run.py --size 4x4 --count 5000 --tables -- --threads 1
    python3 bench/run.py --file korf100.tsv --goal blank-first --peer './solver'
    python3 bench/run.py --size 5x5 --count 3 --against='--no-vectors' -- --optimal

Options after `--` go to `tilewise solve`. A peer is a shell command that reads one board a line,
as numbers with 0 for the blank. A file has one board a line, and may go on with tab-separated
lengths, the first of which is the one to compare with.
"""

import argparse
import json
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Timed:
    """One run of a whole process."""

    seconds: float
    processor_seconds: float
    peak: str
    output: str
    errors: str


def timed(command: list[str], boards: Path) -> Timed:
    with boards.open() as source, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        output, errors = out.read().decode(), err.read().decode(errors="replace")
    if process.returncode not in (0, 3):
        sys.exit(f"{shlex.join(command)} ended with {process.returncode}:\n{errors}")
    peak = f"{usage.ru_maxrss / (1 << (20 if sys.platform == 'darwin' else 10)):.0f} MiB"
    # A child's peak starts at that of the process that forked it.
    if usage.ru_maxrss <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
        peak = f"at most {peak}"
    return Timed(seconds, usage.ru_utime + usage.ru_stime, peak, output, errors)


def program() -> str:
    """The binary that TILEWISE names, or else a fresh release build."""
    if "TILEWISE" in os.environ:
        return os.environ["TILEWISE"]
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / "target" / "release" / "tilewise")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--size", help="of the random boards, or of a file's if they are not square"
    )
    parser.add_argument("--file", type=Path, help="boards to use in place of random ones")
    parser.add_argument("--lines", help="only these lines of the file, such as 38,40")
    parser.add_argument("--count", type=int, help="how many boards (default: 100, or all)")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--goal", default="standard")
    parser.add_argument("--tables", action="store_true", help="run `tables build` first")
    parser.add_argument("--repeat", type=int, default=1, help="take the best of so many runs")
    parser.add_argument("--peer", action="append", default=[], help="another solver")
    parser.add_argument(
        "--against", action="append", default=[], help="also run with these options"
    )
    parser.add_argument("options", nargs="*", help="for `tilewise solve`, after --")
    args = parser.parse_args()
    if not args.size and not args.file:
        parser.error("give --size or --file")
    return args


def choose_rows(args: argparse.Namespace, tilewise: str) -> list[list[str]]:
    """For each board: its tiles, then any known lengths."""
    if args.file:
        lines = args.file.read_text().splitlines()
        if args.lines:
            lines = [lines[int(number) - 1] for number in args.lines.split(",")]
    else:
        scramble = [tilewise, "scramble", "--size", args.size, "--goal", args.goal]
        scramble += ["--count", str(args.count or 100), "--seed", args.seed]
        lines = subprocess.check_output(scramble, text=True).splitlines()
    rows = [line.replace("/", " ").split("\t") for line in lines if line.strip()]
    return [[field for field in row if field] for row in rows[: args.count]]


def manhattan(board: str, width: int) -> int:
    """The Manhattan distance from the standard goal."""
    homes = ((cell, int(tile) - 1) for cell, tile in enumerate(board.split()) if tile != "0")
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in homes)


def describe(run: Timed, rows: list[list[str]], width: int | None) -> list[str]:
    """The quality of the answers, and the work behind them."""
    answers = [json.loads(line) for line in run.output.splitlines()]
    solved = [(a, row) for a, row in zip(answers, rows, strict=True) if a["status"] == "solved"]
    lines = [f"solved {len(solved)} of {len(rows)}, {sum(a['optimal'] for a, _ in solved)} proven"]
    if total := sum(answer["length"] for answer, _ in solved):
        lengths = f"total length {total}, mean {total / len(solved):.2f}"
        if all(len(row) > 1 for _, row in solved):
            lengths += f", {total / sum(int(row[1]) for _, row in solved):.4f} x the file's"
        if width:
            lengths += f", {total / sum(manhattan(r[0], width) for _, r in solved):.3f} x Manhattan"
        lines.append(lengths)
    if cost := sum(answer.get("cost", 0) for answer, _ in solved):
        lines.append(f"total cost {cost}")
    times = [answer.get("seconds", 0.0) for answer in answers]
    work = f"search {sum(times):.3f} s, longest {max(times):.3f} s"
    if nodes := sum(answer.get("generated", 0) for answer in answers):
        work += f", {nodes:,} generated, {1e9 * sum(times) / nodes:.1f} ns each"
    return [*lines, work]


def agreement(ours: Timed, theirs: Timed) -> str:
    """On how many boards a peer's line holds the same moves as ours."""
    moves = [json.loads(line).get("moves") for line in ours.output.splitlines()]
    lines = [re.findall(r"\b[dlru]+\b", line) or [""] for line in theirs.output.splitlines()]
    same = sum(mine in found for mine, found in zip(moves, lines, strict=False))
    return f"the same moves on {same} of {len(moves)} lines"


def main() -> None:
    args, tilewise = arguments(), program()
    rows = choose_rows(args, tilewise)
    side = round(len(rows[0][0].split()) ** 0.5)
    size = args.size or f"{side}x{side}"
    # A board in DevQuiz's form gives its own size.
    has_own_size = "," in rows[0][0]
    shape = ["--goal", args.goal] + ([] if has_own_size else ["--size", size])
    if args.tables:
        subprocess.run([tilewise, "tables", "build", *shape], check=True)
    solve = [tilewise, "solve", "--json", *shape, *args.options]
    commands = {"tilewise": solve}
    commands |= {f"tilewise {more}": solve + shlex.split(more) for more in args.against}
    commands |= {peer: ["sh", "-c", peer] for peer in args.peer}
    with tempfile.TemporaryDirectory() as folder:
        boards = Path(folder) / "boards.txt"
        boards.write_text("".join(row[0] + "\n" for row in rows))
        # Taking turns spreads the machine's noise evenly.
        rounds = [[timed(c, boards) for c in commands.values()] for _ in range(args.repeat)]
    best = [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]
    width = int(size.split("x")[0]) if args.goal == "standard" and not has_own_size else None
    for name, run in zip(commands, best, strict=True):
        print(name)
        ratio = "" if run is best[0] else f" ({run.seconds / best[0].seconds:.2f} x the first)"
        print(
            f"  whole process {run.seconds:.3f} s{ratio},"
            f" processor {run.processor_seconds:.3f} s, peak {run.peak}"
        )
        if name in args.peer:
            details = [agreement(best[0], run), *run.errors.splitlines()[-1:]]
        else:
            details = describe(run, rows, width)
        print("".join(f"  {line}\n" for line in details), end="")


if __name__ == "__main__":
    main()
