"""Both 5e SRDs. Their structured fields have gaps and faults, so most comes from the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.compare_packs import figures
from scripts.compare_packs.figures import ABILITIES, Entry
from scripts.compare_packs.sources.files import records

_TO_HIT = re.compile(r"([-+]\d+) to hit|Attack Roll: ([-+]?\d+)")
_SAVE = re.compile(rf"({'|'.join(ABILITIES)}) sav(?:ing throw|e)\b", re.IGNORECASE)
_HALF = re.compile(r"half (as much|the initial|the|that|this)? ?damage", re.IGNORECASE)
_PER_SLOT = re.compile(r"increases? by (\d+)d(\d+) for (?:each|every) (?:spell )?slot level")
_BY_LEVEL = re.compile(r"(\d+)(?:th level)? \((\d+d\d+)\)")


def monsters_2014(shared: Path) -> Iterator[Entry]:
    for record in records(shared / "samples/5e-bits/5e-SRD-Monsters.json"):
        entry = Entry(record["name"])
        entry.state("hp", record["hit_points"])
        entry.state("hit dice", *figures.dice_in(record["hit_points_roll"]))
        entry.state("ac", record["armor_class"][0]["value"])
        entry.state("xp", record["xp"] or None)
        bonuses = {each["proficiency"]["index"]: each["value"] for each in record["proficiencies"]}
        for ability in ABILITIES:
            name, score = ability[:3], record[ability]
            entry.state(name, score)
            entry.state(f"{name} save", bonuses.get(f"saving-throw-{name}", (score - 10) // 2))
        for heading in ("special_abilities", "actions", "reactions", "legendary_actions"):
            for action in record.get(heading, ()):
                usage, slots = action.get("usage", {}), action.get("spellcasting", {}).get("slots")
                uses = 1 if "rest_types" in usage else usage.get("times")
                _add_action(entry, action, uses, usage.get("min_value"))
                by_level = (str((slots or {}).get(str(level), 0)) for level in range(1, 10))
                entry.state("slots", re.sub("(^0|/0)+$", "", "/".join(by_level)))
        yield entry


def monsters_2024(shared: Path) -> Iterator[Entry]:
    folder = shared / "samples/open5e/v2-srd-2024"
    actions = defaultdict(list)
    for record in records(folder / "CreatureAction.json") + records(folder / "CreatureTrait.json"):
        actions[record["fields"]["parent"]].append(record["fields"])
    for record in records(folder / "Creature.json"):
        fields = record["fields"]
        entry = Entry(fields["name"])
        entry.state("hp", fields["hit_points"])
        entry.state("hit dice", *figures.dice_in(fields["hit_dice"]))
        entry.state("ac", fields["armor_class"])
        entry.state("initiative", fields["initiative_bonus"])
        for ability in ABILITIES:
            entry.state(ability[:3], fields[f"ability_score_{ability}"])
            entry.state(f"{ability[:3]} save", fields[f"saving_throw_{ability}"])
        for action in actions[record["pk"]]:
            kind, number = action.get("uses_type") or "", action.get("uses_param")
            uses = number if kind == "PER_DAY" else None
            _add_action(entry, action, uses, number if kind.startswith("RECHARGE") else None)
        yield entry


def _add_action(entry: Entry, action: dict[str, Any], uses: Any, recharge: Any) -> None:
    text, part = figures.plain(action["desc"]), re.sub(r" ?\(.*\)", "", action["name"])
    entry.allow("name", part, part=part)
    entry.state_text(text, part)
    entry.state("to hit", *(int(old or new) for old, new in _TO_HIT.findall(text)), part=part)
    entry.state("uses", uses, *re.findall(r"(\d+)/[Dd]ay", action["name"] + text)[:1], part=part)
    entry.state("recharge", recharge, *re.findall(r"Recharge (\d)", action["name"]), part=part)
    if re.search("Recharges? after", action["name"]):
        entry.state("uses", 1, part=part)


def spells_2014(shared: Path) -> Iterator[Entry]:
    for record in records(shared / "books/srd-5.1/5e-SRD-Spells.json"):
        yield _spell(record, " ".join(record["desc"]), " ".join(record.get("higher_level", ())))


def spells_2024(shared: Path) -> Iterator[Entry]:
    for record in records(shared / "books/srd-5.2/Spell.json"):
        fields = record["fields"]
        yield _spell(fields, fields["desc"], fields["higher_level"] or "")


def _spell(record: dict[str, Any], text: str, higher: str) -> Entry:
    entry = Entry(record["name"])
    entry.state("level", record["level"])
    entry.state("concentration", record["concentration"])
    for count, unit in re.findall(r"(\d+) ?(round|minute|hour|day)", record["duration"]):
        entry.state("duration", figures.length(int(count), unit))
    entry.state("save", *(name[:3].lower() for name in _SAVE.findall(text)))
    entry.allow("save", *(name[:3] for name in ABILITIES if f"{name} sav" in text.lower()))
    entry.state("half", bool(_SAVE.search(text) and _HALF.search(text)) or None)
    entry.state("dice", *figures.dice_in(text))
    for level, roll in _BY_LEVEL.findall(f"{text} {higher}"):
        entry.state("scaled dice", figures.at_level(level, roll))
    if found := _PER_SLOT.search(higher):
        _add_slots(entry, record["level"], text, int(found[1]), int(found[2]))
    return entry


def _add_slots(entry: Entry, level: int, text: str, more: int, die: int) -> None:
    """It is the text's first roll of that die that grows."""
    for count, sides, bonus in [throw for throw in figures.throws_in(text) if throw[1] == die][:1]:
        for slot in range(level, 10):
            roll = figures.dice(count + more * (slot - level), sides, bonus)
            entry.state("scaled dice", figures.at_slot(slot, roll))
