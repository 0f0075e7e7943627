#!/usr/bin/env python3
"""By how much each command overruns its time and memory limits, on each kind of puzzle.

It needs Linux and a release build: `cargo build --release`. A limit starts when the input has been
read, so the time to read it is measured first and taken off. The overrun is given by the clock and
as processor time on one thread, which other programs do not disturb. Memory is the peak resident
size, with the program's own code, beyond the limit or beyond what reading takes if that is more.
"""

import argparse
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).parents[1] / "target" / "release" / "tilewise"

KINDS = ["ordinary", "wall", "walls", "blanks", "colours", "partial", "heavy", "multi"]

# A walk of 40 moves from the goal, one of many moves, and a random board.
STARTS = ["near", "walk", "random"]

METHODS = ["auto", "constructive", "beam", "genetic", "astar", "ida", "greedy", "bfs", "annealing"]

COMMANDS = {
    **{method: f"solve board --method {method}" for method in METHODS},
    "optimal": "solve board --optimal",
    "analyse": "analyse board",
    "mistakes": "analyse board --moves moves.txt",
    "shorten": "shorten board moves.txt",
    "scramble": "scramble --distance 200 --seed 1",
    "compare": "compare board --method astar",
}

MIB = 1 << 20


@dataclass
class Usage:
    code: int
    seconds: float
    processor: float
    # The processor time that it took after its deadline.
    late: float
    mebibytes: float


