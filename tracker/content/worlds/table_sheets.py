"""Splitting a table that comes in columns: CSV, pasted cells or Markdown."""

import re

from tracker.content.monsters.made_up import FIGURES
from tracker.content.worlds.bands import COUNT
from tracker.content.worlds.table_lines import (
    AND_DOWN,
    AND_UP,
    DICE,
    ROLL,
    RawRow,
    RawTable,
    point_at,
    refuse_date,
    roll_of,
)
from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.notation.sheets import DELIMITERS, plain_cell, split_rows
from tracker.notation.text import fold, quoted

Sheet = list[tuple[int, list[str]]]  # The cells of each row that is not empty, and its number.

_HEADINGS = {
    "roll": "roll|rolls|die|dice|range|index|#|dieroll|diceroll|rollrange",
    "creature": "encounter|encounters|creature|creatures|monster|monsters|name|result|entry"
    "|enemy|enemies|foe|foes|randomencounter|wanderingmonster|wanderingmonsters",
    "count": "count|number|no|num|appearing|numberappearing|noappearing|qty|quantity|howmany"
    "|amount|na|noapp|numberencountered",
    "weight": "weight|weights|weighting",
    "note": "note|notes|comment|comments|description|activity|page|source|details",
} | {figure: figure for figure in FIGURES}
# Columns with such headings are tables of their own, on the same rolls.
_PART = pattern(
    r"(?:day|night)(?:time)?|dawn|dusk|spring|summer|autumn|fall|winter"
    r"|(?:levels?|tier|floor) [0-9].*|forest|woods|hills|mountains?|swamp|desert|plains|road|city"
)
_ROLL_CELL = pattern(
    rf"(?:(?P<most>≤|<=) ?|(?P<least>≥|>=) ?)?{ROLL}"
    r"(?:(?P<up>\+| or (?:more|higher))|(?P<down> or (?:less|lower)))?[.:]?",
    re.IGNORECASE,
)
_MODIFIED_DICE = pattern(rf"{DICE} ?(?:\(\D*\)|\+\D*)", re.I)  # "d8 (modified)", "2d6 + CHA"


def read_sheet(text: str) -> list[RawTable]:
    """None at all if the text is plain lines, whatever commas and semicolons those hold."""
    sheets = [_split(text, delimiter) for delimiter in DELIMITERS]
    for sheet in sorted(sheets, key=lambda sheet: -_header_width(sheet)):
        if _header_width(sheet) or any(_has_a_roll_cell(cells) for _, cells in sheet):
            return raw_tables(sheet)
    return []


def is_rolled_on(sheet: Sheet, alone: bool) -> bool:
    """Whether a table in a note is a random one, and not a price list or a stat block."""
    meanings = [_meaning(heading) for heading in sheet[0][1]] if sheet else []
    has_rolls = any(_has_a_roll_cell(cells) for _, cells in sheet)
    if "roll" in meanings:
        at = meanings.index("roll")
        rolls = ("".join(cells[at : at + 1]) for _, cells in sheet[1:])
        return alone or any(re.match("[0-9]", roll) for roll in rolls)
    if "creature" in meanings:
        return alone or "weight" in meanings or (has_rolls and meanings[0] != "count")
    return has_rolls and (alone or _has_a_roll_cell(sheet[0][1]))


def _split(text: str, delimiter: str) -> Sheet:
    rows = ((number, [*map(plain_cell, cells)]) for number, cells in split_rows(text, delimiter))
    return [(number, cells) for number, cells in rows if not cells[0].startswith("# ")]


def _meaning(heading: str) -> str:
    if _MODIFIED_DICE.fullmatch(heading):
        return "roll"
    word = re.sub(r"[^\w#]|_", "", re.sub(DICE, "", fold(heading)))
    if word in ("", "result") and re.search(DICE, fold(heading)):
        return "roll"
    word = re.sub("^(?:#|avg|average)(?=.)", "", word)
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
    return len(filled) > 1 and bool(_ROLL_CELL.fullmatch(filled[0]))


def raw_tables(sheet: Sheet) -> list[RawTable]:
    at = _header_at(sheet)
    if at is None:
        first = next((at for at, (_, cells) in enumerate(sheet) if len(_filled(cells)) > 1), 0)
        entries = [_without_header(number, _filled(cells)) for number, cells in sheet[first:]]
        above = [RawRow(_where(*row), _filled(row[1])[0]) for row in sheet[:first]]
        return [RawTable(entries, above)]
    titles = [RawRow(_where(*row), f"# {' '.join(row[1])}") for row in sheet[: at + 1]]
    header, body = _unfolded(
        sheet[at][1], [row for row in sheet[at + 1 :] if row[1] != sheet[at][1]]
    )
    parts = [at for at, heading in enumerate(header) if _PART.fullmatch(fold(heading))]
    if len(parts) < 2 or "creature" in map(_meaning, header):
        return [_raw_table(header, body, titles)]

    def only(part: int, cells: list[str]) -> list[str]:
        return [cell for at, cell in enumerate(cells) if at == part or at not in parts]

    return [
        _raw_table(
            only(part, header), [(n, only(part, cells)) for n, cells in body], titles, header[part]
        )
        for part in parts
    ]


