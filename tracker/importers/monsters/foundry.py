"""Foundry's NPC actors for dnd5e. Foundry works totals out as it runs, so this does too."""

from typing import Any

from tracker.errors import TrackerError
from tracker.importers.monsters import obsidian
from tracker.importers.monsters.foundry_actor import Actor, system_of
from tracker.importers.monsters.foundry_items import sections
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.notation.defences import PHYSICAL
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCES = {"dr": "damage_resistances", "di": "damage_immunities", "dv": "damage_vulnerabilities"}
_BYPASSES = {"mgc": "magic", "sil": "silver", "ada": "adamantine"}
_SKILLS = {
    "acr": "acrobatics",
    "ani": "animal handling",
    "arc": "arcana",
    "ath": "athletics",
    "dec": "deception",
    "his": "history",
    "ins": "insight",
    "itm": "intimidation",
    "inv": "investigation",
    "med": "medicine",
    "nat": "nature",
    "prc": "perception",
    "prf": "performance",
    "per": "persuasion",
    "rel": "religion",
    "slt": "sleight of hand",
    "ste": "stealth",
    "sur": "survival",
}


def recognises(record: Record) -> bool:
    system = record.get("system" if "system" in record else "data")
    return "items" in record and isinstance(system, dict) and "type" in record


def read(records: list[Record], intake: Intake) -> None:
    obsidian.read_converted(records, intake, _fields)


def _fields(record: Record) -> dict[str, Any]:
    system = system_of(record)
    attributes, details, traits = map(system.child, ("attributes", "details", "traits"))
    if record.text("type") != "npc":
        raise TrackerError(f"it is a Foundry {quoted(record.text('type'))}. Only NPCs are read.")
    if "cr" not in details or "saves" in attributes or "savingThrows" in attributes:
        raise TrackerError("it is a Foundry actor for another game than 5e.")
    actor, abilities = Actor(record), system.child("abilities")
    kind, start = details.get("type"), attributes.child("init")
    senses = attributes.child("senses").unwrapped("ranges")
    hp, legendary = attributes.child("hp"), system.child("resources").child("legact").number("max")
    skills = {name: system.child("skills").child(key) for key, name in _SKILLS.items()}
    movement, conditions = attributes.child("movement"), traits.child("ci")
    found: dict[str, Any] = {key: _defences(traits.child(name)) for name, key in _DEFENCES.items()}
    found |= sections(actor)
    return found | {
        "name": record.get("name"),
        "size": _SIZES.get(traits.text("size"), traits.text("size")),
        "type": kind.get("custom") or kind.get("value") if isinstance(kind, dict) else kind,
        "subtype": kind.get("subtype") if isinstance(kind, dict) else "",
        "alignment": details.text("alignment"),
        "environment": details.get("environment"),
        "cr": details.text("cr"),
        "hp": hp.number("max") or hp.number("value"),
        "hit_dice": hp.text("formula"),
        "ac": _ac(actor, attributes.child("ac")),
        "modifier": actor.bonus(start.text("ability") or "dex") + actor.total(start.text("bonus")),
        "stats": [abilities.child(name).text("value") for name in ABILITIES],
        "saves": _saves(actor),
        "skills": {
            name: actor.bonus(one.text("ability")) + int(actor.proficiency * one.get("value"))
            for name, one in skills.items()
            if isinstance(one.get("value"), int | float) and one.get("value")
        },
        "speed": figures.distances({way: movement.get(way) for way in figures.SPEEDS}),
        "senses": figures.distances({sense: senses.get(sense) for sense in figures.SENSES}),
        "languages": traits.child("languages").text("value").title(),
        "condition_immunities": f"{conditions.text('value')}; {conditions.text('custom')}",
        "legendary_description": f"uses: {legendary}" if legendary else "",
    }


def _saves(actor: Actor) -> dict[str, int]:
    saves = {}
    for name in ABILITIES:
        ability = actor.system.child("abilities").child(name)
        extra = ability.child("bonuses").text("save")
        trained = actor.proficiency if ability.get("proficient") else 0
        if extra or trained:
            saves[str(name)] = actor.bonus(name) + trained + actor.total(extra)
    return saves


def _defences(held: Record) -> str:
    """What gets past them applies only to the damage of weapons."""
    unless = "/".join(_BYPASSES.get(str(one), str(one)) for one in held.items("bypasses"))
    kinds = [str(one).replace("physical", "nonmagical") for one in held.items("value")]
    weapons = [kind for kind in kinds if kind in PHYSICAL]
    if len(weapons) == len(PHYSICAL):
        kinds = [*(kind for kind in kinds if kind not in PHYSICAL), "physical"]
    covered = (*PHYSICAL, "physical") if unless else ()
    kinds = [f"{kind} unless {unless}" if kind in covered else kind for kind in kinds]
    return "; ".join([*kinds, held.text("custom")]).strip("; ")


def _ac(actor: Actor, ac: Record) -> int | None:
    method, dex = ac.text("calc"), actor.bonus("dex")
    if method == "flat" or not method:
        return ac.number("flat") or ac.number("value")
    worn, shield = 10 + dex, 0
    for item in actor.items:
        system = system_of(item)
        if item.text("type") != "equipment" or not system.get("equipped"):
            continue
        armour = system.child("armor")
        kind = system.child("type").text("value") or armour.text("type")
        value = (armour.number("value") or 0) + (armour.number("magicalBonus") or 0)
        if kind == "shield":
            shield = value
        elif kind in ("light", "medium", "heavy", "natural"):
            most = armour.number("dex")
            counted = dex if most is None else min(dex, most)
            worn = value if kind == "heavy" else value + counted
    ways = {
        "default": worn,
        "natural": ac.number("flat") or 10,
        "mage": 13 + dex,
        "draconic": 13 + dex,
        "unarmoredMonk": 10 + dex + actor.bonus("wis"),
        "unarmoredBarb": 10 + dex + actor.bonus("con"),
    }
    return (ways[method] if method in ways else actor.total(ac.text("formula"))) + shield
