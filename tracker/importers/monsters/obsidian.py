"""The fields of Obsidian's Fantasy Statblocks plugin, into which other formats are also put."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters import old_school, pathfinder
from tracker.importers.monsters.fields import entries, experience, first
from tracker.importers.monsters.obsidian_layouts import game_of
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
_MYTHIC = "mythic_actions"
_PARENT_KEYS = ("monster", "creature", "extends")
_OWN_READERS = {"bx": old_school.given, "pf1": pathfinder.given}
_DICE_FIRST = re.compile(r"[0-9]* ?d[0-9]", re.IGNORECASE)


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
    own = _OWN_READERS.get(monster.game, _fifth_edition)(record, monster)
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
    kind, subtype = first(record, "type"), first(record, "subtype").strip("()")
    given = {
        "name": record.text("name"),
        "size": figures.size_from(record.text("size")),
        "type": f"{kind} ({subtype})" if kind and subtype else kind,
        "speed": figures.speed_from(record),
    } | {key: first(record, key) for key in ("senses", "languages", "alignment")}
    return {field: value for field, value in given.items() if value}


def _fifth_edition(record: Record, base: Monster) -> dict[str, Any]:
    hp = first(record, "hp")
    given: dict[str, Any] = {
        "hp": None if _DICE_FIRST.match(hp) else whole(hp, "hp"),
        "hit_dice": figures.dice_in(first(record, "hit_dice", "hd")) or figures.dice_in(hp),
        "xp": experience(record, "xp"),
        "legendary_actions": legendary_count(record.text("legendary_description")),
    }
    given = {field: value for field, value in given.items() if value}
    actions = [one for key, kind in _SECTIONS.items() for one in _section(record, key, kind, base)]
    actions += [Action(name, "legendary", text=text) for name, text in entries(record, _MYTHIC)]
    given |= {
        "defences": _defences(record, base.defences),
        "actions": (*actions, *_spellcasting(record)),
    }
    if (bonus := whole(first(record, "modifier", "initiative"), "initiative")) is not None:
        given["initiative_bonus"] = bonus
    if (ac := whole(first(record, "ac").partition(",")[0], "ac")) is not None:
        given["ac"] = ac
    if cr := record.text("cr"):
        given |= {"cr": cr, "xp": given.get("xp", 0)}
    if stats := record.items("stats"):
        if len(stats) != len(ABILITIES):
            raise TrackerError(f"stats has {len(stats)} values, and needs 6: Str to Cha.")
        scores = figures.by_ability(record.part(dict(zip(ABILITIES, stats, strict=True)), "stats"))
        given["scores"] = scores
        if bonus is None:
            given["initiative_bonus"] = dex_modifier(scores)
    if skills := record.get("skillsaves") or record.get("skills"):
        given["skills"] = figures.skills_in(skills)
    if "saves" in record:
        given["saves"] = {}
        for item in record.items("saves"):
            if isinstance(item, dict) and "name" in item:
                item = {item["name"]: item.get("desc")}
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
    """`extends` adds to the parent's list, by name. `monster` puts a new list in its place."""

    def given(sign: str) -> list[Action]:
        return [Action(name, kind, text=text) for name, text in entries(record, key + sign)]

    held, changes = [one for one in base.actions if one.kind == kind], given("~")
    if key in record and held and "extends" in record:
        changes = given("") + changes
    elif key in record:
        held = given("")
    if removed := {plain_name(one.name) for one in given("-")}:
        held = [one for one in held if plain_name(one.name) not in removed]
    if changed := {plain_name(one.name): one for one in changes}:
        held = [changed.pop(plain_name(one.name), one) for one in held] + [*changed.values()]
    return held + given("+")


def _spellcasting(record: Record) -> list[Action]:
    """The plugin lists a sentence, then a line for each heading. A new sentence starts another."""
    lists: list[list[str]] = []
    for name, text in entries(record, "spells"):
        line = f"{name}: {text}" if name and text else name or text
        if not lists or "spellcasting ability" in line.lower():
            lists.append([])
        lists[-1].append(line)
    return [
        Action("Innate " * ("innate" in lines[0].lower()) + "Spellcasting", "trait", text=text)
        for lines in lists
        if (text := "\n".join(lines))
    ]
