"""Gathering what the readers find, so that one bad record never loses the others."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers.reading import editions
from tracker.importers.reading.book_text import with_our_mechanics
from tracker.importers.reading.casting import listed_spells
from tracker.importers.reading.finishing import finished, finished_sheet, unread_remarks
from tracker.importers.reading.record import Record
from tracker.model.action import Spell
from tracker.model.monster import Monster, Sheet
from tracker.notation.text import fold, listed, quoted
from tracker.notation.values import GameName
from tracker.packs import game_packs


class ImportResult(Struct):
    monsters: list[Monster] = []
    sheets: list[Sheet] = []
    left_out: list[str] = []  # A line for each, naming the file, the record and the cause.
    notes: list[str] = []
    spells: list[Spell] = []
    built_in: int = 0  # How many only bring their text to one that is built in.


class _Taken(NamedTuple):
    place: str
    found: Monster | Spell | Sheet
    remarks: list[str]
    file: str | None = None  # For a monster from another program, whose edition is still open.
    is_revised: bool | None = None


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
        self.built_in = 0
        self._report_progress = report_progress
        self._expected = self._read = 0
        self._taken: list[_Taken] = []
        self._has_spell = cache(lambda game, name: bool(bestiary.spells.named(game, name)))

    def expect(self, count: int) -> None:
        """So many records are still to come."""
        self._expected, self._read = count, 0

    def take(self, record: Record, read: Callable[[Record], Monster | Spell | Sheet]) -> None:
        """Read and finish one record, or say why not."""
        self._read += 1
        if self._report_progress and self._read <= self._expected:
            self._report_progress(self._read / self._expected)
        try:
            raw = read(record)
            if isinstance(raw, Monster):
                self._take_monster(record, raw)
            else:
                found = finished_sheet(raw) if isinstance(raw, Sheet) else raw
                self.keep(_named(record.place, found.name), found, record.remarks)
        except TrackerError as error:
            self.leave_out(record, str(error))
        except RecursionError:
            self.leave_out(record, "it is nested too deeply.")

    def _take_monster(self, record: Record, raw: Monster) -> None:
        if (revision := editions.revision_of(raw.game)) and editions.names_revision(record):
            raw = replace(raw, game=revision)
        found = finished(raw, record.remarks)
        place, file = _named(record.place, found.name), record.place.partition(", ")[0]
        self._taken.append(_Taken(place, found, record.remarks, file, editions.is_revised(found)))

    def keep(self, place: str, found: Monster | Spell | Sheet, remarks: list[str]) -> None:
        self._taken.append(_Taken(place, found, remarks))

    def leave_out(self, record: Record, cause: str) -> None:
        self.left_out.append(f"{_named(record.place, record.get('name'))}: {cause}")

    def result(self) -> ImportResult:
        result = ImportResult(left_out=[*self.left_out], built_in=self.built_in)
        verdicts = defaultdict(list)
        for taken in self._taken:
            verdicts[taken.file].append(taken.is_revised)
        revised = {file: editions.mostly_revised(ones) for file, ones in verdicts.items()}
        kept: dict[object, tuple[str, Monster | Spell | Sheet]] = {}
        for place, found, remarks, file, is_revised in self._taken:
            if isinstance(found, Monster) and file is not None:
                found = self._in_its_edition(
                    found, revised[file] if is_revised is None else is_revised
                )
                if ours := with_our_mechanics(found, self.bestiary.packed(found.game, found.name)):
                    found, result.built_in = ours, result.built_in + 1
                else:
                    remarks = [*unread_remarks(found), *remarks, *self._unknown_spells(found)]
            key = type(found), "" if isinstance(found, Sheet) else found.game, fold(found.name)
            if key in kept:
                result.left_out.append(f"{kept[key][0]}: {place} has that name too, and is used.")
            kept[key] = place, found
            result.notes += [f"{place}: {remark}" for remark in dict.fromkeys(remarks)]
        result.notes += self.notes
        entries = [one for _, one in kept.values()]
        result.monsters = [one for one in entries if isinstance(one, Monster)]
        result.sheets = [one for one in entries if isinstance(one, Sheet)]
        result.spells = [one for one in entries if isinstance(one, Spell)]
        return result

    def _in_its_edition(self, monster: Monster, is_revised: bool) -> Monster:
        """A GM's own creature joins the campaign, in whichever way it is worded."""
        first, name = monster.game, monster.name
        if not (revision := editions.revision_of(first)):
            return monster
        if is_revised and self.game != revision:
            held = self.bestiary.get(first, name)
            clashes = held and not editions.is_revised(held)
            is_moved = bool(clashes or self.bestiary.packed(revision, name))
        else:
            is_moved = game_packs.pack(self.game).base == first and (
                is_revised or not with_our_mechanics(monster, self.bestiary.packed(first, name))
            )
        return replace(monster, game=revision) if is_moved else monster

    def _unknown_spells(self, monster: Monster) -> list[str]:
        names = listed_spells(monster)
        unknown = [quoted(name) for name in names if not self._has_spell(monster.game, name)]
        said = f"your library has no spell {listed(unknown, 'or', most=30)}, to cast from its list."
        return [said] if unknown else []


def _named(place: str, name: object) -> str:
    return f"{place} ({quoted(name)})" if name and isinstance(name, str) else place
