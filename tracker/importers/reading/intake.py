"""Gathering what the readers find, so that one bad record never loses the others."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers.reading.finishing import finished, finished_sheet
from tracker.importers.reading.record import Record
from tracker.model.action import Spell
from tracker.model.monster import Monster, Sheet
from tracker.notation.text import fold, quoted
from tracker.notation.values import GameName
from tracker.packs import game_packs


class ImportResult(Struct):
    monsters: list[Monster] = []
    sheets: list[Sheet] = []
    left_out: list[str] = []  # A line for each, naming the file, the record and the cause.
    notes: list[str] = []
    spells: list[Spell] = []


class Intake:
    def __init__(
        self,
        bestiary: Bestiary,
        game: GameName,
        report_progress: Callable[[float], None] | None = None,
    ) -> None:
        self.bestiary = bestiary
        self.game = game
        self.left_out: list[str] = []
        self.notes: list[str] = []
        self._report_progress = report_progress
        self._expected = self._read = 0
        self._taken: dict[object, tuple[str, Monster | Spell | Sheet]] = {}

    def expect(self, count: int) -> None:
        """So many records are still to come."""
        self._expected, self._read = count, 0

    def take(self, record: Record, read: Callable[[Record], Monster | Sheet]) -> None:
        """Read and finish one record, or say why not."""
        self._read += 1
        if self._report_progress and self._read <= self._expected:
            self._report_progress(self._read / self._expected)
        try:
            raw = read(record)
            # No format tells a game from its revision, so the campaign does.
            if isinstance(raw, Monster) and raw.game == game_packs.pack(self.game).base:
                raw = replace(raw, game=self.game)
            found = finished_sheet(raw) if isinstance(raw, Sheet) else finished(raw, record.remarks)
        except TrackerError as error:
            self.leave_out(record, str(error))
        except RecursionError:
            self.leave_out(record, "it is nested too deeply.")
        else:
            self.keep(_named(record.place, found.name), found, record.remarks)

    def keep(self, place: str, found: Monster | Spell | Sheet, remarks: list[str]) -> None:
        key = type(found), "" if isinstance(found, Sheet) else found.game, fold(found.name)
        if key in self._taken:
            self.left_out.append(f"{self._taken[key][0]}: {place} has that name too, and is used.")
        self._taken[key] = place, found
        self.notes += [f"{place}: {remark}" for remark in dict.fromkeys(remarks)]

    def leave_out(self, record: Record, cause: str) -> None:
        self.left_out.append(f"{_named(record.place, record.get('name'))}: {cause}")

    def result(self) -> ImportResult:
        found = [one for _, one in self._taken.values()]
        monsters = [one for one in found if isinstance(one, Monster)]
        sheets = [one for one in found if isinstance(one, Sheet)]
        spells = [one for one in found if isinstance(one, Spell)]
        return ImportResult(monsters, sheets, self.left_out, self.notes, spells)


def _named(place: str, name: object) -> str:
    return f"{place} ({quoted(name)})" if name and isinstance(name, str) else place