def goal_of(kind: str, side: int, draw: random.Random) -> list[str]:
    cells = side * side
    goal = [*map(str, range(1, cells)), "0"]
    if kind == "wall":
        goal[cells // 2 + side // 3] = "="
    elif kind == "walls":
        for row in range(1, side - 1, 3):
            for column in draw.sample(range(1, side - 1, 3), side // 6):
                goal[row * side + column] = "="
    elif kind == "blanks":
        goal[-2] = "0"
    elif kind == "colours":
        goal[:-1] = (str(1 + 3 * cell // cells) for cell in range(cells - 1))
    return goal


def walk(board: list[str], side: int, length: int, draw: random.Random) -> list[str]:
    """Moves the last blank, never straight back, and gives the moves that lead home again."""
    blank, last, back = len(board) - 1, None, []
    for _ in range(length):
        near = [blank - side, blank + side]
        near += [it for it in (blank - 1, blank + 1) if it // side == blank // side]
        near = [it for it in near if 0 <= it < len(board) and board[it] not in ("=", "0")]
        last, blank = blank, draw.choice([it for it in near if it != last] or near)
        board[last], board[blank] = board[blank], board[last]
        back.append(f"{last + 1}-{blank + 1}")
    return back[::-1]


def write(path: Path, cells: list[str], side: int) -> None:
    rows = (" ".join(cells[first : first + side]) for first in range(0, len(cells), side))
    path.write_text("\n".join(rows) + "\n")


def pose(kind: str, side: int, start: str, args: argparse.Namespace, folder: Path) -> list[str]:
    """Writes the board, its goal and moves from it. Gives the options that describe the puzzle."""
    draw = random.Random(args.seed)
    goal = goal_of(kind, side, draw)
    board = goal.copy()
    moves = walk(board, side, 40 if start == "near" else min(30 * side * side, 200_000), draw)
    if kind == "partial":
        goal[side : -2 * side] = "?" * len(goal[side : -2 * side])
    write(folder / "board", board, side)
    write(folder / "goal", goal, side)
    (folder / "moves.txt").write_text(" ".join(moves))
    is_standard = kind in ("ordinary", "heavy", "multi")
    options = [f"--size={side}x{side}" if is_standard else "--goal=goal"]
    if start == "random":
        scramble = [args.program, "scramble", f"--seed={args.seed}", *options]
        (folder / "board").write_bytes(subprocess.check_output(scramble, cwd=folder))
    return options + ([f"--metric={kind}"] if kind in ("heavy", "multi") else [])


def sample(pid: int) -> tuple[float, float]:
    """The processor time and the peak resident size of a process so far."""
    times = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[:1]
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK"), sum(map(int, peak)) / 1024


def run(words: list[str], args: argparse.Namespace, folder: Path, reading: float = 0) -> Usage:
    """`reading` is the processor time after which the time limit starts."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (args.address_space * MIB,) * 2)

    child = subprocess.Popen(
        [args.program, *words],
        cwd=folder,
        env={**os.environ, "TILEWISE_CACHE": str(folder / "cache")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=cap,
    )
    started, deadline, in_time, peak = time.monotonic(), float("inf"), 0.0, 0.0
    while True:
        spent, held = sample(child.pid)
        now, peak = time.monotonic(), max(peak, held)
        if spent >= reading:
            deadline = min(deadline, now + args.seconds)
        if now <= deadline:
            in_time = spent
        elif now > deadline + 10:
            os.kill(child.pid, signal.SIGKILL)
        ended, status, usage = os.wait4(child.pid, os.WNOHANG)
        if ended:
            child.returncode = os.waitstatus_to_exitcode(status)
            processor = usage.ru_utime + usage.ru_stime
            late = processor - in_time if now > deadline else 0
            return Usage(child.returncode, now - started, processor, late, peak)
        time.sleep(0.004)


def measure(args: argparse.Namespace, folder: Path) -> Iterator[tuple[str, int, list[float]]]:
    """For each run: its name, its exit code, and its overruns of clock, processor and memory."""
    limits = [f"--time-limit={args.seconds}s", f"--memory-limit={args.mebibytes}MiB", "--threads=1"]
    puzzles = [(a, b, c) for b in args.sides for a in args.kinds for c in args.starts]
    for kind, side, start in puzzles:
        options = pose(kind, side, start, args, folder)
        # With no memory to speak of, a command only reads its input.
        only_read = ["solve", "board", "--method=bfs", "--memory-limit=1MiB", "--node-limit=1"]
        read_board = run([*only_read, *options], args, folder)
        only_read[:3] = ["shorten", "board", "moves.txt"]
        read_moves = read_board if start == "random" else run([*only_read, *options], args, folder)
        for name in args.commands:
            words = COMMANDS[name].split()
            if start == "random" and ("moves.txt" in words or name == "scramble"):
                continue
            read = read_moves if "moves.txt" in words else read_board
            used = run([*words, *options, *limits], args, folder, read.processor)
            clock = used.seconds - read.seconds - args.seconds
            memory = used.mebibytes - max(args.mebibytes, read.mebibytes)
            yield f"{side}x{side} {kind} {start} {name}", used.code, [clock, used.late, memory]


def describe(overruns: list[float]) -> str:
    return "{:+.2f} s by the clock, {:+.2f} s of processor time, {:+.0f} MiB".format(*overruns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=lambda it: Path(it).resolve(), default=PROGRAM)
    parser.add_argument("--sides", type=int, nargs="+", default=[5, 30, 200, 1000])
    parser.add_argument("--kinds", choices=KINDS, nargs="+", default=KINDS)
    parser.add_argument("--starts", choices=STARTS, nargs="+", default=STARTS)
    parser.add_argument("--commands", choices=COMMANDS, nargs="+", default=list(COMMANDS))
    parser.add_argument("--seconds", type=float, default=0.5, help="the time limit")
    parser.add_argument("--mebibytes", type=int, default=500, help="the memory limit")
    parser.add_argument("--address-space", type=int, default=2000, help="its cap, in MiB")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    worst, aborts = [0.0] * 3, 0
    with tempfile.TemporaryDirectory() as folder:
        for name, code, overruns in measure(args, Path(folder)):
            print(f"{name}: exit code {code}, {describe(overruns)}", flush=True)
            worst = [max(pair) for pair in zip(worst, overruns, strict=True)]
            aborts += code not in (0, 2, 3)
    print(f"at most {describe(worst)}; {aborts} aborted")
    sys.exit(aborts > 0)


if __name__ == "__main__":
    main()
