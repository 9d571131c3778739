"""Random tables, from the text that a GM types, pastes or saves."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tracker.content.monsters.catalog import Catalog
from tracker.content.worlds.mentions import CreatureFinder
from tracker.content.worlds.table_lines import AND_UP, DICE, RawRow, RawTable, read_lines
from tracker.content.worlds.table_rows import RowReader
from tracker.content.worlds.table_sheets import read_sheet
from tracker.errors import TrackerError
from tracker.model.world import Row, Table
from tracker.notation import dice
from tracker.notation.patterns import pattern
from tracker.notation.plurals import counted
from tracker.notation.text import listed, quoted, valid_name

MAX_ROWS = 1000
MAX_ROLL = 10_000
MAX_TEXT = 500_000

_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6"}
_WEIGHT = pattern(r",? ?\bweight ?= ?([^ ]*)", re.IGNORECASE)
_MARKDOWN = pattern(r"^```.*|\*\*", re.MULTILINE)
_SHORT_REPORT = 5
_D66 = "d6*10+d6"


class Tables(Struct):
    """What a file gave: tables by their names in lower case, and what to report."""

    tables: dict[str, Table] = {}
    faults: list[str] = []  # Why a table was left out.
    doubts: list[str] = []  # What was assumed, or left as words though it looks like a creature.

    @property
    def report(self) -> tuple[str, ...]:
        lines = [*(f"Not loaded. {fault}" for fault in self.faults), *self.doubts]
        if len(lines) > _SHORT_REPORT:  # The screen shows only the journal's last lines.
            faults, doubts = counted(len(self.faults), "table"), counted(len(self.doubts), "doubt")
            lines.append(f"In all, {faults} not loaded and {doubts}. The journal has each.")
        return tuple(lines)

    def add(self, name: str, raw: RawTable, finder: CreatureFinder, about: str = "") -> None:
        name = stem = valid_name(f"{name} {raw.part}")
        number = 1
        while name.lower() in self.tables:
            number += 1
            name = f"{stem} {number}"
        table, doubts = _table(name, raw, "", _reader(f"{name} {about}", raw, finder, typing=False))
        self.tables[name.lower()] = table
        self.doubts += doubts


def read_table(name: str, text: str, catalog: Catalog, thrown: str = "") -> Table:
    """A table that the GM types: a row that looks like a mistake is refused."""
    name = valid_name(name)
    with pointing_at(f"Table {quoted(name)}"):
        raw, *others = split_table(text, bool(thrown))
        if others:
            raise TrackerError("it has several columns of results, so it is unclear which to read.")
        reader = _reader(name, raw, CreatureFinder(catalog), typing=True)
        return _table(name, raw, thrown, reader)[0]


def split_table(text: str, dice_named: bool = False) -> list[RawTable]:
    """From plain lines, from one line with `;` between rows, or from columns."""
    check_length(text)
    text = _MARKDOWN.sub("", text)
    typed = text.splitlines() == [text]  # Columns come from a file or a paste, never typed.
    lines = text.split(";") if len(text.strip().splitlines()) == 1 else text.splitlines()
    return ([] if typed else read_sheet(text)) or [read_lines(enumerate(lines, 1), dice_named)]


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise TrackerError(f"it is longer than {MAX_TEXT:,} characters, the limit.")


def _reader(name: str, raw: RawTable, finder: CreatureFinder, typing: bool) -> RowReader:
    about = " ".join([name, *(title.text for title in raw.titles[-1:])]).replace("_", " ")
    return RowReader(finder, typing, about, [entry.text for entry in raw.entries])


@contextmanager
def pointing_at(where: str) -> Iterator[None]:
    try:
        yield
    except TrackerError as error:
        raise TrackerError(f"{where}: {error}") from None


def _table(name: str, raw: RawTable, thrown: str, reader: RowReader) -> tuple[Table, list[str]]:
    if not raw.entries:
        raise TrackerError('it has no rows. Try "1-4 2d4 goblins; 5-6 an ogre".')
    if len(raw.entries) > MAX_ROWS:
        raise TrackerError(f"it has {len(raw.entries):,} rows. The limit is {MAX_ROWS:,}.")
    titled = _named_dice(raw.titles, reader)
    named = thrown.lower().replace(" ", "") or titled
    if named in ("d66", "1d66") and any(
        entry.roll and entry.roll[0] == 11 for entry in raw.entries
    ):
        named = named if any(e.roll and e.roll[0] < 11 for e in raw.entries) else _D66
    indexed = any(entry.roll for entry in raw.entries)
    next_roll = dice.bounds(named)[0] if named else 1
    rows, doubts = [], []
    for entry in raw.entries:
        with pointing_at(entry.where):
            low, high = _range(entry, indexed, next_roll, named)
            bare = Row(low, high, _WEIGHT.sub("", entry.text).strip())
            row, unsure = reader.read(bare, entry.marks)
        next_roll = high + 1
        rows.append((row, entry.where))
        if unsure:
            doubts.append(
                f"{name}, {row.rolls}{'' if row.bands else ', words'}: {_sentence(unsure)}"
            )
    rows.sort(key=lambda pair: pair[0].low)
    thrown = named or _implied_dice(rows[0][0].low, max(row.high for row, _ in rows))
    if not indexed and dice.bounds(thrown)[1] != next_roll - 1:
        share = counted(next_roll - rows[0][0].low, "result")
        raise TrackerError(f"its rows have no rolls and make {share}, which does not fit {thrown}.")
    _check_cover(rows, thrown)
    if raw.numeric and any(row.bands for row, _ in rows):
        unread = f"the numbers under {listed(map(quoted, raw.numeric))} are only remarks"
        if reader.typing:
            raise TrackerError(f"{unread}. Head the column Count or Notes.")
        doubts.insert(0, f"{name}: {unread}. If they say how many, head the column Count.")
    return Table(name, thrown, tuple(row for row, _ in rows)), doubts


def _sentence(doubts: tuple[str, ...]) -> str:
    text = "; ".join(doubts)
    return text if text.endswith((".", "?")) else f"{text}."


def _named_dice(titles: list[RawRow], reader: RowReader) -> str:
    """The dice that the lines above the rows name, the nearest line first."""
    named = ""
    for title in titles:
        if not title.text.startswith("#") and _is_a_row(title.text, reader):
            raise TrackerError(f"{title.where} has no roll, though the rows below it do.")
        if found := re.search(DICE, title.text.lower()):
            named = found[0].replace(" ", "").replace("%", "100")
    return named


def _is_a_row(text: str, reader: RowReader) -> bool:
    try:
        reader.exactly(Row(0, 0, text), {})
    except TrackerError:
        return False
    return True


def _range(entry: RawRow, indexed: bool, next_roll: int, named: str) -> tuple[int, int]:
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
    if high == AND_UP:
        high = max(low, dice.bounds(named)[1]) if named else low
    if named == _D66 and high % 10 == 6 and high < 66:
        high += 4  # Two d6 cannot show 17 to 20.
    if low > high:
        raise TrackerError(f"the range {low}-{high} runs backwards.")
    if high > MAX_ROLL:
        raise TrackerError(f"it reaches {high:,}. Rolls and total weights stop at {MAX_ROLL:,}.")
    return low, high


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
