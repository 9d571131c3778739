"""Improved Initiative's stat blocks, alone or in an export of all its data."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from tracker.importers.party.classes import hit_dice_of
from tracker.importers.reading import figures
from tracker.importers.reading.actions import Kind
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.model.monster import Action, Monster, Sheet
from tracker.notation.challenge import dex_modifier
from tracker.packs import game_packs

_SECTIONS: dict[str, Kind] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}
_EXPORT_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)\..+"
)
_TYPE = re.compile(r"(?:(tiny|small|medium|large|huge|gargantuan) )?((?:[^,(]|\([^()]*\))*)", re.I)


def recognises(record: Record) -> bool:
    return "StatBlock" in record or ("Abilities" in record and "HP" in record)


def exported(document: Record) -> Iterator[tuple[str, object]]:
    """An export's creatures and characters, by key. Old versions hold each as JSON in a string."""
    for key, value in document.data.items():
        if _EXPORT_KEY.fullmatch(key):
            # A broken one stays a string, and is reported as no stat block.
            with suppress(ValueError, RecursionError):
                value = json.loads(value) if isinstance(value, str) else value
            yield key, value


def read(records: list[Record], intake: Intake) -> None:
    for record in records:
        intake.take(record, _creature)


def _creature(record: Record) -> Monster | Sheet:
    block = record.unwrapped("StatBlock")
    name = record.text("Name") or block.text("Name")
    scores = figures.by_ability(block.child("Abilities"))
    bonus = dex_modifier(scores) + (block.number("InitiativeModifier") or 0)
    if block.get("InitiativeAdvantage") is True or block.text("InitiativeSpecialRoll"):
        record.remarks.append("its special initiative roll is not kept, only the bonus.")
    hp, ac = _value(block, "HP"), _value(block, "AC")
    saves = figures.saves_from((s.text("Name"), s.get("Modifier")) for s in block.children("Saves"))
    defences = figures.defences_from(block, map(block.text, figures.DEFENCE_KEYS))
    if block.text("Player").lower() not in ("", "npc", "false"):
        level = block.number("Challenge") or None
        return Sheet(
            name=name,
            max_hp=hp,
            hp=record.number("CurrentHP"),
            ac=ac,
            initiative_bonus=bonus,
            level=level,
            hit_dice=hit_dice_of(block.text("Type"), level, game_packs.pack("5e").hit_die_by_class),
            scores=scores,
            saves=saves,
            defences=defences,
            note=record.text("Notes"),
        )
    size, kind = _TYPE.findall(block.text("Type"))[0]
    return Monster(
        name=name,
        hp=hp or 0,
        hit_dice=figures.dice_in(block.unwrapped("HP").text("Notes")),
        ac=ac,
        initiative_bonus=bonus,
        scores=scores,
        saves=saves,
        cr=block.text("Challenge"),
        size=figures.size_from(size),
        type=kind,
        speed=block.text("Speed"),
        senses=block.text("Senses"),
        defences=defences,
        actions=tuple(
            _action(entry, kind) for key, kind in _SECTIONS.items() for entry in block.children(key)
        ),
    )


def _value(block: Record, key: str) -> int | None:
    return (
        block.child(key).number("Value") if isinstance(block.get(key), dict) else block.number(key)
    )


def _action(entry: Record, kind: Kind) -> Action:
    usage = entry.text("Usage").strip("() ")
    name = entry.text("Name") + (f" ({usage})" if usage else "")
    return Action(name, kind, text=entry.text("Content"))
