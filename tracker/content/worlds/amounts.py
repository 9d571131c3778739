"""The numbers that prose sets beside a creature: how many, and with what hit points."""

import re

from tracker.content.monsters.made_up import alter
from tracker.content.worlds.bands import count_and_name, sound_count
from tracker.model.monster import Monster
from tracker.notation.patterns import pattern
from tracker.notation.ranges import dice_for_range

_HP = pattern(
    r"(?:hp|hit points)[:=]? ?([0-9]+)(?: each)?|([0-9]+) ?(?:hp|hit points)(?: each)?", re.I
)
_LIST = (
    r"[1-9][0-9]{0,3}(?:(?:, ?| ?/ ?|,? and )[1-9][0-9]{0,3}(?![0-9]| ?(?!and |hp|hit p)[a-z]))+"
)
_HP_LIST = pattern(
    r"(?: ?[(:–—-]|, (?=hp|ac\b|hd\b))(?:[^.()]|\([^.()]*\)){0,80}?"
    rf"\(?(?:\b(?:hp|hit points)[:=]? ?({_LIST})"
    rf"|(?<![\w+/-])(?<!ac )(?<!hd )({_LIST}) ?(?:hp|hit points))",
    re.IGNORECASE,
)


def hit_points_listed(text: str, at: int) -> tuple[int, ...]:
    """One for each creature, from the figures that follow a name: "(hp 3, 4, 6)"."""
    found = _HP_LIST.match(text, at)
    return tuple(map(int, re.findall("[0-9]+", found[1] or found[2]))) if found else ()


def with_hit_points(monster: Monster, remark: str) -> tuple[Monster, bool]:
    """The monster as "(80 hp)" has it, and whether the remark has other numbers, left unread."""
    parts = [part.strip() for part in re.split("[,;]| / ", remark) if re.search("[0-9]", part)]
    given = [found[1] or found[2] for found in map(_HP.fullmatch, parts) if found]
    if len(given) == 1 and 0 < int(given[0][:9]) < 100_000 and not any(map(str.isdecimal, parts)):
        return alter(monster, {"hp": given[0]}), len(parts) > 1
    return monster, bool(parts)


def count_as_dice(written: str) -> tuple[str, bool]:
    """The count as dice, and whether those were assumed from a range such as 2-8."""
    written = written.replace(",", "")
    if written.count("(") != written.count(")"):
        written = written.strip("()")
    ends = re.fullmatch(r"\(?([0-9]{1,4}) ?(?:[-−–]|to) ?([0-9]{1,4})\)?", written)
    if not ends or int(ends[1]) >= int(ends[2]):
        return sound_count(count_and_name(f"{written} ones")[0]), False
    low, high = int(ends[1]), int(ends[2])
    return sound_count(dice_for_range(low, high)), low != 1
