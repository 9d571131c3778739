"""The fields of Obsidian's Fantasy Statblocks plugin, into which other formats are also put."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters import fifth_edition, old_school, pathfinder
from tracker.importers.monsters.fields import first
from tracker.importers.monsters.obsidian_layouts import game_of
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import MAX_DEPTH, Record
from tracker.model.monster import Monster
from tracker.notation.text import fold, quoted, tidy
from tracker.notation.values import GameName
from tracker.packs import game_packs

_PARENT_KEYS = ("monster", "creature", "extends")
_OWN_READERS = {"bx": old_school.given, "pf1": pathfinder.given}


def recognises(record: Record) -> bool:
    return "name" in record and "hp" in record and isinstance(record.get("stats"), list)


def read(records: list[Record], intake: Intake) -> None:
    known = {fold(tidy(str(one.get("name")))): one for one in records if one.get("name")}
    for record in records:
        if record.get("name"):
            intake.take(record, partial(_monster, known=known, intake=intake, heirs=()))
        elif shows_another(record):
            intake.leave_out(record, "it only shows another monster. Give it a name of its own.")
        else:
            intake.leave_out(record, "it has no name.")


def shows_another(record: Record) -> bool:
    return not record.get("name") and any(key in record for key in _PARENT_KEYS)


def read_converted(
    records: list[Record], intake: Intake, fields: Callable[[Record], dict[str, Any]]
) -> None:
    """For another format, given what puts one of its records into these fields."""

    def monster(record: Record) -> Monster:
        return _monster(record.part(fields(record), "it"), {}, intake, ())

    for record in records:
        intake.take(record, monster)


def _monster(
    record: Record, known: dict[str, Record], intake: Intake, heirs: tuple[Record, ...]
) -> Monster:
    if len(heirs) > MAX_DEPTH:
        raise TrackerError(f"it inherits through more than {MAX_DEPTH} monsters, the limit.")
    game = game_of(record)
    names = [name for key in _PARENT_KEYS for name in record.items(key)]
    monster = Monster("", 0, game or "5e")
    if names:
        monster = _parent(_unlinked(names[0]), known, intake, (*heirs, record), game)
        if len(names) > 1:
            record.remarks.append(f"it inherits only from {quoted(monster.name)}, the first named.")
    own = _OWN_READERS.get(monster.game, fifth_edition.given)(record, monster)
    if "hit_dice" in own and "hp" not in own:
        own["hp"] = 0  # To be worked out from its own dice.
    elif "hp" in own:
        own.setdefault("hit_dice", "")  # The parent's dice would roll the parent's HP.
    return replace(monster, **_words(record) | own)


def _parent(
    name: str,
    known: dict[str, Record],
    intake: Intake,
    heirs: tuple[Record, ...],
    game: GameName | None,
) -> Monster:
    record = known.get(fold(tidy(name)))
    if record and record not in heirs:
        try:
            return _monster(record, known, intake, heirs)
        except TrackerError as error:
            raise TrackerError(f"its parent {quoted(name)} cannot be read.") from error
    games = [game] if game else [intake.game, "5e"]
    if game and game == game_packs.pack(intake.game).base:
        games = [intake.game, game]
    if found := next(filter(None, (intake.bestiary.get(one, name) for one in games)), None):
        return found
    raise TrackerError(
        f"it inherits from {quoted(name)}, which is neither in these files nor in your library."
    )


def _unlinked(name: object) -> str:
    """YAML reads the link `[[Ogre]]` as a list in a list."""
    while isinstance(name, list) and name:
        name = name[0]
    return str(name).strip("[]")


def _words(record: Record) -> dict[str, Any]:
    """What the block gives, of all that means the same in every game."""
    given = {
        "name": record.text("name"),
        "size": figures.size_from(record.text("size")),
        "type": figures.type_from(first(record, "type"), first(record, "subtype").strip("()")),
        "speed": figures.speed_from(record),
        "environments": figures.environments(record),
    } | {key: first(record, key) for key in ("senses", "languages", "alignment")}
    return {field: value for field, value in given.items() if value}
