"""Rows of cells, as spreadsheets save them and as Markdown and the clipboard hold them."""

import csv
import io
from collections.abc import Iterator

from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.text import tidy

DELIMITERS = "\t|;,"
# The marks that keep a spreadsheet from reading a cell as a number or a formula.
_GUARD = pattern(r"""^="(.*)"$|^['=](?=[0-9+-])|^([0-9]+)[.,]00?$""")
_SCIENTIFIC = pattern(r"[+-]?[0-9](?:[.,][0-9]{1,15})?[Ee][+-][0-9]{1,2}")


def split_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and its cells as they stand. Empty rows and ruled lines are left out."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip("-:=` \t\r\n"):
                yield number, cells
    except csv.Error as error:
        raise TrackerError(f"row {reader.line_num} cannot be read: {error}.") from None


def plain_cell(text: str) -> str:
    text = tidy(text)
    if _SCIENTIFIC.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12g}"
    return _GUARD.sub(r"\1\2", text)
