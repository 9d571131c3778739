"""A sheet that is a table in a Markdown note."""

import re

from tracker.errors import TrackerError
from tracker.importers.party.columns import meaning
from tracker.importers.party.rows import MAX_ROWS, Row, known_headings
from tracker.notation.room_keys import key_and_name
from tracker.notation.sheets import plain_cell

_FIGURES = {"HP", "max HP", "AC", "hit dice", "class"}
_TABLE_LINE = re.compile(r"(?m)^.*\|.*$")
_HEADING = re.compile(r"(?m)^#{1,6} +(.{1,200})")


def sheets_in(text: str, source: str) -> list[list[Row]]:
    """The rows of each table that has names and figures, numbered by their lines."""
    lines = _TABLE_LINE.findall(text)
    if not any(
        _is_a_header(line.split("|")) for line in lines if not re.search(r"\| *[0-9]", line)
    ):
        return []
    if len(lines) > MAX_ROWS:
        raise TrackerError(f"{source} has more than {MAX_ROWS:,} rows, the limit for a sheet.")
    from tracker.content.markdown import read_blocks, walk  # Only a sheet pays for the parser.

    tables = (
        [
            Row(cells[0].line, [plain_cell(str(cell)) for cell in cells], runs_on=False)
            for cells in block.rows
            if any(map(str, cells))
        ]
        for block in walk(read_blocks(text))
    )
    return [rows for rows in tables if len(rows) > 1 and _is_a_header(rows[0].cells)]


def _is_a_header(cells: list[str]) -> bool:
    return bool(known_headings(cells)) and not _FIGURES.isdisjoint(map(meaning, cells))


def is_a_party(rows: list[Row]) -> bool:
    """Whether its columns say so. Any other table may be part of a stat block."""
    return not {"class", "level", "player"}.isdisjoint(map(meaning, rows[0].cells))


def without_tables(text: str) -> str:
    return _TABLE_LINE.sub("", text)


def has_rooms(text: str) -> bool:
    keys = (key_and_name(found[1].replace("*", ""))[0] for found in _HEADING.finditer(text))
    return sum(map(bool, keys)) > 1
