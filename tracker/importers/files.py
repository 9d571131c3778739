"""Reading the files that a GM brings. Nothing is saved here."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from os.path import isdir
from pathlib import Path, PurePath

from tracker.content import strict_toml
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers import json_layouts, signs
from tracker.importers.json_layouts import NoCreatures, Reader
from tracker.importers.monsters import obsidian
from tracker.importers.party import sheets
from tracker.importers.party.columns import meaning
from tracker.importers.party.rows import Row, rows_from_header
from tracker.importers.reading.intake import ImportResult, Intake
from tracker.importers.reading.record import Record
from tracker.notation.plurals import counted
from tracker.notation.text import listed, printable
from tracker.notation.values import GameName
from tracker.packs import game_packs
from tracker.storage.user_files import read_text

_SUFFIXES = (".csv", ".tsv", ".json", ".md", ".toml", ".xml")
_OTHER_NAMES = {".monster": ".json", ".markdown": ".md"}
# For a file whose name does not say what it is.
_SIGNS: dict[str, Callable[[str], object]] = {
    ".json": re.compile(r'\s*(?:\{(?!\{)|\[\s*[\[\]{"])').match,
    ".xml": re.compile(r"\s*<").match,
    ".toml": re.compile(r"^name *=", re.MULTILINE).search,
    ".md": lambda text: signs.may_hold_stat_block(text) and not _is_sheet(text),
}
_PLUGIN_DATA = ".obsidian/plugins/obsidian-5e-statblocks/data.json"
_OF_CREATURES = {"HP", "max HP", "AC", "hit dice", "class"}  # Columns of a sheet.
_OPENING = 0.5  # The share of the work that is opening files, roughly.

Waiting = list[tuple[Reader, Record]]


def read_files(
    paths: Sequence[Path],
    bestiary: Bestiary,
    game: GameName,
    report_progress: Callable[[float], None] | None = None,
) -> ImportResult:
    """`game` is the campaign's: it settles TOML that names none, and how a sheet is read."""
    tell = report_progress or (lambda _: None)
    opening = _OPENING if any(map(isdir, paths)) else 0
    intake = Intake(bestiary, game, lambda share: tell(opening + share * (1 - opening)))
    # A record may lean on one in another file, so each reader gets all of its own at once.
    waiting: defaultdict[Reader, list[Record]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        found = _folder(path, intake, tell) if isdir(path) else _file(path, path.name, intake)
        for reader, record in found:
            waiting[reader].append(record)
    intake.expect(sum(map(len, waiting.values())))
    for reader, records in waiting.items():
        reader.read(records, intake)
    result = intake.result()
    if not (result.monsters or result.spells or result.sheets):
        raise TrackerError(printable(_why_nothing(paths, result.left_out)))
    result.notes += [*_gaps_in_sheets(result, game), *_other_games(result, game)]
    result.left_out = [*map(printable, result.left_out)]
    result.notes = [*map(printable, result.notes)]
    return result


def _folder(folder: Path, intake: Intake, tell: Callable[[float], None]) -> Waiting:
    found: Waiting = []
    passed: Counter[str] = Counter()
    sources = list(_files_in(folder))
    for at, source in enumerate(sources):
        tell(_OPENING * at / len(sources))
        try:
            found += _file(folder / source, source, intake, in_folder=True)
        except NoCreatures:
            passed["note" if source.lower().endswith((".md", ".txt")) else "other file"] += 1
        except TrackerError as error:
            intake.left_out.append(str(error))
    if passed:
        files = listed(counted(count, noun) for noun, count in passed.items())
        intake.notes.append(f"{folder}: passed over {files} with no stat block.")
    # A session's notes show monsters that are written elsewhere.
    return [one for one in found if one[0] is not obsidian or not obsidian.shows_another(one[1])]


def _files_in(folder: Path) -> Iterator[str]:
    """The plugin's own monsters come first, so that a note of the same name wins."""
    endings = (*_SUFFIXES, *_OTHER_NAMES, ".txt")
    for parent, folders, names in os.walk(folder):
        inside = Path(parent).relative_to(folder).as_posix() + "/"
        inside = inside.removeprefix("./")
        if ".obsidian" in folders and Path(parent, _PLUGIN_DATA).is_file():
            yield inside + _PLUGIN_DATA
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            is_wanted = name.lower().endswith(endings) and not name.startswith(".")
            if is_wanted and os.path.isfile(os.path.join(parent, name)):
                yield inside + name


def _file(path: Path, source: str, intake: Intake, in_folder: bool = False) -> Waiting:
    """The records that must wait for the other files. The rest are taken at once."""
    text, suffix = signs.without_colours(read_text(path)), path.suffix.lower()
    suffix = _OTHER_NAMES.get(suffix, suffix)
    if suffix not in _SUFFIXES:
        usual = ".md" if in_folder else ".csv"
        suffix = next((one for one, sign in _SIGNS.items() if sign(text)), usual)
    if suffix == ".md":
        return _note(text, source, intake) if in_folder else _named_note(text, source, intake)
    if not text.strip():
        raise TrackerError(f"{source} is empty.")
    if suffix == ".json":
        return json_layouts.records_in(text, source, intake)
    if suffix == ".xml":
        from tracker.importers.monsters import fight_club  # Only XML pays for its parser.

        fight_club.read(text, source, intake)
    elif suffix == ".toml":
        _toml(text, source, intake)
    else:
        return _sheet(text, source, intake, in_folder)
    return []


def _is_sheet(text: str) -> bool:
    headings = re.split("[,;|\t]", text.lstrip()[:2000].partition("\n")[0])
    known = set(map(meaning, headings)) - {""}
    return len(known) > 1 and bool(known & {"name", "player"})


def _sheet(text: str, source: str, intake: Intake, in_folder: bool) -> Waiting:
    rows = rows_from_header(text, source)
    # A vault also has lists of names, of shops and of loot.
    if in_folder and _OF_CREATURES.isdisjoint(map(meaning, rows[0].cells)):
        raise NoCreatures(source)
    return _rows(rows, source, intake)


def _rows(rows: list[Row], source: str, intake: Intake) -> Waiting:
    from tracker.importers.monsters import sheets as monster_sheets

    if monster_sheets.holds_monsters(rows, source):
        return [(obsidian, one) for one in monster_sheets.records_in(rows, source, intake)]
    sheets.read(rows, source, intake)
    return []


def _named_note(text: str, source: str, intake: Intake) -> Waiting:
    """One that the GM has named may be a sheet or an adventure. A vault's notes are not asked."""
    from tracker.importers.party import notes

    tables, has_rooms = notes.sheets_in(text, source), notes.has_rooms(text)
    to_load = (
        f"{source} has rooms, as an adventure does. To read them, use load in place of import."
    )
    if not any(map(notes.is_a_party, tables)):
        try:
            found = _note(text, source, intake)
        except NoCreatures as error:
            if has_rooms:
                raise NoCreatures(to_load) from None
            if not tables:
                raise NoCreatures(f"{error} A party is a table with Name, HP and AC.") from None
        else:
            intake.notes += [to_load] if has_rooms else []
            return found
    if signs.may_hold_stat_block(notes.without_tables(text)):
        intake.notes.append(f"{source}: only its tables are read, and not the figures beside them.")
    intake.notes += [to_load] if has_rooms else []
    return [one for rows in tables for one in _rows(rows, source, intake)]


def _note(text: str, source: str, intake: Intake) -> Waiting:
    from tracker.importers import stat_blocks  # Only notes pay for the YAML parser.

    records = stat_blocks.records_in(text, source, PurePath(source).stem, intake)
    if records is None:
        raise NoCreatures(
            f"{source} has no ```statblock block, no front matter with statblock: true, "
            "and no stat block with an AC and hit points."
        )
    return [(obsidian, record) for record in records]


def _toml(text: str, source: str, intake: Intake) -> None:
    from tracker.content.library import entry_toml

    for written in entry_toml.tables(strict_toml.parse_toml(text, source), source):
        try:
            intake.keep(written.place, entry_toml.read(written, intake.game), [])
        except TrackerError as error:
            intake.left_out.append(str(error))


def _why_nothing(paths: Sequence[Path], left_out: list[str]) -> str:
    if not left_out:
        return f"There is no monster or character in {listed(map(str, paths), 'or')}."
    more = f" ({len(left_out) - 1:,} more failed.)" if len(left_out) > 1 else ""
    return f"Nothing was imported. {left_out[0]}{more}"


def _gaps_in_sheets(result: ImportResult, game: GameName) -> Iterator[str]:
    if without := [one.name for one in result.sheets if not one.max_hp and not one.hp]:
        yield f"No HP for {listed(without)}. A newcomer's are a guess, which set can change."
    if game_packs.pack(game).hit_dice_add_con:
        if without := [one.name for one in result.sheets if "con" not in one.scores]:
            yield f"No Con score, which rests need, for {listed(without)}."
        if without := [one.name for one in result.sheets if not one.hit_dice]:
            yield f"No Hit Dice, which rests need, for {listed(without)}."


def _other_games(result: ImportResult, game: GameName) -> Iterator[str]:
    for other, count in Counter(monster.game for monster in result.monsters).items():
        if other != game:
            yield f"{counted(count, 'monster')} for {other} will not appear in a {game} campaign."
