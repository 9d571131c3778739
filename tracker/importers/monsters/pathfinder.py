"""The figures of a Pathfinder 1e stat block, wherever it was written."""

import re
from collections.abc import Iterator
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.monsters import pathfinder_attacks, pathfinder_spells
from tracker.importers.monsters.attack_lines import not_rolled, noted, split_outside, with_routines
from tracker.importers.monsters.fields import entries, experience, first, leading_number
from tracker.importers.monsters.pathfinder_attacks import TYPES
from tracker.importers.reading import figures
from tracker.importers.reading.record import Record
from tracker.model.action import Action
from tracker.model.monster import Monster, Regeneration
from tracker.notation.defences import Defence, Defences, read_defences
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

_SKILL = re.compile(r"([A-Za-z][A-Za-z ]{1,30}(?:\([^()]{1,40}\))?) ([+-][0-9]{1,2})")
_CONDITIONS = {
    "paralysis": "paralyzed",
    "sleep": "asleep",
    "petrification": "petrified",
    "stun": "stunned",
    "stunning": "stunned",
    "daze": "dazed",
    "fatigue": "fatigued",
    "exhaustion": "exhausted",
    "confusion": "confused",
    "blindness": "blinded",
    "nausea": "nauseated",
    "bleed": "bleeding",
}
_IMMUNITIES = {
    "poison": "Poison immunity",
    "disease": "Disease immunity",
    "mind-affecting": "Mind immunity",
    "critical hits": "No weak spots",
}
_NOTES = {
    "saves_other": "Saves",
    "aura": "Aura",
    "feats": "Feats",
    "special_qualities": "Qualities",
}
_FILLER = re.compile(r"^(?:and |vulnerab\w+ (?:to )?)| (?:damage|effects?|energy)\b")


def given(record: Record, base: Monster) -> dict[str, Any]:
    """The fields that the block gives, over those of the monster that it starts from."""
    hit_dice = first(record, "hd", "hit_dice") or first(record, "hp")
    dice = re.findall(r"[0-9]+d[0-9]+|[+-] ?[0-9]+(?![0-9]*d)", hit_dice.lower().split(")")[0])
    dice = dice if any("d" in part for part in dice) else []
    traits: list[Action] = []
    casting, unlisted = pathfinder_spells.castings(record)
    reach = first(record, "reach")
    found: dict[str, Any] = {
        "hp": None if re.match("[0-9]+d", first(record, "hp")) else leading_number(record, "hp"),
        "hit_dice": re.sub(r"\+(?=[+-])| ", "", "+".join(dice)),
        "level": sum(int(part.partition("d")[0]) for part in dice if "d" in part),
        "cr": first(record, "monster_cr", "cr"),
        "xp": experience(record, "monster_xp", "xp"),
        "scores": _scores(record),
        "saves": _saves(record, traits),
        "skills": figures.skills_from(_SKILL.findall(first(record, "skills"))),
        "figures": base.figures | _figures(record),
        "regeneration": _regeneration(record, traits),
        "casting": tuple(casting),
        "space": ", ".join(filter(None, (first(record, "space"), reach and f"reach {reach}"))),
    }
    if first(record, "dr", "resist", "immune", "weak"):
        found["defences"] = _defences(record, traits)
    if sharp := re.match("[+-]?[0-9]{1,2}", first(record, "perception")):
        found["skills"] = found["skills"] | {"perception": int(sharp[0])}
    found = {field: value for field, value in found.items() if value}
    for field, keys in (("ac", ("ac",)), ("initiative_bonus", ("modifier", "ini", "init"))):
        if (number := leading_number(record, *keys)) is not None:
            found[field] = number
    if uneven := [f"{key} {text}" for key in ("CMB", "CMD") if "(" in (text := first(record, key))]:
        traits.append(noted("Maneuvers", ", ".join(uneven)))
    attacks = _attacks(record)
    kept = [one for one in base.actions if one.kind == "trait" or not attacks]
    return found | {"actions": (*attacks, *kept, *_specials(record), *traits, *unlisted)}


def _scores(record: Record) -> dict[str, int]:
    """A dash is a score that it lacks, as the undead lack Constitution."""
    stats = record.items("pf1e_stats") or record.items("stats")
    if stats and len(stats) != len(ABILITIES):
        record.remarks.append(f"it has {len(stats)} scores and not 6, so none is kept.")
        return {}
    numbers = (re.match("[0-9]{1,3}", str(value)) for value in stats)
    return {name: int(found[0]) for name, found in zip(ABILITIES, numbers, strict=False) if found}


def _saves(record: Record, traits: list[Action]) -> dict[str, int]:
    text = first(record, "saves")
    saves: dict[str, int] = {}
    for name, bonus in re.findall(r"(fort|ref|will)[a-z]*:? ?([+-]? ?[0-9]+)", text.lower()):
        saves.setdefault(name, int(bonus.replace(" ", "")))
    if text and len(saves) < 3:
        record.remarks.append(f"its saves, {quoted(text)}, lack Fort, Ref or Will.")
    if re.search(r"[(;]", text):
        traits.append(noted("Saves", text))
    return saves


