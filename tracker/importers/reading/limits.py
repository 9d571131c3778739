"""Recharges, uses and costs, as headings give them."""

import re
from functools import lru_cache
from typing import Any

from tracker.importers.reading.amounts import COUNTS
from tracker.importers.reading.record import plain_dashes
from tracker.notation.text import MAX_NAME, tidy

_REST = r"(?:short(?: rest)?(?: or |/)(?:a )?long|short|long)(?: rest)?|rest|[sl]r"
_LIMIT = re.compile(
    r"\brecharges?:? ?(?:on )?(?:a )?(?P<recharge>[1-6])"
    r"(?:\+|(?: ?(?:[-/,]|or|to)? ?[2-5])* ?(?:[-/,]|or|to)? ?6)?(?! ?[-/]? ?[0-9d]| [rtmh])"
    r"|\b(?P<uses>[0-9]{1,3}|once|twice|thrice)(?: ?x| times?| uses?)? ?(?:/|per |a |each ) ?"
    rf"(?P<period>day|turn|round|encounter|{_REST})\b(?: each)?"
    rf"|\brecharges?:? (?:after|on|with|at) (?:an? )?(?P<rest>dawn|{_REST})\b"
    r"|(?:\bcosts?:? )?\b(?P<cost>[2-9]|two|three|1)(?: legendary)? (?:actions?|uses)\b"
    r"|\bcosts?:? (?P<bare_cost>[1-9])(?= ?(?:[,;]|$))",
    re.IGNORECASE,
)
_RECHARGE_DIE = re.compile(r" ?\(1?d6\)(?=\))")  # As in "(Recharge 6 (1d6))".
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_OPENING = re.compile(r"[(\[]([^()\[\]]{1,60})[)\]]|([^.:]{1,40})[.:]")
_SIGN = re.compile("recharg|cost|day|rest|turn|round")
_IN_LAIR = re.compile(r",? or ([0-9]+(?:/day)? in (?:its )?lair)", re.IGNORECASE)
_ONCE_A_ROUND = "this action again until the start of its next turn"
_BACK = {"day": "dawn", "dawn": "dawn", "turn": "turn", "round": "turn", "lr": "long"}


@lru_cache(maxsize=4096)
def name_and_limits(heading: str) -> tuple[str, dict[str, Any]]:
    """A heading without its limits, and those as fields of an action."""
    limits: dict[str, Any] = {}

    def without_limits(brackets: re.Match[str]) -> str:
        words = brackets[1]
        if lair := _IN_LAIR.search(words):
            limits["about"], words = f"{lair[1]}.", words.replace(lair[0], "")
        kept = _taken(words, limits)
        return brackets[0] if kept == brackets[1] else kept and f" ({kept})"

    heading = _RECHARGE_DIE.sub("", tidy(heading.replace("*", "")))
    name = _BRACKETS.sub(without_limits, heading).strip(" .,:")
    if "(" not in name:
        name = _taken(name, limits) or name
    return name.strip(" .,:")[:MAX_NAME].strip() or "Note", limits


def limits_in(text: str) -> tuple[str, dict[str, Any]]:
    """An action's text without the limits that open it; and those, or one in the 2024 wording."""
    limits: dict[str, Any] = {}
    found = _OPENING.match(text)
    if found and _SIGN.search(found[0]) and not _taken(found[1] or found[2], limits):
        return text[found.end() :].lstrip(" .:"), limits
    return text, {"uses": 1, "back": "turn"} if _ONCE_A_ROUND in text else {}


def _taken(words: str, limits: dict[str, Any]) -> str:
    """Move what limits there are from the words to `limits`, and give back the rest."""

    def take(found: re.Match[str]) -> str:
        period = (found["period"] or found["rest"] or "").lower()
        count = (
            found["uses"] or found["cost"] or found["bare_cost"] or found["recharge"] or "1"
        ).lower()
        key = "recharge" if found["recharge"] else "cost"
        if period:
            key = "uses"
        if key in limits:
            return found[0]
        limits[key] = COUNTS.get(count) or int(count)
        if period:
            limits["back"] = _BACK.get(period, "long" if period.startswith("long") else "short")
        return ""

    plain = plain_dashes(words)
    rest = _LIMIT.sub(take, plain)
    return words if rest == plain else tidy(re.sub(r"[,;] *(?=[,;])", "", rest)).strip(" ,;:-")
