"""Grades for files of answers."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._options import Boards, Text, WorkOptions
from ._tables import html_table, text_table

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One file's grade for one board: the fields of the JSON of `tilewise grade`."""

    file: str
    board: int
    """Counted from 1."""
    verdict: str
    """One of shortest, longer, solves, unsolvable, unfinished, illegal, wrong, unreadable and
    missing."""
    length: int | None = None
    excess: int | None = None
    """For "longer": by how many moves, or with a metric by how much cost."""
    reason: str | None = None
    """For the last five verdicts: what is wrong, and where."""
    cost: int | None = None
    line: int | None = None
    """Where the answer starts in its file."""

    __module__ = "tilewise"


class Grades(list[Grade]):
    """A `Grade` for each file and board. It prints as a table with a row for each file."""

    __module__ = "tilewise"
    _cells: list[list[str]]
    _csv: str

    def __str__(self) -> str:
        return text_table(self._cells)

    def _repr_html_(self) -> str:
        header, *rows = self._cells
        return html_table(rows, header)

    def csv(self) -> str:
        """The text of `tilewise grade --csv`, in which no student's text can be a formula."""
        return self._csv


def grade(
    boards: Boards,
    answers: Text | Iterable[Text] | Mapping[str, Text],
    **options: Unpack[WorkOptions],
) -> Grades:
    """Grade files of answers to the same boards, as `tilewise grade` does.

    A file is a path or its content, and a string is never a file's name. Give one, several, or a
    mapping from names to them. One that cannot be read has grades that say so. So has a malformed
    board, which keeps its number.

    >>> grades = grade(["1 2/0 3", "2 1/3 0"], {"first": "r\\nunsolvable", "second": "rlr"})
    >>> [each.verdict for each in grades]
    ['shortest', 'unsolvable', 'longer', 'missing']
    """
    request = _native.Request(options, "grade")
    if isinstance(answers, Mapping):
        files = [(str(name), file) for name, file in answers.items()]
    else:
        listed = [answers] if isinstance(answers, str | bytes | os.PathLike) else answers
        files = [
            (os.fspath(file) if isinstance(file, os.PathLike) else f"answers[{index}]", file)
            for index, file in enumerate(listed)
        ]
    for name, file in files:
        if not isinstance(file, str | bytes | os.PathLike):
            raise TypeError(f"{name} must be text, bytes or a path, not {type(file).__name__}")
    names = [name.encode(errors="replace").decode() for name, _ in files]
    contents = [it.encode(errors="replace") if isinstance(it, str) else it for _, it in files]
    rows, cells, csv = _native.grade(request, request.boards(boards), names, contents)
    grades = Grades(Grade(**fields) for fields in json.loads(rows))
    grades._cells, grades._csv = cells, csv
    return grades
