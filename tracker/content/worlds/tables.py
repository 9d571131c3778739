"""Encounter tables, from the text that a GM types, pastes or saves."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import structs

from tracker.content.monsters.catalog import Catalog, Finder, find_among
from tracker.content.monsters.made_up import without_figures
from tracker.content.worlds.bands import COUNT, is_whole_name, read_bands
from tracker.content.worlds.table_lines import DICE, RawRow, RawTable, read_lines
from tracker.content.worlds.table_sheets import read_sheet
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Row, Table
from tracker.notation import dice
from tracker.notation.plurals import counted
from tracker.notation.text import quoted, valid_name

MAX_ROWS = 1000
MAX_ROLL = 10_000
MAX_TEXT = 500_000

_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6"}
_WEIGHT = re.compile(r",? ?\bweight ?= ?([^ ]*)", re.IGNORECASE)
_LABEL = re.compile(r"(omen|event|table) ?: ?(.*)", re.IGNORECASE)
_NOTE = re.compile(rf" -- | [—–] (?!{COUNT}$)")  # "Ogre — 1d4" is no remark.
_MARKDOWN = re.compile(r"^```.*|\*\*", re.MULTILINE)


def read_table(name: str, text: str, catalog: Catalog, thrown: str = "") -> Table:
    """A table from plain lines, from one line with `;` between rows, or from columns."""
    name = valid_name(name)
    with pointing_at(f"Table {quoted(name)}"):
        if len(text) > MAX_TEXT:
            raise TrackerError(f"it is longer than {MAX_TEXT:,} characters, the limit.")
        text = _MARKDOWN.sub("", text)
        typed = text.splitlines() == [text]  # Columns come from a file or a paste, never typed.
        lines = text.split(";") if len(text.strip().splitlines()) == 1 else text.splitlines()
        raw = (None if typed else read_sheet(text)) or read_lines(lines, bool(thrown))
        return _table(name, raw, thrown, catalog)


@contextmanager
def pointing_at(where: str) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        raise TrackerError(f"{where}: {error}") from None


def _table(name: str, raw: RawTable, thrown: str, catalog: Catalog) -> Table:
    if not raw.entries:
        raise TrackerError('it has no rows. Try "1-4 2d4 goblins; 5-6 an ogre".')
    if len(raw.entries) > MAX_ROWS:
        raise TrackerError(f"it has {len(raw.entries):,} rows. The limit is {MAX_ROWS:,}.")
    titled = _named_dice(raw.titles, catalog)
    named = thrown.lower().replace(" ", "") or titled
    indexed = any(entry.roll for entry in raw.entries)
    next_roll = dice.bounds(named)[0] if named else 1
    seen: dict[str, Monster] = {}  # So that a creature made up in one row can be named in the next.
    rows = []
    for entry in raw.entries:
        with pointing_at(entry.where):
            low, high = _range(entry, indexed, next_roll)
            row = _row(low, high, _WEIGHT.sub("", entry.text).strip(), catalog, seen)
        next_roll = high + 1
        seen = catalog.by_name(row.bands) | seen
        rows.append((row, entry.where))
    rows.sort(key=lambda pair: pair[0].low)
    thrown = named or _implied_dice(rows[0][0].low, max(row.high for row, _ in rows))
    if not indexed and dice.bounds(thrown)[1] != next_roll - 1:
        share = counted(next_roll - rows[0][0].low, "result")
        raise TrackerError(f"its rows have no rolls and make {share}, which does not fit {thrown}.")
    _check_cover(rows, thrown)
    return Table(name, thrown, tuple(row for row, _ in rows))


def _named_dice(titles: list[RawRow], catalog: Catalog) -> str:
    """The dice that the lines above the rows name, the nearest line first."""
    named = ""
    for title in titles:
        if _is_a_row(title.text, catalog):
            raise TrackerError(f"{title.where} has no roll, though the rows below it do.")
        if found := re.search(DICE, title.text.lower()):
            named = found[0].replace(" ", "").replace("%", "100")
    return named


def _is_a_row(text: str, catalog: Catalog) -> bool:
    try:
        _row(0, 0, text, catalog, {})
    except TrackerError:
        return False
    return True


def _range(entry: RawRow, indexed: bool, next_roll: int) -> tuple[int, int]:
    weights = _WEIGHT.findall(entry.text)
    if indexed and not entry.roll:
        raise TrackerError(
            "it has no roll, though other rows do. Start it with one, as in 3: ogre."
        )
    if indexed and weights:
        raise TrackerError("it has both a roll and a weight. Keep one.")
    if len(weights) > 1 or (weights and not re.fullmatch("0*[1-9][0-9]{0,8}", weights[0])):
        raise TrackerError("a weight is one whole number from 1 up, as in weight=3.")
    low, high = entry.roll or (next_roll, next_roll + int(weights[0] if weights else 1) - 1)
    if low > high:
        raise TrackerError(f"the range {low}-{high} runs backwards.")
    if high > MAX_ROLL:
        raise TrackerError(f"it reaches {high:,}. Rolls and total weights stop at {MAX_ROLL:,}.")
    return low, high


def _row(low: int, high: int, text: str, catalog: Catalog, seen: dict[str, Monster]) -> Row:
    def find_whole(name: str) -> Monster:
        # A table is read long before it is used, so "dragon" must not become a Dragon Turtle.
        if monster := find_among(seen, name):
            return _known_or(name, catalog.find, monster)
        monster = catalog.find(name)
        if not is_whole_name(name, monster):
            raise TrackerError(
                f'{quoted(name)} is not a whole name. Did you mean "{monster.name}"?'
            )
        return monster

    row = Row(low, high, text)
    subject = _NOTE.split(text)[0]
    if label := _LABEL.fullmatch(subject):
        if not label[2]:
            raise TrackerError(f"nothing follows {quoted(subject)}.")
        calls = label[1].lower() == "table"
        return structs.replace(row, table=valid_name(label[2]).lower()) if calls else row
    bands = read_bands(subject, catalog.finding_with(find_whole))
    return Row(low, high, without_figures(subject) + text[len(subject) :], bands)


def _known_or(name: str, find: Finder, earlier: Monster) -> Monster:
    """One row's `ogre hp=80` leaves the next row's ogre as the bestiary has it."""
    try:
        monster = find(name)
    except TrackerError:
        return earlier
    return monster if monster.name == earlier.name else earlier


def _implied_dice(low: int, high: int) -> str:
    if low == 1:
        return f"d{high}"
    if (low, high) not in _USUAL_DICE:
        raise TrackerError(
            f"its rows run from {low} to {high}, which does not say what to roll. "
            "Add the missing rows, or put the dice on a first line, such as 2d4."
        )
    return _USUAL_DICE[low, high]


def _check_cover(rows: list[tuple[Row, str]], thrown: str) -> None:
    least, most = dice.bounds(thrown)
    due, previous = least, ""
    for row, where in rows:
        if row.low < least or row.high > most:
            raise TrackerError(f"{where} is outside {thrown}, which gives {least} to {most}.")
        if row.low < due:
            raise TrackerError(f"{where} overlaps {previous}: both cover {row.low}.")
        if row.low > due:
            raise TrackerError(f"there is a gap before {where}: {_missing(due, row.low - 1)}.")
        due, previous = row.high + 1, where
    if due <= most:
        raise TrackerError(f"there is a gap after {previous}: {_missing(due, most)} on {thrown}.")


def _missing(low: int, high: int) -> str:
    return f"no row covers {low}" if low == high else f"no row covers {low}-{high}"
