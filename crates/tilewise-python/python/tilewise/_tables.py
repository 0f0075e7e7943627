"""Tables for a notebook and for a terminal."""

import html
from collections.abc import Sequence


def html_table(rows: Sequence[Sequence[str]], header: Sequence[str] = ()) -> str:
    """The first cell of each row names it."""

    def line(cells: Sequence[str], tag: str) -> str:
        name, *rest = map(html.escape, cells)
        return f"<tr><th>{name}</th>{''.join(f'<{tag}>{cell}</{tag}>' for cell in rest)}</tr>"

    head = f"<thead>{line(header, 'th')}</thead>" if header else ""
    return f"<table>{head}<tbody>{''.join(line(row, 'td') for row in rows)}</tbody></table>"


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """The first column and the last are aligned left, and the figures between them right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        figures = map(str.rjust, cells[1:-1], widths[1:])
        return "  ".join([cells[0].ljust(widths[0]), *figures, cells[-1]]).rstrip()

    return "\n".join(map(line, rows))
