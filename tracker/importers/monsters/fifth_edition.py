"""The figures of a 5e stat block, in the fields of Fantasy Statblocks."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.errors import TrackerError
from tracker.importers.monsters.fields import entries, experience, first
from tracker.importers.reading import figures
from tracker.importers.reading.actions import plain_name
from tracker.importers.reading.finishing import legendary_count
from tracker.importers.reading.record import Record, whole
from tracker.model.action import Action, Kind
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.defences import Defences
from tracker.notation.values import ABILITIES

_SECTIONS: dict[str, Kind] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}
_MYTHIC = "mythic_actions"
_DICE_FIRST = re.compile(r"[0-9]* ?d[0-9]", re.IGNORECASE)


def given(record: Record, base: Monster) -> dict[str, Any]:
    """The fields that the block gives, over those of the monster that it starts from."""
    hp = first(record, "hp")
    found: dict[str, Any] = {
        "hp": None if _DICE_FIRST.match(hp) else whole(hp, "hp"),
        "hit_dice": figures.dice_in(first(record, "hit_dice", "hd")) or figures.dice_in(hp),
        "xp": experience(record, "xp"),
        "legendary_actions": legendary_count(record.text("legendary_description")),
    }
    found = {field: value for field, value in found.items() if value}
    actions = [one for key, kind in _SECTIONS.items() for one in _section(record, key, kind, base)]
    actions += _listed(record, _MYTHIC, "legendary")
    found |= {
        "defences": _defences(record, base.defences),
        "actions": (*actions, *_spellcasting(record)),
    }
    if (bonus := whole(first(record, "modifier", "initiative"), "initiative")) is not None:
        found["initiative_bonus"] = bonus
    if (ac := whole(first(record, "ac").partition(",")[0], "ac")) is not None:
        found["ac"] = ac
    if cr := record.text("cr"):
        found |= {"cr": cr, "xp": found.get("xp", 0)}
    if stats := record.items("stats"):
        if len(stats) != len(ABILITIES):
            raise TrackerError(f"stats has {len(stats)} values, and needs 6: Str to Cha.")
        scores = figures.by_ability(record.part(dict(zip(ABILITIES, stats, strict=True)), "stats"))
        found["scores"] = scores
        if bonus is None:
            found["initiative_bonus"] = dex_modifier(scores)
    if skills := record.get("skillsaves") or record.get("skills"):
        found["skills"] = figures.skills_in(skills)
    if "saves" in record:
        found["saves"] = _saves(record)
    return found


def _saves(record: Record) -> dict[str, int]:
    saves: dict[str, int] = {}
    for item in record.items("saves"):
        if not isinstance(item, dict):
            saves |= figures.saves_in(str(item))
        elif "name" in item:
            saves |= figures.saves_from([(str(item["name"]), item.get("desc"))])
        else:
            saves |= figures.saves_from(item.items())
    return saves


def _defences(record: Record, base: Defences) -> Defences:
    given = figures.defences_from(record, map(record.text, figures.DEFENCE_KEYS))
    pairs = zip(Defences.__struct_fields__, figures.DEFENCE_KEYS, strict=True)
    changed = {field: getattr(given, field) for field, key in pairs if key in record}
    return replace(base, **changed) if changed else base


def _section(record: Record, key: str, kind: Kind, base: Monster) -> list[Action]:
    """`extends` adds to the parent's list, by name. `monster` puts a new list in its place."""
    held = [one for one in base.actions if one.kind == kind]
    changes = _listed(record, f"{key}~", kind)
    if key in record and held and "extends" in record:
        changes = _listed(record, key, kind) + changes
    elif key in record:
        held = _listed(record, key, kind)
    if removed := _listed(record, f"{key}-", kind):
        gone = {plain_name(one.name) for one in removed}
        held = [one for one in held if plain_name(one.name) not in gone]
    if changes:
        changed = {plain_name(one.name): one for one in changes}
        held = [changed.pop(plain_name(one.name), one) for one in held] + [*changed.values()]
    return held + _listed(record, f"{key}+", kind)


def _listed(record: Record, key: str, kind: Kind) -> list[Action]:
    """An entry may have its bonus and its dice in fields of their own, and not in its text."""
    if key not in record:
        return []
    actions = [Action(name, kind, text=text) for name, text in entries(record, key)]
    for item in record.items(key):
        if not isinstance(item, dict) or item.keys().isdisjoint(("attack_bonus", "damage_dice")):
            continue
        for at, action in enumerate(actions):
            if action.name == item.get("name") and not figures.dice_in(action.text):
                rolled = figures.listed_action(record.part(item, "an action"), kind)
                actions[at] = replace(rolled, text=action.text)
    return actions


def _spellcasting(record: Record) -> list[Action]:
    """The plugin lists a sentence, then a line for each heading. A new sentence starts another."""
    lists: list[list[str]] = []
    for name, text in entries(record, "spells"):
        line = f"{name}: {text}" if name and text else name or text
        if not lists or "spellcasting ability" in line.lower():
            lists.append([])
        lists[-1].append(line)
    return [Action(_casting_name(lines[0]), "trait", text="\n".join(lines)) for lines in lists]


def _casting_name(opening: str) -> str:
    return "Innate Spellcasting" if "innate" in opening.lower() else "Spellcasting"
