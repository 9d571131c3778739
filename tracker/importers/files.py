"""Reading the files that a GM brings. Nothing is saved here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from os.path import isdir
from pathlib import Path

from tracker.content import strict_toml
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers import json_layouts
from tracker.importers.json_layouts import Reader
from tracker.importers.monsters import obsidian
from tracker.importers.party import sheets
from tracker.importers.reading.intake import ImportResult, Intake
from tracker.importers.reading.record import Record
from tracker.notation.plurals import counted
from tracker.notation.text import listed, printable
from tracker.notation.values import GameName
from tracker.packs import game_packs
from tracker.storage.user_files import read_text

_SUFFIXES = (".csv", ".tsv", ".json", ".md", ".toml", ".xml")
# For a file whose name does not say what it is.
_SIGNS = {
    ".md": re.compile(r"``` ?statblock|^statblock:", re.MULTILINE),
    ".toml": re.compile(r"^name *=", re.MULTILINE),
    ".json": re.compile(r"\A\s*[\[{]"),
    ".xml": re.compile(r"\A\s*<"),
}


class _NoStatBlock(TrackerError):
    """A note of another kind, of which a vault has many."""


def read_files(
    paths: Sequence[Path],
    bestiary: Bestiary,
    game: GameName,
    report_progress: Callable[[float], None] | None = None,
) -> ImportResult:
    """`game` is the campaign's: it settles TOML that names none, and how a sheet is read."""
    intake = Intake(bestiary, game, report_progress)
    # A record may lean on one in another file, so each reader gets all of its own at once.
    waiting: defaultdict[Reader, list[Record]] = defaultdict(list)
    for path in dict.fromkeys(paths):
        found = _folder(path, intake) if isdir(path) else _file(path, path.name, intake)
        for reader, record in found:
            waiting[reader].append(record)
    intake.expect(sum(map(len, waiting.values())))
    for reader, records in waiting.items():
        reader.read(records, intake)
    result = intake.result()
    if not (result.monsters or result.spells or result.sheets):
        raise TrackerError(printable(_why_nothing(paths, result.left_out)))
    result.notes += [*_gaps_in_sheets(result, game), *_other_games(result, game)]
    result.left_out, result.notes = (
        [*map(printable, result.left_out)],
        [*map(printable, result.notes)],
    )
    return result


def _folder(folder: Path, intake: Intake) -> list[tuple[Reader, Record]]:
    found, plain_notes = [], 0
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in inside.parts)
        if hidden or path.suffix.lower() not in _SUFFIXES or not path.is_file():
            continue
        try:
            found += _file(path, inside.as_posix(), intake)
        except _NoStatBlock:
            plain_notes += 1
        except TrackerError as error:
            intake.left_out.append(str(error))
    if plain_notes:
        intake.notes.append(
            f"{folder}: passed over {counted(plain_notes, 'note')} with no stat block."
        )
    return found


def _file(path: Path, source: str, intake: Intake) -> list[tuple[Reader, Record]]:
    """The records that must wait for the other files. The rest are taken at once."""
    text, suffix = read_text(path), path.suffix.lower()
    if suffix not in _SUFFIXES:
        suffix = next((one for one, sign in _SIGNS.items() if sign.search(text)), ".csv")
    if suffix == ".md":
        return _note(text, source, intake)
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
        sheets.read(text, source, intake)
    return []


def _note(text: str, source: str, intake: Intake) -> list[tuple[Reader, Record]]:
    from tracker.importers.monsters import obsidian_notes  # Only notes pay for the YAML parser.

    records = obsidian_notes.stat_blocks(text, source, intake)
    if records is None:
        raise _NoStatBlock(
            f"{source} has no ```statblock block, and no front matter with statblock: true."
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
    gaps = {"No HP": [s.name for s in result.sheets if not s.max_hp and not s.hp]}
    if game_packs.pack(game).hit_dice_add_con:
        gaps |= {
            "No Con score, which rests need,": [
                s.name for s in result.sheets if "con" not in s.scores
            ],
            "No Hit Dice, which rests need,": [s.name for s in result.sheets if not s.hit_dice],
        }
    return (f"{gap} for {listed(names)}." for gap, names in gaps.items() if names)


def _other_games(result: ImportResult, game: GameName) -> Iterator[str]:
    for other, count in Counter(monster.game for monster in result.monsters).items():
        if other != game:
            yield f"{counted(count, 'monster')} for {other} will not appear in a {game} campaign."
