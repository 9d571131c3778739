"""Splitting a party sheet into rows, whatever its delimiter and whatever stands above it."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.importers.party.columns import meaning
from tracker.notation.sheets import DELIMITERS, plain_cell, split_rows

MAX_TITLE_ROWS = 20
MAX_ROWS = 10_000
_TOP = 100_000  # The characters in which the header is looked for.


class Row(Struct):
    number: int
    cells: list[str]
    runs_on: bool  # An open quotation mark has swallowed the rows below.


def rows_from_header(text: str, source: str) -> list[Row]:
    """Split by whichever mark gives the most known headings. Empty rows are dropped."""
    tries = [
        (known_headings(row.cells), -at, mark)
        for mark in reversed(DELIMITERS)
        for at, row in enumerate(islice(_split(text[:_TOP], mark, source), MAX_TITLE_ROWS))
    ]
    known, above, mark = max(tries, key=lambda attempt: attempt[:2], default=(0, 0, ""))
    if not known:
        raise TrackerError(
            f"{source} has no header with a name column, so its columns are ambiguous. "
            "Add a first row that says what each is, such as: name,initiative bonus,ac,max hp"
        )
    rows = list(islice(_split(text, mark, source), -above, MAX_ROWS + 1))
    if len(rows) - above > MAX_ROWS:
        raise TrackerError(f"{source} has more than {MAX_ROWS:,} rows, the limit for a sheet.")
    return rows


def known_headings(cells: list[str]) -> int:
    meanings = set(map(meaning, cells)) - {""}
    return len(meanings) if meanings & {"name", "player"} else 0


def _split(text: str, mark: str, source: str) -> Iterator[Row]:
    width = 2
    try:
        for number, cells in split_rows(text, mark):
            width = max(width, len(cells))
            below = [line for cell in cells for line in cell.splitlines()[1:]]
            runs_on = any(_is_a_row(line, mark, width) for line in below)
            yield Row(number, [plain_cell(cell) for cell in cells], runs_on)
    except TrackerError as error:
        raise TrackerError(f"{source}, {error}") from None


def _is_a_row(line: str, mark: str, width: int) -> bool:
    """As against the second line of a note."""
    cells = line.split(mark)
    return len(cells) >= width and any(cell.strip(" +-").isdigit() for cell in cells)
