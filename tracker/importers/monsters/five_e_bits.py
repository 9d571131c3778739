"""The 5e-bits database of the 2014 SRD."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.importers.monsters import spells
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.model.action import Action, Kind
from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.damage import Damage
from tracker.notation.saves import Save, save_name
from tracker.notation.text import tidy

SECTIONS: dict[str, Kind] = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
# The source has a record for each form and none under the plain name, which the main form takes.
_MAIN_FORM = re.compile(r", (?:Hybrid|Vampire) Form$")


def recognises(record: Record) -> bool:
    is_monster = "hit_points_roll" in record or "armor_class" in record
    return ("index" in record and is_monster) or spells.recognises(record)


def read(records: list[Record], intake: Intake) -> None:
    for record in records:
        if spells.recognises(record):
            spells.read([record], intake)
        else:
            intake.take(record, _monster)


def common_figures(record: Record) -> Monster:
    """What Open5e's first API, which grew from the same data, keeps under the same keys."""
    scores = figures.by_full_name(record)
    return Monster(
        name=record.text("name"),
        hp=record.number("hit_points") or 0,
        initiative_bonus=dex_modifier(scores),
        scores=scores,
        xp=record.number("xp") or 0,
        size=figures.size_from(record.text("size")),
        type=figures.type_from(record.text("type"), record.text("subtype")),
        speed=figures.speed_from(record),
        senses=figures.speed_from(record, "senses"),
        **figures.background(record),
        defences=figures.defences_from(
            record, [record.text(key, "; ") for key in figures.DEFENCE_KEYS]
        ),
    )


def _monster(record: Record) -> Monster:
    monster = common_figures(record)
    bonuses = _proficiencies(record)
    dice = figures.dice_in(record.text("hit_points_roll") or record.text("hit_dice"))
    return replace(
        monster,
        name=_MAIN_FORM.sub("", monster.name) if "forms" in record else monster.name,
        hit_dice=dice,
        ac=_armour_class(record),
        saves=figures.saves_from(_starting("saving-throw-", bonuses)),
        skills=figures.skills_from(_starting("skill-", bonuses)),
        cr=record.text("challenge_rating"),
        actions=tuple(
            _action(entry, kind) for key, kind in SECTIONS.items() for entry in record.children(key)
        ),
    )


def _armour_class(record: Record) -> int | None:
    if not isinstance(record.get("armor_class"), list | dict):
        return record.number("armor_class")
    entries = record.children("armor_class")
    # A later entry is either a shield, which it carries, or a spell or a posture, which passes.
    worn = [entry for entry in entries[1:] if entry.text("type") == "armor"]
    return (worn or entries)[0].number("value") if entries else None


def _proficiencies(record: Record) -> list[tuple[str, object]]:
    return [
        (one.child("proficiency").text("index"), one.get("value"))
        for one in record.children("proficiencies")
    ]


def _starting(prefix: str, bonuses: list[tuple[str, object]]) -> list[tuple[str, object]]:
    return [(name.removeprefix(prefix), one) for name, one in bonuses if name.startswith(prefix)]


def _action(entry: Record, kind: Kind) -> Action:
    text = entry.text("desc", "\n")
    known = _usage(entry.child("usage")) if "usage" in entry else {}
    # The fields often disagree with the text, so they only stand in for a text with no figures.
    if "damage" not in text and "DC" not in text:
        damage = tuple(filter(None, map(_damage, entry.children("damage"))))
        to_hit = entry.number("attack_bonus") if damage else None
        known |= {"to_hit": to_hit, "damage": damage, "save": _save(entry)}
    return Action(entry.text("name"), kind, text=text, **known)


def _usage(usage: Record) -> dict[str, Any]:
    if usage.text("type") == "recharge after rest":
        return {"uses": 1, "back": "short" if "short" in usage.items("rest_types") else "long"}
    return {"recharge": usage.number("min_value") or 0, "uses": usage.number("times") or 0}


def _damage(part: Record) -> Damage | None:
    part = next(iter(part.child("from").children("options")), part)
    dice = part.text("damage_dice").replace(" ", "")
    kind = tidy(part.child("damage_type").text("index"))
    return Damage(dice, kind, _save(part)) if dice else None


def _save(entry: Record) -> Save | None:
    if not entry.get("dc"):
        return None
    dc = entry.child("dc")
    ability = save_name(tidy(dc.child("dc_type").text("index")))
    return Save(ability, dc.number("dc_value") or 0, dc.text("success_type") == "half")
