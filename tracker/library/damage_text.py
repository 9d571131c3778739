"""Damage and saves in the short form that people write: `1d8+3 piercing plus 2d8 poison`."""

import re

from tracker.rules.dice import bounds
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Damage, Save
from tracker.rules.text import quoted, tidy

FULL_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

_SAVE = re.compile(r"dc ?([0-9]{1,3}) ([a-z]+)(?:,? (half))?")
_PART = re.compile(r"(?P<dice>.+?)(?: (?P<type>[^\W\d]{2}[\w-]*))?(?: \((?P<save>dc[^()]*)\))?")
_SHORT = {name: name[:3] for name in (*FULL_NAMES, "reflex")} | {"fortitude": "fort"}


def save_name(word: str) -> str:
    return _SHORT.get(word.lower(), word.lower())


def read_save(text: str) -> Save:
    found = _SAVE.fullmatch(tidy(text).lower())
    if not found:
        raise TrackerError(f'Cannot read the save {quoted(text)}. Try "DC 13 dex half".')
    return Save(save_name(found[2]), int(found[1]), bool(found[3]))


def read_damage(text: str) -> tuple[Damage, ...]:
    parts = re.split(r",? (?:plus|and) |, (?=d?[0-9])|(?<=[a-z]{3}) ?\+ ?", tidy(text).lower())
    return tuple(_part(part.replace(" damage", "")) for part in parts if part)


def _part(text: str) -> Damage:
    found = _PART.fullmatch(text)
    if not found:
        raise TrackerError(f'Cannot read the damage {quoted(text)}. Try "1d6+2 slashing".')
    bounds(found["dice"])
    save = read_save(found["save"]) if found["save"] else None
    return Damage(found["dice"].replace(" ", ""), found["type"] or "", save)


def save_text(save: Save) -> str:
    return f"DC {save.dc} {save.ability}{' half' if save.half else ''}"


def damage_text(parts: tuple[Damage, ...]) -> str:
    words = ((one.dice, one.type, f"({save_text(one.save)})" if one.save else "") for one in parts)
    return " plus ".join(" ".join(filter(None, part)) for part in words)
