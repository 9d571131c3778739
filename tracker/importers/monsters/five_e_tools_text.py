"""5etools' nested entries and {@tags}, as the plain sentences that a book would print."""

import re

from tracker.importers.reading.record import check_depth
from tracker.notation.saves import FULL_NAMES

_TAG = re.compile(r"\{@(\w++) ?([^{}]*+)\}")
_DEEPEST_TAG = 5
_ABILITIES = {name[:3]: name.title() for name in FULL_NAMES}
_ATTACKS = {"m": "Melee", "r": "Ranged", "w": "Weapon", "s": "Spell"}
_PHRASES = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
}
_ROLLS = ("damage", "dice", "filter", "book", "adventure", "chance")
_PLAIN_LISTS = {"constant": "Constant", "will": "At will", "ritual": "Rituals"}
_COUNTED_LISTS = {
    "daily": "{}/day",
    "rest": "{}/rest",
    "restLong": "{}/long rest",
    "weekly": "{}/week",
    "monthly": "{}/month",
    "yearly": "{}/year",
    "charges": "{} charges",
    "recharge": "Recharge {}",
    "legendary": "{} legendary actions",
    "spells": "Level {}",
}


def untagged(text: str) -> str:
    for _ in range(_DEEPEST_TAG):
        if "{@" not in text:
            break
        text = _TAG.sub(_words, text)
    return text


def _words(tag: re.Match[str]) -> str:
    name, parts = tag[1], tag[2].split("|")
    first = parts[0].strip()
    match name:
        case "hit":
            return first if first.startswith(("+", "-")) else f"+{first}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return f"(Recharge {first or 6})"
        case "actSaveFailBy":
            return f"Failure by {first or 5} or More:"
        case "actSaveFail" if first == "2":
            return "Second Failure:"
        case "actSave":
            return f"{_ABILITIES.get(first, first)} Saving Throw:"
        case "atk" | "atkr":
            reach = " or ".join(_ATTACKS[letter] for letter in "mr" if letter in first)
            means = [_ATTACKS[letter] for letter in "ws" if letter in first]
            return " ".join([reach, *means, "Attack:" if name == "atk" else "Attack Roll:"])
    # A link is `name|source|words to show`.
    shown = parts[2] if len(parts) > 2 and name not in _ROLLS else ""
    return _PHRASES.get(name) or shown or first


def flattened(entry: object, depth: int = 0) -> str:
    """A line for each paragraph or list item. Tags stay."""
    if isinstance(entry, str):
        return entry
    check_depth(depth)
    if isinstance(entry, list):
        return "\n".join(filter(None, [flattened(one, depth + 1) for one in entry]))
    if not isinstance(entry, dict):
        return ""
    body = flattened([entry.get(key) for key in ("entry", "entries", "items")], depth + 1)
    return f"{str(entry['name']).rstrip('.:')}. {body}" if entry.get("name") else body


def spellcasting_text(block: dict[str, object]) -> str:
    lines = [flattened(block.get("headerEntries"))]
    lines += [
        _spell_line(label, block[key]) for key, label in _PLAIN_LISTS.items() if block.get(key)
    ]
    for key, heading in _COUNTED_LISTS.items():
        groups = block.get(key)
        for label, spells in groups.items() if isinstance(groups, dict) else ():
            if isinstance(spells, dict):
                slots = f" ({spells['slots']} slots)" if spells.get("slots") else ""
                lines.append(_spell_line(f"Level {label}{slots}", spells.get("spells")))
            else:
                lines.append(_spell_line(heading.format(label.rstrip("e")), spells))
    return " ".join([*lines, flattened(block.get("footerEntries"))])


def _spell_line(label: str, spells: object) -> str:
    return f"{label}: {', '.join(flattened(spells).splitlines())}."
