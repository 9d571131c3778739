"""A character's classes, levels and Hit Dice, from "Fighter 3 / Rogue 2" or "3d10+2d8"."""

import re
from collections import Counter

from tracker.importers.reading.record import is_blank
from tracker.notation.classes import read_classes
from tracker.notation.hit_dice import for_level, read_hit_dice
from tracker.notation.text import quoted, tidy
from tracker.notation.values import GameName
from tracker.packs import game_packs


def levels_in(classes: str) -> int | None:
    return sum(map(int, re.findall(r"\b[0-9]{1,2}\b", classes))) or None


def known_classes(text: str, game: GameName) -> dict[str, int]:
    known = game_packs.supplied(game)["classes"]
    return {name: level for name, level in read_classes(text, known).items() if name in known}


def classes_in(text: str, levels: str, game: GameName, remarks: list[str]) -> str:
    """As it would be typed. `levels` may share the levels out, as "3/2" does."""
    if is_blank(text):
        return ""
    text = tidy(text)
    if re.fullmatch(r"[^\W0-9]+ ?[0-9]+(?: [^\W0-9]+ ?[0-9]+)+", text):
        text = re.sub(r"(?<=[0-9]) ", "/", text)
    names, shares = text.split("/"), re.findall("[0-9]+", levels)
    if len(names) == len(shares) > 1 and not levels_in(text):
        text = "/".join(f"{name.strip()} {n}" for name, n in zip(names, shares, strict=True))
    found = known_classes(text, game)
    if len(found) > 1 and not all(found.values()):
        remarks.append(f"its class, {quoted(text)}, is not kept, as each class needs its level.")
        return ""
    return text


def hit_dice_of(classes: str, level: int | None, game: GameName) -> dict[int, int]:
    """Empty unless every level belongs to a class of the game."""
    known = game_packs.supplied(game)["classes"] if game_packs.pack(game).hit_dice_add_con else {}
    sides = {name: known[name]["hit-die"] for name in known}
    pattern = rf"\b({'|'.join(sides)})\b(?: \([a-z ]*\))?[ (]*([0-9]{{1,2}}\b)?"
    found = re.findall(pattern, classes.lower()) if sides else []
    level = level or levels_in(classes)
    if len(found) == 1 and "/" not in classes:
        found = [(found[0][0], level)]
    dice: Counter[int] = Counter()
    for name, levels in found:
        dice[sides[name]] += int(levels or 0)
    whole = all(levels for _, levels in found) and dice.total() == level
    return dict(dice) if whole else {}


def hit_dice_in(text: str, level: int | None) -> dict[int, int]:
    """A lone "d8" is one for each level. A bare count says nothing of their size."""
    return {} if is_blank(text) or text.isdigit() else for_level(read_hit_dice(text), level)
