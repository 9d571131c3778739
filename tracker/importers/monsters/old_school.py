"""The figures of an old-school stat block, wherever it was written."""

import re
from typing import Any

from tracker.importers.monsters.attack_lines import not_rolled, noted, with_routines
from tracker.importers.monsters.fields import entries, experience, first, leading_number
from tracker.importers.monsters.old_school_attacks import routines_in
from tracker.importers.reading import figures
from tracker.importers.reading.record import Record, is_blank
from tracker.model.action import Action
from tracker.model.monster import Monster
from tracker.notation.plurals import singular
from tracker.notation.text import quoted, tidy
from tracker.packs import game_packs

AC_SUM = 19  # Of a descending AC, or a THAC0, and its ascending twin.
SAVES = ("death", "wands", "paralysis", "breath", "spells")

_TWO_WAYS = re.compile(r"([+-]?[0-9]{1,2}) ?[\[(/] ?([+-]?[0-9]{1,2})\b")
_HIT_DICE = re.compile(r"([0-9]{1,2})(?:d8)?\** ?([+-] ?[0-9]{1,2})?\**(?: ?[(\[].*)?")
_HP = re.compile(r"([0-9]{1,4}) ?(?:hp|hit points?)\b|\bhp ([0-9]{1,4})")
_WORDS = {
    "speed": ("speed", "movement", "move", "mv"),
    "alignment": ("alignment",),
    "appearing": ("appearing", "nbr"),
    "treasure": ("treasure", "loot"),
}


def given(record: Record, base: Monster) -> dict[str, Any]:
    """The fields that the block gives, over those of the monster that it starts from."""
    found: dict[str, Any] = {field: first(record, *keys) for field, keys in _WORDS.items()}
    found |= _hit_points(record) | {
        "saves": _saves(record, base),
        "morale": leading_number(record, "moral", "morale"),
        "xp": experience(record, "xp"),
    }
    found = {field: value for field, value in found.items() if value}
    if (ac := _ac(record)) is not None:
        found["ac"] = ac
    to_hit = _to_hit(record, base, found.get("hit_dice", ""))
    found["figures"] = base.figures | {"thac0": AC_SUM - to_hit}
    return found | {"actions": tuple(_actions(record, to_hit, base))}


def _ac(record: Record) -> int | None:
    """From "5 [14]". A lone number is descending, unless it is above 9."""
    found = _TWO_WAYS.match(first(record, "ac"))
    if found and int(found[1]) + int(found[2]) in (AC_SUM, AC_SUM + 1):
        return max(int(found[1]), int(found[2]))
    number = leading_number(record, "ac")
    if number is None or number > 9:
        return number
    record.remarks.append(f"AC {number} was taken as descending, which is {AC_SUM - number}.")
    return AC_SUM - number


def _hit_points(record: Record) -> dict[str, Any]:
    text = first(record, "hit_dice", "hd").lower().replace("1/2", "½")
    stated = _HP.search(re.sub("[0-9]*d[0-9]+", "", text))
    found: dict[str, Any] = {"hp": int(stated[1] or stated[2]) if stated else 0}
    if dice := _HIT_DICE.fullmatch(text):
        count = int(dice[1])
        found |= {"level": count, "hit_dice": f"{count}d8{dice[2] or ''}" if count else "1d4"}
    elif text.startswith("½") or figures.dice_in(text):
        found["hit_dice"] = "1d4" if text.startswith("½") else figures.dice_in(text)
    elif text and not (stated and not stated.start()):
        record.remarks.append(f"its Hit Dice, {quoted(text)}, were not understood.")
    hp = first(record, "hp")
    if re.match("[0-9]+d[0-9]", hp.lower()):
        found["hit_dice"] = figures.dice_in(hp)
    elif hp:
        found["hp"] = leading_number(record, "hp")
        if re.match("[0-9]+[,/] ?[0-9]", hp):
            record.remarks.append(f"of the hit points {quoted(hp)}, the first is taken.")
    return found | {"hit_dice": found.get("hit_dice", "").replace(" ", "")}


def _to_hit(record: Record, base: Monster, hit_dice: str) -> int:
    text = first(record, "thaco", "thac0")
    if found := _TWO_WAYS.match(text):
        is_first = found[1][0] == "+" or (found[2].isdigit() and int(found[2]) > int(found[1]))
        return int(found[1] if is_first else found[2])
    if (number := leading_number(record, "thaco", "thac0")) is not None:
        return number if text.startswith("+") else AC_SUM - number
    if (number := leading_number(record, "attack_bonus")) is not None:
        return number
    if found := re.search(r"\((\+[0-9]{1,2})\)", first(record, "hit_dice", "hd")):
        return int(found[1])
    if "thac0" in base.figures:
        return AC_SUM - base.figures["thac0"]
    dice = re.match(r"([0-9]+)d8(\+)?", hit_dice)
    level = int(dice[1]) + bool(dice[2]) if dice else 1
    bonus = level - 1 if level <= 8 else min(14, level // 2 + 3)
    record.remarks.append(f"it has no THAC0, so it attacks at {bonus:+}, by its Hit Dice.")
    return bonus


def _saves(record: Record, base: Monster) -> dict[str, int]:
    text = first(record, "jds", "saves")
    numbers = re.findall("[0-9]+", re.sub(r"\([^()]*\)[ .]*$", "", text))
    if len(numbers) == 1 and text.isdigit() and int(text) > 1:  # Some games have a single save.
        numbers *= len(SAVES)
    if len(numbers) >= len(SAVES):
        return dict(zip(SAVES, map(int, numbers), strict=False))
    if saves := _saves_as(text):
        return saves
    if text:
        record.remarks.append(f"its saves, {quoted(text)}, are not five numbers, so it has none.")
    return base.saves


def _saves_as(text: str) -> dict[str, int]:
    """Those of a class, from "F2" or "Fighter: 2"."""
    found = re.fullmatch(r"(?:as )?([a-z-]+)[ :]*([1-9][0-9]?)", text.lower())
    classes = game_packs.supplied("bx")["classes"]
    names = [name for name in classes if found and name.startswith(found[1].replace("mu", "m"))]
    if not found or len(names) != 1:
        return {}
    by_level = classes[names[0]]["saves"]
    return {save: by_level[save][: int(found[2])][-1] for save in SAVES}


def _actions(record: Record, to_hit: int, base: Monster) -> list[Action]:
    line, damage = first(record, "attack", "attacks"), first(record, "damage")
    listed = entries(record, "actions")
    if line and not damage and "(" not in line and listed:
        line = ""  # It only sums up the list.
    routines = routines_in(record, line, damage, to_hit)
    known = {singular(attack.name.lower()) for routine in routines for _, attack in routine}
    words = [*entries(record, "traits"), *entries(record, "special")]
    attacks = []
    for name, text in listed:
        is_known = singular(re.sub(r"^[0-9]+ ?[x×]? ?", "", name.lower())) in known
        if not line and not damage and re.search(r"to hit|^[0-9]*d[0-9]", text.lower()):
            attacks.append(f"{name} ({tidy(text)})")
        elif not is_known:
            words.append((name, text))
    if attacks:
        joined = ", ".join(attacks)
        routines = routines_in(record, re.sub(r"(?i)\), or ", ") or ", joined), "", to_hit)
    kept = [one for one in base.actions if one.kind == "trait" or not routines]
    traits = [not_rolled(noted(name, text)) for name, text in words if not is_blank(name)]
    return [*with_routines(routines, "All attacks"), *kept, *traits]
