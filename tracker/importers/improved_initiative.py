"""Improved Initiative's stat blocks, alone or in an export of all its data."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from tracker.importers.party.classes import classes_in, hit_dice_of, known_classes, levels_in
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.model.action import Action, Kind
from tracker.model.monster import Figure, Monster, Sheet
from tracker.notation.challenge import dex_modifier
from tracker.notation.text import tidy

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
_PASSIVE = re.compile(r"passive perception:? ([0-9]{1,2})\b", re.I)
_SPELL_DC = re.compile(r"spell (?:save )?dc(?::| is| of)? ([0-9]{1,2})\b", re.I)
_NO_NAMES = ("player", "pc", "true")  # "Player" is mostly just a mark of a character.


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
    saves = figures.saves_from(_modifiers(block, "Saves"))
    defences = figures.defences_from(block, map(block.text, figures.DEFENCE_KEYS))
    if block.text("Player").lower() not in ("", "npc", "false"):
        kind, player = block.text("Type"), tidy(block.text("Player"))
        classes = classes_in(kind, "", "5e", record.remarks) if known_classes(kind, "5e") else ""
        level = block.number("Challenge") or levels_in(classes)
        return Sheet(
            name=name,
            max_hp=hp,
            hp=record.number("CurrentHP"),
            ac=ac,
            initiative_bonus=bonus,
            level=level,
            hit_dice=hit_dice_of(classes, level, "5e"),
            scores=scores,
            saves=saves,
            defences=defences,
            note=record.text("Notes"),
            classes=classes,
            figures=_figures(block),
            player="" if player.lower() in _NO_NAMES else player,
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
        languages=block.text("Languages"),
        alignment=block.text("Type").rpartition(")")[2].partition(",")[2],
        skills=figures.skills_from(_modifiers(block, "Skills")),
        defences=defences,
        actions=tuple(
            _action(entry, kind) for key, kind in _SECTIONS.items() for entry in block.children(key)
        ),
    )


def _modifiers(block: Record, key: str) -> Iterator[tuple[str, object]]:
    return ((entry.text("Name"), entry.get("Modifier")) for entry in block.children(key))


def _figures(block: Record) -> dict[Figure, int]:
    found: dict[Figure, int] = {}
    for skill in block.children("Skills"):
        if skill.text("Name").lower() == "perception":
            found["perception"] = 10 + (skill.number("Modifier") or 0)
    if passive := _PASSIVE.search(block.text("Senses")):
        found["perception"] = int(passive[1])
    traits = (f"{trait.text('Name')} {trait.text('Content')}" for trait in block.children("Traits"))
    if dc := _SPELL_DC.search(" ".join(traits)):
        found["dc"] = int(dc[1])
    return found


def _value(block: Record, key: str) -> int | None:
    return (
        block.child(key).number("Value") if isinstance(block.get(key), dict) else block.number(key)
    )


def _action(entry: Record, kind: Kind) -> Action:
    usage = entry.text("Usage").strip("() ")
    name = entry.text("Name") + (f" ({usage})" if usage else "")
    return Action(name, kind, text=entry.text("Content"))
