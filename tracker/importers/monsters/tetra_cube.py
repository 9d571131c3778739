"""The `.monster` files of Tetra-cube's stat block generator, which hold choices and not totals."""

import re
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.monsters import obsidian
from tracker.importers.monsters.fields import entries, leading_number
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record
from tracker.notation.challenge import proficiency_bonus
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
# Its AC, and the most that Dexterity adds.
_ARMOUR = {
    "padded": (11, 10),
    "leather": (11, 10),
    "studded": (12, 10),
    "studded leather": (12, 10),
    "hide": (12, 2),
    "chain shirt": (13, 2),
    "scale mail": (14, 2),
    "breastplate": (14, 2),
    "half plate": (15, 2),
    "ring mail": (14, 0),
    "chain mail": (16, 0),
    "splint": (17, 0),
    "plate": (18, 0),
}
# Each list, its key here, and the switch without which the generator does not show it.
_SECTIONS = (
    ("traits", "abilities", ""),
    ("actions", "actions", ""),
    ("bonus_actions", "bonusActions", ""),
    ("reactions", "reactions", ""),
    ("legendary_actions", "legendaries", "isLegendary"),
    ("mythic_actions", "mythics", "isMythic"),
    ("lair_actions", "lairs", "isLair"),
)
_DEFENCES = {"r": "damage_resistances", "i": "damage_immunities", "v": "damage_vulnerabilities"}
_SHORTHAND = re.compile(
    r"\[(?:(STR|DEX|CON|INT|WIS|CHA) ?)?(ATK|SAVE|([0-9]{0,3})D([0-9]{1,3}))?"
    r" ?([+-] ?[0-9]{1,3})?\]",
    re.IGNORECASE,
)


def recognises(record: Record) -> bool:
    return "strPoints" in record and "hitDice" in record


def read(records: list[Record], intake: Intake) -> None:
    obsidian.read_converted(records, intake, _fields)


def _fields(record: Record) -> dict[str, Any]:
    scores = figures.by_ability(record, (f"{name}Points" for name in ABILITIES))
    bonus: dict[str, int] = {name: figures.modifier(scores.get(name, 10)) for name in ABILITIES}
    rating, proficiency = record.text("cr"), proficiency_bonus(record.text("cr"))
    if rating == "*":
        rating, proficiency = record.text("customCr"), record.number("customProf") or 2
    name = record.text("shortName") or record.text("name").lower()

    def spelt_out(text: str) -> str:
        text = re.sub(r"(?i)\[MON(S?)\]", lambda found: name + found[1].lower(), text)
        return _SHORTHAND.sub(lambda found: _worked_out(found, bonus, proficiency), text)

    def trained(entry: Record, ability: str) -> int:
        is_expert = "ex" in entry.text("note")
        return bonus.get(ability.lower(), 0) + (2 * proficiency if is_expert else proficiency)

    found: dict[str, Any] = {key: record.get(key) for key in ("name", "size", "type", "alignment")}
    for kind, key in _DEFENCES.items():
        held = [*record.children("damagetypes"), *record.children("specialdamage")]
        found[key] = "; ".join(one.text("name") for one in held if one.text("type") == kind)
    for key, own, switch in _SECTIONS:
        if record.get(switch) is not False:
            found[key] = [[title, spelt_out(text)] for title, text in entries(record, own)]
    speeds = {"walk": "speed"} | {way: f"{way}Speed" for way in ("burrow", "climb", "fly", "swim")}
    feet = {way: record.number(key) for way, key in speeds.items()}
    speed = figures.distances(feet | {"hover": bool(feet["fly"] and record.get("hover"))})
    if found.get("legendary_actions"):
        found["legendary_description"] = record.text("legendariesDescription")
    return found | {
        "subtype": record.get("tag"),
        "ac": _ac(record, bonus["dex"]),
        "hp": _hp(record, bonus["con"]),
        "cr": rating,
        "stats": [scores.get(name, 10) for name in ABILITIES],
        "speed": record.text("speedDesc") if record.get("customSpeed") or not speed else speed,
        "senses": figures.distances({sense: record.number(sense) for sense in figures.SENSES}),
        "saves": {s.text("name"): trained(s, s.text("name")) for s in record.children("sthrows")},
        "skills": {s.text("name"): trained(s, s.text("stat")) for s in record.children("skills")},
        "condition_immunities": record.text("conditions"),
        "languages": record.text("languages"),
    }


def _worked_out(found: re.Match[str], bonus: dict[str, int], proficiency: int) -> str:
    """[STR ATK] is a bonus to hit, [CON SAVE] a DC, and [STR 2D6] damage."""
    ability, what, count, sides, extra = found.groups("")
    if not ability and not sides:
        return found[0]
    total = bonus.get(ability.lower(), 0) + int(extra.replace(" ", "") or 0)
    if sides:
        mean = max(1, int(count or 1) * (int(sides) + 1) // 2 + total)
        return f"{mean} ({count or 1}d{sides}{f'{total:+}' if total else ''})"
    if what.upper() == "SAVE":
        return str(8 + proficiency + total)
    return f"{total + proficiency if what else total:+}"


def _hp(record: Record, con: int) -> str:
    """The text is stale unless it was typed by hand."""
    count, sides = record.number("hitDice"), _HIT_DIE.get(record.text("size").lower())
    if record.get("customHP") or not count or not sides:
        return record.text("hpText")
    return f"{count}d{sides}{count * con:+}" if con else f"{count}d{sides}"


def _ac(record: Record, dex: int) -> int | None:
    armour, shield = record.text("armorName").lower(), record.number("shieldBonus") or 0
    if armour == "other":
        return leading_number(record, "otherArmorDesc")
    if armour == "natural armor":
        return 10 + dex + (record.number("natArmorBonus") or 0) + shield
    if armour in ("", "none", "mage armor"):
        return 10 + dex + shield
    if not (worn := _ARMOUR.get(armour.removesuffix(" armor"))):
        raise TrackerError(f"its armour, {quoted(armour)}, is not one of the generator's.")
    return worn[0] + (min(dex, worn[1]) if worn[1] else 0) + shield
