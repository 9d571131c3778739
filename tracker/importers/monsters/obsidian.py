"""The stat blocks of Obsidian's Fantasy Statblocks plugin."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters.obsidian_layouts import (
    game_of,
    old_school_attack,
    old_school_figures,
)
from tracker.importers.reading import figures
from tracker.importers.reading.actions import Kind, plain_name
from tracker.importers.reading.finishing import legendary_count
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import MAX_DEPTH, Record, whole
from tracker.model.action import Action
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.defences import Defences
from tracker.notation.text import fold, quoted, tidy
from tracker.notation.values import ABILITIES, GameName
from tracker.packs import game_packs

_SECTIONS: dict[str, Kind] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}
_PARENT_KEYS = ("monster", "creature", "extends")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")


def read(records: list[Record], intake: Intake) -> None:
    known = {fold(tidy(str(one.get("name")))): one for one in records if one.get("name")}
    for record in records:
        if record.get("name"):
            intake.take(record, partial(_monster, known=known, intake=intake, heirs=()))
        else:
            intake.leave_out(record, "it only shows another monster. Give it a name of its own.")


def _monster(
    record: Record, known: dict[str, Record], intake: Intake, heirs: tuple[Record, ...]
) -> Monster:
    if len(heirs) > MAX_DEPTH:
        raise TrackerError(f"it inherits through more than {MAX_DEPTH} monsters, the limit.")
    game = game_of(record)
    names = [name for key in _PARENT_KEYS for name in record.items(key)]
    monster = Monster("", 0, game or "5e")
    if names:
        # Of several parents the last wins, and each is a whole monster.
        monster = _parent(_unlinked(names[-1]), known, intake, (*heirs, record), game)
        if len(names) > 1:
            record.remarks.append(f"it inherits only from {quoted(monster.name)}, the last named.")
    given = _figures(record, monster)
    if game_packs.pack(monster.game).old_school:
        given |= old_school_figures(record)
        given["actions"] = (*old_school_attack(record), *given["actions"])
    else:
        given |= _modern_figures(record)
    return replace(monster, **given)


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


def _figures(record: Record, base: Monster) -> dict[str, Any]:
    """What the block gives, of all that means the same in every layout."""
    given = {
        "name": record.text("name"),
        "hp": record.number("hp"),
        "xp": record.number("xp"),
        "size": figures.size_from(record.text("size")),
        "type": figures.type_from(record),
        "speed": figures.speed_from(record),
        "senses": record.text("senses"),
        "legendary_actions": legendary_count(record.text("legendary_description")),
    }
    given = {field: value for field, value in given.items() if value}
    if (bonus := record.number("modifier")) is not None:
        given["initiative_bonus"] = bonus
    actions = (one for key, kind in _SECTIONS.items() for one in _section(record, key, kind, base))
    return given | {"defences": _defences(record, base.defences), "actions": tuple(actions)}


def _modern_figures(record: Record) -> dict[str, Any]:
    given: dict[str, Any] = {}
    if (ac := whole(record.text("ac").partition(",")[0], "ac")) is not None:
        given["ac"] = ac
    if dice := figures.dice_in(record.text("hit_dice") or record.text("hd") or record.text("hp")):
        given["hit_dice"] = dice
    elif record.get("hp"):
        given["hit_dice"] = ""  # The parent's dice would roll the parent's HP.
    if cr := record.text("cr"):
        given |= {"cr": cr, "xp": record.number("xp") or 0}
    if stats := record.items("stats"):
        if len(stats) != len(ABILITIES):
            raise TrackerError(f"stats has {len(stats)} values, and needs 6: Str to Cha.")
        scores = figures.by_ability(record.part(dict(zip(ABILITIES, stats, strict=True)), "stats"))
        given["scores"] = scores
        if record.number("modifier") is None:
            given["initiative_bonus"] = dex_modifier(scores)
    if "skillsaves" in record:
        given["skills"] = figures.skills_in(record.get("skillsaves"))
    if "saves" in record:
        given["saves"] = {}
        for item in record.items("saves"):
            is_map = isinstance(item, dict)
            given["saves"] |= (
                figures.saves_from(item.items()) if is_map else figures.saves_in(str(item))
            )
    return given


def _defences(record: Record, base: Defences) -> Defences:
    given = figures.defences_from(record, map(record.text, figures.DEFENCE_KEYS))
    pairs = zip(Defences.__struct_fields__, figures.DEFENCE_KEYS, strict=True)
    changed = {field: getattr(given, field) for field, key in pairs if key in record}
    return replace(base, **changed) if changed else base


def _section(record: Record, key: str, kind: Kind, base: Monster) -> list[Action]:
    def entries(sign: str) -> list[Action]:
        return [_entry(record, item, kind) for item in record.items(key + sign)]

    held = entries("") if key in record else [one for one in base.actions if one.kind == kind]
    if removed := {plain_name(one.name) for one in entries("-")}:
        held = [one for one in held if plain_name(one.name) not in removed]
    if changed := {plain_name(one.name): one for one in entries("~")}:
        held = [changed.pop(plain_name(one.name), one) for one in held] + [*changed.values()]
    return held + entries("+")


def _entry(record: Record, item: object, kind: Kind) -> Action:
    """Besides `name` and `desc`, notes have pairs in brackets, and bare names."""
    if not isinstance(item, dict):
        item = dict(zip(("name", "desc"), item if isinstance(item, list) else [item], strict=False))
    entry = record.part(item, "an action")
    return Action(entry.text("name"), kind, text=_LINK.sub(r"\1\2", entry.text("desc", "\n")))
