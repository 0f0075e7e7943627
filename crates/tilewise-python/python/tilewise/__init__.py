"""A sliding-tile puzzle solver for any size and any goal.

>>> import tilewise
>>> tilewise.solve("1 2 3/0 4 6/7 5 8")
<Report 3 moves, proven shortest: 'rdr'>

Start at `solve`. `tilewise.cluster` spreads a batch or a proof over several machines.
"""

from ._analysis import Analysis, analyse, shorten
from ._arrays import best_moves, distances
from ._boards import is_solvable, scramble, verify
from ._coach import Coach
from ._compare import Comparison, Row, compare
from ._grade import Grade, Grades, grade
from ._heuristics import Counterexample, HeuristicCheck, check_heuristic, estimate
from ._history import Generation, History, plot
from ._native import VERSION as _VERSION
from ._native import Arrangement, Board
from ._options import Options
from ._progress import Progress
from ._report import Report, Verdict
from ._scan import Scan, scan
from ._solving import solve, solve_each, solve_many

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Arrangement",
    "Board",
    "Coach",
    "Comparison",
    "Counterexample",
    "Generation",
    "Grade",
    "Grades",
    "HeuristicCheck",
    "History",
    "Options",
    "Progress",
    "Report",
    "Row",
    "Scan",
    "Verdict",
    "analyse",
    "best_moves",
    "check_heuristic",
    "compare",
    "distances",
    "estimate",
    "grade",
    "is_solvable",
    "plot",
    "scan",
    "scramble",
    "shorten",
    "solve",
    "solve_each",
    "solve_many",
    "verify",
]
