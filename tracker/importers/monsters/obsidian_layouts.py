"""Which game an Obsidian layout is for, and what the old-school ones mean by their keys."""

import re
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.reading import figures
from tracker.importers.reading.record import Record, plain_dashes, whole
from tracker.model.action import Action
from tracker.notation.damage import Damage
from tracker.notation.text import quoted
from tracker.notation.values import GameName

AC_SUM = 19  # Of a descending AC, or a THAC0, and its ascending twin.

_OLD_SCHOOL = re.compile(r"bfrpg|basic fantasy|\bose\b|old.school|\bb/?x\b")
_PATHFINDER = re.compile(r"(?:pathfinder|pf) ?1")
_OTHER_GAMES = re.compile(r"pathfinder|pf ?2|fate|13th|daggerheart|savage|cthulhu|shadowdark")
_TWO_WAYS = re.compile(r"([+-]?[0-9]{1,2}) ?\[([+-]?[0-9]{1,2})\]")
_HIT_DICE = re.compile(r"([0-9]{1,2})(?:d8)? ?([+-] ?[0-9]{1,2})?\**")


def game_of(record: Record) -> GameName | None:
    """None where the block does not say."""
    layout = record.text("layout").lower()
    if _OLD_SCHOOL.search(layout) or "thaco" in record or "thac0" in record:
        return "bx"
    if _PATHFINDER.search(layout):
        return "pf1"
    if _OTHER_GAMES.search(layout):
        raise TrackerError(
            f"its layout, {quoted(record.text('layout'))}, is not for 5e, Pathfinder 1e or B/X."
        )
    return "5e" if "5e" in layout else None


def old_school_figures(record: Record) -> dict[str, Any]:
    given: dict[str, Any] = {}
    if (ac := _ascending(record, "ac")) is not None:
        given["ac"] = ac
    hit_dice = plain_dashes(record.text("hit_dice"))
    if found := _HIT_DICE.fullmatch(hit_dice):
        dice = f"{found[1]}d8{found[2] or ''}".replace(" ", "")
        given |= {"hit_dice": dice, "level": int(found[1])}
    elif hit_dice:
        given["hit_dice"] = "1d4" if hit_dice in ("1/2", "½") else figures.dice_in(hit_dice)
    if morale := re.match("[0-9]{1,2}", record.text("moral") or record.text("morale")):
        given["morale"] = int(morale[0])
    return given


def old_school_attack(record: Record) -> list[Action]:
    dice = figures.dice_in(record.text("damage"))
    to_hit = _ascending(record, "thaco" if "thaco" in record else "thac0")
    text = ", ".join(filter(None, (record.text("attack"), record.text("damage"))))
    return [Action("Attack", to_hit=to_hit or 0, damage=(Damage(dice),), text=text)] if dice else []


def _ascending(record: Record, key: str) -> int | None:
    """From "5 [14]". A lone number is descending, except for an AC above 9."""
    text = plain_dashes(record.text(key))
    if found := _TWO_WAYS.match(text):
        return int(found[2])
    number = whole(text, key)
    if number is None or (key == "ac" and number > 9):
        return number
    if key == "ac":
        record.remarks.append(f"AC {number} was taken as descending, which is {AC_SUM - number}.")
    return AC_SUM - number
