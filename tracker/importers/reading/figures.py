"""The figures that every stat block gives, whatever its format calls them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.reading.amounts import DICE
from tracker.importers.reading.record import Record, is_blank, plain_dashes, whole
from tracker.model.action import Action, Kind
from tracker.notation.damage import Damage
from tracker.notation.defences import NO_DEFENCES, Defence, Defences, read_defences
from tracker.notation.saves import FULL_NAMES, save_name
from tracker.notation.text import quoted, tidy
from tracker.notation.values import ABILITIES, SIZES, Ability

DEFENCE_KEYS = (
    *("damage_resistances", "damage_immunities", "damage_vulnerabilities"),
    "condition_immunities",
)
SPEEDS = ("walk", "burrow", "climb", "fly", "swim", "hover")
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_SIZES = {size[0].upper(): size.title() for size in SIZES}
_DICE = re.compile(DICE)
_SKILL = re.compile(r"([A-Za-z][A-Za-z ]{2,20}):? ?([+-] ?[0-9]{1,2})\b")
_DIGITS = re.compile("[0-9]+")
_BONUS = re.compile(r"[+-]?[0-9]{1,2}")
_SAVE = re.compile(r"([A-Za-z]+)\.?:? ?([+-]? ?[0-9]+)")


def by_ability(record: Record, keys: Iterable[str] = ABILITIES) -> dict[Ability, int]:
    """The numbers under six keys, which go from Strength to Charisma."""
    numbers = zip(ABILITIES, map(record.number, keys), strict=True)
    return {ability: number for ability, number in numbers if number is not None}


def by_full_name(record: Record, pattern: str = "{}") -> dict[Ability, int]:
    return by_ability(record, map(pattern.format, FULL_NAMES))


def saves_from(pairs: Iterable[tuple[str, object]]) -> dict[str, int]:
    saves = {}
    for written, value in pairs:
        name, what = _save_names(written)
        if (bonus := whole(value, what)) is not None:
            saves[name] = bonus
    return saves


@lru_cache(maxsize=256)
def _save_names(written: str) -> tuple[str, str]:
    """As it is kept, and as an error calls it."""
    return save_name(tidy(written)), f"the {tidy(written)} save"


def saves_in(text: str) -> dict[str, int]:
    """From "Dex +5, Wisdom +2"."""
    text = plain_dashes(tidy(text[:500]))
    if not (pairs := _SAVE.findall(text)) and not is_blank(text):
        raise TrackerError(f'the saves are {quoted(text)}. Write them as "Dex +5, Wis +2".')
    return saves_from(pairs)


def skills_from(pairs: Iterable[tuple[str, object]]) -> dict[str, int]:
    """A skill without a plain bonus is passed over, since the ability can stand in for it."""
    bonuses = ((name, str(bonus).replace(" ", "")) for name, bonus in pairs if bonus is not None)
    return {_skill_name(name): int(bonus) for name, bonus in bonuses if _BONUS.fullmatch(bonus)}


@lru_cache(maxsize=256)
def _skill_name(name: str) -> str:
    return tidy(name.lower().replace("_", " ").replace("-", " "))


def skills_in(value: object) -> dict[str, int]:
    """From "Stealth +6, Perception +2", a table of bonuses, or a list of either."""
    if isinstance(value, list):
        parts = (skills_in(one) for one in value if not isinstance(one, list))
        return {name: bonus for part in parts for name, bonus in part.items()}
    if isinstance(value, dict):
        return skills_from(value.items())
    return skills_from(_SKILL.findall(plain_dashes(value[:500]))) if isinstance(value, str) else {}


def dice_in(text: str) -> str:
    found = _DICE.search(plain_dashes(tidy(text)).lower())
    return found[0].replace(" ", "") if found else ""


def size_from(text: str) -> str:
    return _SIZES.get(text.upper(), text.title().replace(" Or ", " or "))


def modifier(score: int) -> int:
    return (score - 10) // 2


def type_from(kind: str, subtype: str) -> str:
    return f"{kind} ({subtype})" if kind and subtype else kind


def background(record: Record) -> dict[str, Any]:
    """Its languages, alignment and environments, which formats keep under much the same keys."""
    return {
        "languages": _words(record, "languages_desc", "languages"),
        "alignment": _words(record, "alignment"),
        "environments": environments(record),
    }


def environments(record: Record) -> tuple[str, ...]:
    places = _words(record, "environments", "environment", "habitat").split(",")
    return tuple(place for place in places if not is_blank(place.strip()))


def _words(record: Record, *keys: str) -> str:
    """From the first key that has any, as text, a list of it, or records with names."""
    for key in keys:
        if value := record.get(key):
            items = [value.get("as_string")] if isinstance(value, dict) else record.items(key)
            names = (one.get("name") if isinstance(one, dict) else one for one in items)
            if found := ", ".join(name for name in names if isinstance(name, str)):
                return found
    return ""


def listed_action(entry: Record, kind: Kind) -> Action:
    """As Open5e lists one, and as Fantasy Statblocks has taken it over."""
    dice, bonus = dice_in(entry.text("damage_dice")), entry.number("damage_bonus")
    return Action(
        entry.text("name"),
        kind,
        to_hit=entry.number("attack_bonus") or None,  # A breath weapon has 0.
        damage=(Damage(f"{dice}{bonus:+}" if bonus else dice),) if dice else (),
        text=entry.text("desc", "\n"),
    )


def speed_from(record: Record, key: str = "speed") -> str:
    speeds = record.get(key)
    return distances(speeds) if isinstance(speeds, dict) else record.text(key)


def distances(feet: dict[str, object]) -> str:
    """Speeds or senses on one line: "30 ft., fly 60 ft., hover"."""
    words = []
    for name, value in feet.items():
        if not value:
            continue
        label = "" if name.lower() == "walk" else name.lower().replace("_", " ")
        if value is True:
            words.append(label)
        elif digits := _DIGITS.match(str(value)):
            words.append(f"{label} {digits[0]}{'' if 'passive' in label else ' ft.'}")
    # Walking has no label, so it sorts first. What is no distance goes last.
    return ", ".join(map(str.strip, sorted(words, key=lambda word: ("ft." not in word, word))))


def defences_from(record: Record, texts: Iterable[str]) -> Defences:
    """From the resistances, immunities, vulnerabilities and condition immunities, in that order."""
    resist, immune, vuln, conditions = texts
    if not (resist or immune or vuln or conditions):
        return NO_DEFENCES
    names = (name.strip(" .") for name in re.split("[,;]| and ", tidy(conditions).lower()))
    return Defences(
        _readable(record, resist),
        _readable(record, immune),
        _readable(record, vuln),
        tuple(name for name in names if not is_blank(name)),
    )


_read_group = lru_cache(maxsize=1024)(read_defences)


def _readable(record: Record, text: str) -> tuple[Defence, ...]:
    defences: list[Defence] = []
    for group in filter(None, text.split(";")):
        try:
            defences += _read_group(group)
        except TrackerError:
            record.remarks.append(f"the defence {quoted(group.strip())} was not understood.")
    return tuple(dict.fromkeys(defences))