def _figures(record: Record) -> dict[str, int]:
    found = {key: leading_number(record, key) for key in ("sr", "bab", "cmb", "cmd")}
    for name, number in re.findall(
        r"(touch|flat.?footed):? (-?[0-9]+)", first(record, "ac").lower()
    ):
        found.setdefault("touch" if name == "touch" else "flat-footed", int(number))
    return {key: number for key, number in found.items() if number is not None}


def _regeneration(record: Record, traits: list[Action]) -> Regeneration | None:
    text = first(record, "hp_extra").lower()
    found = re.search(r"(regeneration|fast healing) ([0-9]{1,3})(?: \(([^()]*)\))?", text)
    words = (found[3] or "").replace("cold iron", "cold-iron") if found else ""
    kinds = (*TYPES, "cold-iron", "silver", "good", "evil", "lawful", "chaotic", "adamantine")
    stops = tuple(dict.fromkeys(word for word in re.findall("[a-z-]+", words) if word in kinds))
    if found and found[1] == "fast healing":
        traits.append(noted(found[1]))
        stops = ()
    if text and (not found or found[0] != text or (words and not stops)):
        record.remarks.append(f"{quoted(text)} was not wholly understood, and is kept as words.")
        traits.append(noted("Healing", text))
    return Regeneration(int(found[2]), stops) if found and int(found[2]) else None


def _items(record: Record, key: str) -> Iterator[str]:
    for item in split_outside(first(record, key).lower(), "[,;]| and "):
        yield _FILLER.sub("", item).strip(" .")


def _defences(record: Record, traits: list[Action]) -> Defences:
    resist: list[Defence] = []
    words: dict[str, list[str]] = {"Resists": [], "Other immunities": [], "Weaknesses": []}
    for item in split_outside(first(record, "dr").lower(), r"(?:[,;]| and) (?=(?:dr )?[0-9])"):
        try:
            if not re.fullmatch(r"(?:dr )?[0-9]+ ?/[a-z ,-]+", item):
                raise TrackerError(item)
            resist += read_defences(re.sub(",(?: and)?", " and", item).replace("d iron", "d-iron"))
        except TrackerError:
            words["Resists"].append(f"DR {item}")
    for item in _items(record, "resist"):
        kind, _, amount = item.partition(" ")
        if kind in TYPES and re.fullmatch("[0-9]{1,3}", amount):
            resist.append(Defence(kind, int(amount)))
        else:
            words["Resists"].append(item)
    immune, conditions = [], []
    for item in _items(record, "immune"):
        if item in _IMMUNITIES or item.endswith(" traits"):
            traits.append(noted(_IMMUNITIES.get(item, item.removesuffix(" traits"))))
        elif item in _CONDITIONS:
            conditions.append(_CONDITIONS[item])
        elif item in (*TYPES, "weapon"):
            immune.append(Defence("physical" if item == "weapon" else item))
        else:
            words["Other immunities"].append(item)
    weak = list(_items(record, "weak"))
    traits += [noted(item) for item in weak if item.startswith("light ")]
    words["Weaknesses"] = [one for one in weak if one not in TYPES and one[:6] != "light "]
    for name, items in words.items():
        if items:
            record.remarks.append(f"the defence {quoted(', '.join(items))} is shown, not applied.")
            traits.append(noted(name, ", ".join(items)))
    vuln = tuple(Defence(item) for item in weak if item in TYPES)
    return Defences(tuple(resist), tuple(immune), vuln, tuple(conditions))


def _attacks(record: Record) -> list[Action]:
    melee = pathfinder_attacks.routines_in(first(record, "melee"), ranged=False)
    ranged = pathfinder_attacks.routines_in(first(record, "ranged"), ranged=True)
    return with_routines([*melee, *ranged], "Full attack")


def _specials(record: Record) -> list[Action]:
    """Those named in its lines, each with the paragraph that explains it."""
    attacks = split_outside(first(record, "special_attacks"), ",")
    named = [pathfinder_attacks.special_attack(text) for text in attacks]
    for item in split_outside(first(record, "defensive_abilities"), "[,;]"):
        name, _, detail = item.removesuffix(" traits").partition("(")
        named.append(noted(name or detail, detail.removesuffix(")")))
    named += [noted(name, text) for key, name in _NOTES.items() if (text := first(record, key))]
    found = {one.name.lower(): one for one in named}
    for key in ("special_abilities", "traits", "actions"):
        for name, text in entries(record, key):
            one = noted(re.sub(r"(?i) ?\((?:ex|su|sp)\b[^()]*\)", "", name) or "Note", text)
            if (held := found.get(one.name.lower())) and held.kind != "trait":
                one = noted(f"About {one.name}", text)
            elif held:
                one = noted(one.name, f"{held.about}. {text}" if held.about else text)
            found[one.name.lower()] = one
    return [not_rolled(one) if one.kind == "trait" else one for one in found.values()]
