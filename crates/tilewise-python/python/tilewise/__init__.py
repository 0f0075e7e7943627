"""A sliding-tile puzzle solver for any size and any goal.

>>> import tilewise
>>> tilewise.solve("1 2 3/0 4 6/7 5 8")
<Report 3 moves, proven shortest: 'rdr'>

Start at `solve`. `tilewise.cluster` spreads a batch or a proof over several machines.
"""

from ._boards import is_solvable, scramble, verify
from ._native import VERSION as _VERSION
from ._native import Arrangement, Board
from ._options import Options
from ._report import Report, Verdict
from ._solving import solve, solve_many

__version__ = _VERSION

__all__ = [
    "Arrangement",
    "Board",
    "Options",
    "Report",
    "Verdict",
    "is_solvable",
    "scramble",
    "solve",
    "solve_many",
    "verify",
]
