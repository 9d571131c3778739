"""Random tables, from the text that a GM types, pastes or saves."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tracker.content.monsters.catalog import Catalog
from tracker.content.worlds import table_rolls
from tracker.content.worlds.mentions import CreatureFinder
from tracker.content.worlds.table_lines import DICE, RawRow, RawTable, read_lines
from tracker.content.worlds.table_rows import RowReader
from tracker.content.worlds.table_sheets import read_sheet
from tracker.errors import TrackerError
from tracker.model.world import Row, Table
from tracker.notation import dice
from tracker.notation.patterns import pattern
from tracker.notation.plurals import counted
from tracker.notation.text import listed, quoted, valid_name

MAX_ROWS = 1000
MAX_TEXT = 500_000

_MARKDOWN = pattern(r"^```.*|\*\*", re.MULTILINE)
_SHORT_REPORT = 5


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
    named = table_rolls.as_thrown(thrown.lower().replace(" ", "") or titled, raw.entries)
    indexed = any(entry.roll for entry in raw.entries)
    next_roll = dice.bounds(named)[0] if named else 1
    rows: list[tuple[Row, str]] = []
    doubts = []
    for entry in raw.entries:
        if table_rolls.needs_a_modifier(entry, named):
            unreached = f"{entry.where} is beyond what {named} can show"
            if reader.typing or (entry is raw.entries[-1] and not rows):
                raise TrackerError(f"{unreached}.")
            doubts.append(f"{name}: {unreached}, and is left out.")
            continue
        with pointing_at(entry.where):
            low, high = table_rolls.range_of(entry, indexed, next_roll, named)
            bare = Row(low, high, table_rolls.without_weight(entry.text))
            row, unsure = reader.read(bare, entry.marks)
        next_roll = high + 1
        rows.append((row, entry.where))
        if unsure:
            rolls = row.rolls if row.bands else f"{row.rolls}, words"
            doubts.append(f"{name}, {rolls}: {_sentence(unsure)}")
    rows.sort(key=lambda pair: pair[0].low)
    thrown = named or table_rolls.implied_dice(rows[0][0].low, max(row.high for row, _ in rows))
    if not indexed and dice.bounds(thrown)[1] != next_roll - 1:
        share = counted(next_roll - rows[0][0].low, "result")
        raise TrackerError(f"its rows have no rolls and make {share}, which does not fit {thrown}.")
    table_rolls.check_cover(rows, thrown)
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
