"""Pathfinder's Bestiary and core spells, in which every figure is part of a string."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.compare_packs import figures
from scripts.compare_packs.figures import ABILITIES, CASTER_LEVELS, USUAL_LEVEL, Entry, plain
from scripts.compare_packs.sources.files import records

_NUMBERS = {
    "hp": "hp",
    "ac": "ac",
    "xp": "xp",
    "initiative": "init",
    "fort save": "fortitude",
    "ref save": "reflex",
    "will save": "will",
    "bab": "base_attack",
    "cmb": "cmb",
    "cmd": "cmd",
    "sr": "sr",
} | {ability[:3]: ability for ability in ABILITIES}
_CORE_CLASSES = ("bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "wizard")

_ATTACK = re.compile(r"([A-Za-z][A-Za-z' -]*?) ?((?:/?[-+]\d+)+)[a-z ]*\(([^)]*)\)")
_BONUS = re.compile(r"(?<![\d+])\+(\d+)(?= ranged| touch| attack|, \d+d)")
_BRACKETED = re.compile(r"([A-Za-z][A-Za-z' -]*?)\*? ?\(([^)]*)\)")
_LIKE = re.compile(r"(?:functions|works)[a-z ]* (?:like|as)[a-z ]*<i>([^<]*)</i>")
_DURATION = re.compile(
    r"(?<!\d)(?<!d)(?<!\d\+)(\d+) (round|min|hour|day|week)[a-z.]* ?(/ ?(?:caster )?level)?"
)
_DICE_A_LEVEL = re.compile(
    r"(\d+)d(\d+)[a-z ]* per (two )?(?:caster )?levels?[a-z ]*\((?:to a )?max[a-z. ]*(\d+)d\2"
)
_POINT_A_LEVEL = re.compile(
    r"(\d+)d(\d+)[a-z ]*\+ ?1 [a-z ]*per (?:caster )?level \((?:up to|max)[a-z. ]*\+(\d+)"
)


def monsters(shared: Path) -> Iterator[Entry]:
    creatures = records(shared / "books/pf1/bestiary1-creatures.jsonl")
    families = [record for record in creatures if "hp" not in record]
    rules = records(shared / "books/pf1/bestiary1-rules.jsonl")
    universal = [
        (part["name"].lower(), _text(part))
        for rule in rules
        for part in _sections(rule)
        if part["type"] == "ability"
    ]
    for record in creatures:
        if "hp" in record:
            entry = _monster(record)
            # A stat block leaves figures to its family's heading, and to the rules that it names.
            own = " ".join(map(str, record.values())).lower()
            texts = [_text(each) for each in families if record["name"].startswith(each["name"])]
            texts += [text for name, text in universal if name in own]
            for text in texts:
                entry.allow_text(text)
                entry.allow("uses", *figures.times_a_day(text))
            yield entry


def _monster(record: dict[str, Any]) -> Entry:
    entry = Entry(record["name"])
    for kind, key in _NUMBERS.items():
        entry.state(kind, figures.number_in(record.get(key)))
    entry.state("hit dice", *figures.dice_in(record["hp"]))
    for kind, value in re.findall(r"(touch|flat-footed) (-?\d+)", plain(record["ac"])):
        entry.state(kind, value)
    attacks = plain(f"{record.get('melee', '')}, {record.get('ranged', '')}")
    attacks = re.sub(r" \(\+\d+ Str[a-z ]*\)", "", attacks)
    for name, bonuses, damage in _ATTACK.findall(attacks):
        part = re.sub("^(or|and) ", "", name)
        entry.state("to hit", *map(int, re.findall(r"[-+]\d+", bonuses)), part=part)
        entry.state_text(damage, part)
    entry.state_text(_ATTACK.sub("", attacks))
    for key in ("special_attacks", "aura", "defensive_abilities", "special_qualities"):
        entry.state_text(_BRACKETED.sub("", plain(record.get(key, ""))))
        for part, text in _BRACKETED.findall(plain(record.get(key, ""))):
            entry.state_text(text, part)
            entry.state("to hit", *_BONUS.findall(text), part=part)
            entry.state("uses", *re.findall(r"(\d+)(?: rounds)?/day", text), part=part)
    for section in _sections(record):
        if section["type"] == "affliction":
            entry.state_text(f"{section.get('save', '')}, {section.get('effect', '')}")
        entry.allow("to hit", *_BONUS.findall(plain(section.get("body", ""))))
        if section["type"] == "ability":
            entry.state_text(section.get("body", ""), section.get("name", ""))
        else:
            entry.allow_text(section.get("body", ""))
        entry.allow("uses", *figures.times_a_day(section.get("body", "")))
    for lists in record.get("spells", ()):
        for text in lists.values():
            entry.allow_text(text)
            entry.allow("to hit", *_BONUS.findall(text))
            entry.allow("uses", *figures.times_a_day(text))
    return entry


def _sections(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for section in record.get("sections", ()):
        yield section
        yield from _sections(section)


def _text(record: dict[str, Any]) -> str:
    return plain(" ".join(part.get("body", "") for part in (record, *_sections(record))))


def spells(shared: Path) -> Iterator[Entry]:
    by_name = {
        each["name"].lower(): each for each in records(shared / "books/pf1/core-spells.jsonl")
    }
    for own in by_name.values():
        record = _with_inherited(own, by_name)
        entry = Entry(record["name"])
        for each in record.get("levels", ()):
            if each["class"].lower() in _CORE_CLASSES:
                entry.state("class level", f"{each['class'].lower()} {each['level']}")
        duration = plain(record.get("duration") or "").lower().replace("one ", "1 ")
        entry.state("concentration", duration.startswith("concentration"))
        for count, unit, per_level in _DURATION.findall(duration):
            times = USUAL_LEVEL if per_level else 1
            entry.state("duration", figures.length(int(count) * times, unit))
        text = _text(own)
        entry.allow_text(record.get("inherited", ""))
        _add_save(entry, plain(record.get("saving_throw") or "").lower(), text.lower())
        _add_dice(entry, text)
        yield entry


def _with_inherited(record: dict[str, Any], by_name: dict[str, Any]) -> dict[str, Any]:
    """A spell that is said to be like another leaves out the lines that they share."""
    named = _LIKE.search(record.get("body", ""))
    other = by_name.get(plain(named[1]).lower().strip(",. ")) if named else None
    if other is None or other is record:
        return record
    other = _with_inherited(other, {name: r for name, r in by_name.items() if r is not record})
    own = {key: value for key, value in record.items() if value}
    return other | own | {"inherited": f"{_text(other)} {other.get('inherited', '')}"}


def _add_save(entry: Entry, save: str, text: str) -> None:
    """One that only the willing or an object would make need not be in the pack."""
    is_rolled = "harmless" not in save and "(object)" not in save
    add = entry.state if is_rolled else entry.allow
    add("save", *re.findall("fort|ref|will", save))
    add("half", "half" in save or None)
    entry.allow("save", *re.findall(r"(fort|ref|will)[a-z]* sav", text))
    entry.allow("half", "half" in text or None)


def _add_dice(entry: Entry, text: str) -> None:
    for count, sides, by_twos, most in _DICE_A_LEVEL.findall(text):
        for level in CASTER_LEVELS[1:]:
            dice = min(int(most), int(count) * (level // 2 if by_twos else level))
            entry.state("scaled dice", figures.at_level(level, figures.dice(dice, int(sides))))
    for count, sides, most in _POINT_A_LEVEL.findall(text):
        for level in CASTER_LEVELS:
            roll = figures.dice(int(count), int(sides), min(int(most), level))
            entry.state("scaled dice", figures.at_level(level, roll))
    rest = _POINT_A_LEVEL.sub("", _DICE_A_LEVEL.sub("", text))
    entry.state("dice", *figures.dice_in(rest.replace("1d20 + caster level", "")))
