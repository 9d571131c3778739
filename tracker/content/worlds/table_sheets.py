"""Splitting a table that comes in columns: CSV, pasted cells or Markdown."""

import re

from tracker.content.monsters.made_up import FIGURES
from tracker.content.worlds.bands import COUNT
from tracker.content.worlds.table_lines import (
    DICE,
    ROLL,
    RawRow,
    RawTable,
    point_at,
    refuse_date,
    roll_of,
)
from tracker.errors import TrackerError
from tracker.notation.sheets import DELIMITERS, plain_cell, split_rows
from tracker.notation.text import fold, quoted

Sheet = list[tuple[int, list[str]]]  # The cells of each row that is not empty, and its number.

_HEADINGS = {
    "roll": "roll|rolls|die|dice|range|index|#|dieroll|diceroll|rollrange",
    "creature": "encounter|encounters|creature|creatures|monster|monsters|name|result|entry",
    "count": "count|number|no|num|appearing|numberappearing|noappearing|qty|quantity|howmany",
    "weight": "weight|weights|weighting",
    "note": "note|notes|comment|comments|description|activity|page|source",
} | {figure: figure for figure in FIGURES}


def read_sheet(text: str) -> RawTable | None:
    """None if the text is plain lines, whatever commas and semicolons those hold."""
    sheets = [_split(text, delimiter) for delimiter in DELIMITERS]
    for sheet in sorted(sheets, key=lambda sheet: -_header_width(sheet)):
        if _header_width(sheet) or any(_has_a_roll_cell(cells) for _, cells in sheet):
            return _raw_table(sheet)
    return None


def _split(text: str, delimiter: str) -> Sheet:
    rows = ((number, [*map(plain_cell, cells)]) for number, cells in split_rows(text, delimiter))
    return [(number, cells) for number, cells in rows if not cells[0].startswith("# ")]


def _meaning(heading: str) -> str:
    word = re.sub(r"[^\w#]|_", "", re.sub(DICE, "", fold(heading)))
    if not word and re.search(DICE, fold(heading)):
        return "roll"
    word = word.removeprefix("#") or word
    return next((key for key, words in _HEADINGS.items() if word in words.split("|")), "")


def _header_at(sheet: Sheet) -> int | None:
    """The last row of headings above the first numbered row, since a title can look like one."""
    header = None
    for at, (_, cells) in enumerate(sheet):
        if _has_a_roll_cell(cells):
            break
        meanings = {_meaning(cell) for cell in cells if not re.fullmatch(DICE, cell)}
        if "creature" in meanings or (len(_filled(cells)) > 1 and meanings - {""}):
            header = at
        elif header is None and len(_filled(cells)) > 1 and _meaning(_filled(cells)[0]) == "roll":
            header = at if any(_has_a_roll_cell(row) for _, row in sheet[at + 1 :][:1]) else None
    return header


def _header_width(sheet: Sheet) -> int:
    at = _header_at(sheet)
    return 0 if at is None else len(sheet[at][1])


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _has_a_roll_cell(cells: list[str]) -> bool:
    filled = _filled(cells)
    return len(filled) > 1 and bool(re.fullmatch(rf"{ROLL}[.:]?", filled[0]))


def _raw_table(sheet: Sheet) -> RawTable:
    rows = [(point_at(number, ", ".join(_filled(cells))), cells) for number, cells in sheet]
    at = _header_at(sheet)
    if at is None:
        first = next(at for at, (_, cells) in enumerate(rows) if len(_filled(cells)) > 1)
        entries = [_without_header(where, _filled(cells)) for where, cells in rows[first:]]
        return RawTable(
            entries, [RawRow(where, _filled(cells)[0]) for where, cells in rows[:first]]
        )
    header = rows[at][1]
    columns = _columns(header, [cells for _, cells in rows[at + 1 :]])
    entries = [_entry(where, cells, columns) for where, cells in rows[at + 1 :] if cells != header]
    titles = [RawRow(where, f"# {' '.join(cells)}") for where, cells in rows[: at + 1]]
    return RawTable(entries, titles)


def _columns(header: list[str], rows: list[list[str]]) -> list[str]:
    columns = [_meaning(heading) for heading in header]
    unknown = [at for at, heading in enumerate(header) if heading and not columns[at]]
    if "creature" not in columns:
        if len(unknown) != 1:
            raise TrackerError('no column is headed "Encounter", so it is unclear which to read.')
        columns[unknown.pop()] = "creature"
    for at, meaning in enumerate(columns):
        if meaning not in ("", "note") and meaning in columns[:at]:
            both = f"{quoted(header[columns.index(meaning)])} and {quoted(header[at])}"
            raise TrackerError(f"the columns {both} both give the {meaning}. Rename one.")
    for at in unknown:
        if any(re.fullmatch(COUNT, "".join(cells[at : at + 1])) for cells in rows):
            raise TrackerError(
                f"the column {quoted(header[at])} holds numbers. "
                "Head it Roll, Count, Weight or Notes, to say what they are."
            )
        columns[at] = "note"
    # A first column headed "No." numbers the rows as often as it counts creatures.
    first = next(at for at, meaning in enumerate(columns) if meaning)
    if "roll" not in columns and re.fullmatch(r"no\.?|num|number", fold(header[first])):
        raise TrackerError(f"the column {quoted(header[first])} could be Roll or Count. Say which.")
    return columns


def _entry(where: str, cells: list[str], columns: list[str]) -> RawRow:
    found: dict[str, str] = {}
    for at, cell in enumerate(cells):
        meaning = columns[at] if at < len(columns) else ""
        if cell and not meaning:
            # What spills from the last column had a comma in it and no quotes around it.
            meaning = next(column for column in reversed(columns) if column)
            if meaning not in ("creature", "note") or any(columns[at:]):
                raise TrackerError(f"{where}: {quoted(cell)} is in a column with no heading.")
        if cell.strip("-–—"):
            found[meaning] = f"{found[meaning]}, {cell}" if meaning in found else cell
    if "creature" not in found:
        raise TrackerError(f"{where} names no encounter.")
    refuse_date(found.get("count", ""), f"the count of {where}")
    words = [found.get("count", ""), found["creature"]]
    words += [
        f"{key}={found[key].replace(' ', '')}" for key in (*FIGURES, "weight") if key in found
    ]
    words += [f"-- {found['note']}"] if "note" in found else []
    roll = _roll(found.get("roll", ""), where) if "roll" in columns else None
    return RawRow(where, " ".join(_filled(words)), roll)


def _without_header(where: str, cells: list[str]) -> RawRow:
    roll, *rest = cells
    if len(rest) > 1 and re.fullmatch(COUNT, rest[0]):
        rest[:2] = [f"{rest[0]} {rest[1]}"]
    elif len(rest) > 1 and re.fullmatch(COUNT, rest[1]):
        rest[:2] = [f"{rest[1]} {rest[0]}"]
    return RawRow(where, ", ".join(rest), _roll(roll, where))


def _roll(cell: str, where: str) -> tuple[int, int]:
    refuse_date(cell, where)
    found = re.fullmatch(rf"{ROLL}[.:]?", cell)
    if not found:
        raise TrackerError(f"{where} has no roll, such as 3 or 1-2, in its own column.")
    return roll_of(found)
