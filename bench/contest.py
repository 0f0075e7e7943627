#!/usr/bin/env python3
"""Times `tilewise solve` on contest lines such as `2 3 4 1 5 x 7 6 8`, half of them unsolvable.

    python3 bench/contest.py
    python3 bench/contest.py --against path/to/another/tilewise

Each run is the whole process on one thread, with both of its outputs written to files. Another
program must write the same bytes to both.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from run import program, timed


def lines(count: int, seed: int) -> str:
    """Uniformly random arrangements, of which half have the wrong parity."""
    draw = random.Random(seed)
    return "".join(" ".join(draw.sample("12345678x", 9)) + "\n" for _ in range(count))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeat", type=int, default=3, help="take the best of so many runs")
    parser.add_argument("--against", action="append", default=[], help="another tilewise")
    args = parser.parse_args()
    programs = [program(), *args.against]
    best = dict.fromkeys(programs, (float("inf"), float("inf")))
    written = set()
    with tempfile.TemporaryDirectory() as folder:
        boards = Path(folder) / "boards.txt"
        boards.write_text(lines(args.count, args.seed))
        # Taking turns spreads the machine's noise evenly.
        for name in programs * args.repeat:
            run = timed([name, "solve", "--threads", "1"], boards)
            best[name] = min(best[name], (run.seconds, run.processor_seconds))
            written.add(hash((run.output, run.errors)))
    if len(written) > 1:
        sys.exit("the runs wrote different answers or explanations")
    seconds, processor = best[programs[0]]
    for name, (own, own_processor) in best.items():
        print(name)
        print(f"  whole process {own:.3f} s ({own / seconds:.2f} x the first)", end="")
        print(f", processor {own_processor:.3f} s ({own_processor / processor:.2f} x)")


if __name__ == "__main__":
    main()