def _where(number: int, cells: list[str]) -> str:
    return point_at(number, ", ".join(_filled(cells)))


def _unfolded(header: list[str], body: Sheet) -> tuple[list[str], Sheet]:
    """A long table is often printed in halves, side by side."""
    starts = [at for at, heading in enumerate(header) if _meaning(heading) == "roll"]
    width = starts[1] - starts[0] if len(starts) > 1 else 0
    if not width or any(header[at : at + 2] != header[starts[0] :][:2] for at in starts):
        return header, body
    halves = ((number, cells[at : at + width]) for at in starts for number, cells in body)
    return header[starts[0] : starts[1]], [row for row in halves if any(row[1])]


def _raw_table(header: list[str], body: Sheet, titles: list[RawRow], part: str = "") -> RawTable:
    columns = _columns(header)
    numeric = [
        heading
        for at, heading in enumerate(header)
        if columns[at] == "note"
        and not _meaning(heading)
        and any(re.fullmatch(COUNT, "".join(cells[at : at + 1])) for _, cells in body)
    ]
    if numeric and "roll" not in columns:
        raise TrackerError(
            f"the column {quoted(numeric[0])} holds numbers. "
            "Head it Roll, Count, Weight or Notes, to say what they are."
        )
    labels = ["" if _meaning(heading) == "note" else heading for heading in header]
    entries = [_entry(number, cells, columns, labels) for number, cells in body]
    return RawTable(entries, titles, part, numeric)


def _columns(header: list[str]) -> list[str]:
    columns = [_meaning(heading) or ("note" if heading else "") for heading in header]
    if "creature" not in columns:
        unknown = [at for at, heading in enumerate(header) if heading and not _meaning(heading)]
        others = [at for at, meaning in enumerate(columns) if meaning in ("note", "")]
        if not others or (len(unknown) != 1 and "roll" not in columns):
            raise TrackerError('no column is headed "Encounter", so it is unclear which to read.')
        columns[(unknown or others)[0]] = "creature"
    for at, meaning in enumerate(columns):
        # Beside no HP, these rate the whole encounter, and change no creature.
        is_rating = meaning in ("cr", "xp", "level") and "hp" not in columns
        if is_rating or (meaning == "creature" and meaning in columns[:at]):
            columns[at] = "note"
        elif meaning not in ("", "note") and meaning in columns[:at]:
            both = f"{quoted(header[columns.index(meaning)])} and {quoted(header[at])}"
            raise TrackerError(f"the columns {both} both give the {meaning}. Rename one.")
    # A first column headed "No." numbers the rows as often as it counts creatures.
    first = next(at for at, meaning in enumerate(columns) if meaning)
    if "roll" not in columns and re.fullmatch(r"no\.?|num|number", fold(header[first])):
        raise TrackerError(f"the column {quoted(header[first])} could be Roll or Count. Say which.")
    return columns


def _entry(number: int, cells: list[str], columns: list[str], labels: list[str]) -> RawRow:
    where = _where(number, cells)
    found: dict[str, str] = {}
    for at, cell in enumerate(cells):
        meaning = columns[at] if at < len(columns) else ""
        if not cell.strip("-–—"):
            continue
        if meaning == "note" and labels[at]:
            cell = f"{labels[at]}: {cell}"
        elif not meaning:
            # What spills from the last column had a comma in it and no quotes around it.
            meaning = next(column for column in reversed(columns) if column)
            if meaning not in ("creature", "note") or any(columns[at:]):
                raise TrackerError(f"{where}: {quoted(cell)} is in a column with no heading.")
        found[meaning] = f"{found[meaning]}, {cell}" if meaning in found else cell
    if "creature" not in found:
        if "roll" not in found or "count" in found:
            raise TrackerError(f"{where} names no encounter.")
        found["creature"] = found.pop("note", "Nothing")
    refuse_date(found.get("count", ""), f"the count of {where}")
    words = [found.get("count", ""), found["creature"]]
    words += [
        f"{key}={found[key].replace(' ', '')}" for key in (*FIGURES, "weight") if key in found
    ]
    words += [f"-- {found['note']}"] if "note" in found else []
    roll = _roll(found.get("roll", ""), where) if "roll" in columns else None
    return RawRow(where, " ".join(_filled(words)), roll, number)


def _without_header(number: int, cells: list[str]) -> RawRow:
    where = _where(number, cells)
    roll, *rest = cells
    if len(rest) > 1 and re.fullmatch(COUNT, rest[0]):
        rest[:2] = [f"{rest[0]} {rest[1]}"]
    elif len(rest) > 1 and re.fullmatch(COUNT, rest[1]):
        rest[:2] = [f"{rest[1]} {rest[0]}"]
    return RawRow(where, ", ".join(rest), _roll(roll, where), number)


def _roll(cell: str, where: str) -> tuple[int, int]:
    refuse_date(cell, where)
    found = _ROLL_CELL.fullmatch(cell)
    if not found:
        raise TrackerError(f"{where} has no roll, such as 3 or 1-2, in its own column.")
    low, high = roll_of(found)
    if found["down"] or found["most"]:
        return AND_DOWN, high
    return low, AND_UP if found["up"] or found["least"] else high
