"""Feeds boards to the solver and collects its answers, for `solve`, `solve_many` and `solve_each`.

The boards are read on the caller's thread, since an iterable may work on no other, as a cursor of
sqlite3 does. The solver's threads go on between two answers, as far as they have boards.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any, TypeAlias

from ._native import Batch, Request
from ._options import Boards, Start
from ._report import Report

# A board and the goal that its text gives it, with the file and the line where it starts.
Entry: TypeAlias = tuple[Start, Start | str | None, str | None, int | None]

# An entry, and the other fields of its report.
Answer: TypeAlias = tuple[Entry, dict[str, Any]]

# No answer can be given while an iterable waits for its next board. So reading ahead starts only
# after this long, and after a slow read it pauses for as long as that read took.
FIRST_PAUSE_SECONDS = 0.25

# Reading ahead stops for the answers that are ready after this long.
READING_SECONDS = 0.01


def entries_to_solve(request: Request, boards: Boards) -> Iterator[Entry]:
    """Each board is read and checked when it is asked for, but a file is opened at once."""

    def checked(index: int, entry: Entry) -> Entry:
        request.check_in_batch(index, entry[0])
        return entry

    return (checked(*each) for each in enumerate(request.boards(boards)))


def solve_entries(
    request: Request,
    entries: Sequence[Entry],
    poll: Callable[[], None] | None = None,
    texts: list[str] | None = None,
) -> list[Report]:
    """Solve boards that have been read. `poll` is called now and then, and cancels by raising.

    `texts` gets each answer in the form that a checkpoint in another process takes.
    """
    answers: list[Answer] = []
    batch = Batch(request, len(entries), answers, texts, poll)
    with (
        keeping(lambda: list(map(report_of, answers))),
        closing(_work(batch, entries, pause=0)) as steps,
    ):
        for _ in steps:
            pass
        return list(map(report_of, answers))


def stream(
    request: Request, entries: Iterable[Entry], may_wait: bool
) -> Generator[Report, None, None]:
    """The report of each entry. `may_wait` says that reading the next one could take any time."""
    answers: list[Answer] = []
    pause = FIRST_PAUSE_SECONDS if may_wait else 0
    with (
        keeping(lambda: list(map(report_of, answers))),
        closing(_work(batch := Batch(request, None, answers, None, None), entries, pause)) as steps,
    ):
        for _ in steps:
            if answers:
                report = report_of(answers[0])
                # In this form Ctrl-C finds each answer either given or still listed, never both.
                try:
                    yield report
                finally:
                    del answers[0]
                batch.check_process()


def _work(batch: Batch, entries: Iterable[Entry], pause: float) -> Generator[None, None, None]:
    """Yields whenever the batch may have added an answer, and closes it on every way out."""
    unread: Iterator[Entry] | None = iter(entries)
    window, read_ahead_at, fault = 1, monotonic() + pause, None
    with closing(batch):
        while unread or batch:
            # Reading many boards at a time saves waking a thread for each.
            if unread and len(batch) <= window // 2:
                started = monotonic()
                until = started + READING_SECONDS if started >= read_ahead_at else started
                try:
                    while not batch or (len(batch) < window and monotonic() < until):
                        window = batch.push(next(unread))
                except StopIteration:
                    unread = None
                except Exception as error:
                    # The boards before a bad one are still answered.
                    unread, fault = None, error
                if (took := monotonic() - started) > READING_SECONDS:
                    read_ahead_at = max(read_ahead_at, started + 2 * took)
            if batch:
                batch.advance()
                yield
    if fault is not None:
        raise fault


def report_of(answer: Answer) -> Report:
    (board, goal, file, line), fields = answer
    return Report(**fields, board=board, goal=goal, file=file, line=line)


@contextmanager
def keeping(reports: Callable[[], list[Report]]) -> Iterator[None]:
    """Give the `KeyboardInterrupt` that ends the block the answers so far, as `reports`."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["reports"] = reports()
        raise
