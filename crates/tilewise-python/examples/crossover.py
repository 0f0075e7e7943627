"""Replaces the classic method's crossover, and plots both runs in crossover.svg."""

from pathlib import Path
from random import Random

import tilewise


def two_point(one: list[int], other: list[int], random: Random) -> None:
    """Swaps all between two cuts, and never cuts a move, which is two bits."""
    start, end = sorted(random.sample(range(0, len(one) + 1, 2), 2))
    one[start:end], other[start:end] = other[start:end], one[start:end]


board = "2 3 4/1 5 0/7 6 8"
usual = tilewise.solve(board, method="genetic", preset="classic", seed=1)
mine = tilewise.solve(board, method="genetic", preset="classic", seed=1, crossover=two_point)
print(usual, mine, sep="\n")

chart = tilewise.plot({"segment": usual.history, "two-point": mine.history})
Path("crossover.svg").write_text(chart)  # A notebook shows `chart` as it is.
