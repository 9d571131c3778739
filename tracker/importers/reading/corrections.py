"""Mistakes that the published SRD data sets hand on to each other."""

from typing import Any

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.monster import Monster

# By name: the figures that mark the faulty copy, and the right ones.
_FAULTS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "Basilisk": ({"ac": 12, "hp": 52}, {"ac": 15}),
    "Cult Fanatic": ({"hp": 22, "ac": 13}, {"hp": 33, "hit_dice": "6d8+6"}),
    "Brass Dragon Wyrmling": ({"xp": 100, "cr": "1"}, {"xp": 200}),
    "Deep Gnome (Svirfneblin)": ({"xp": 50, "cr": "1/2"}, {"xp": 100}),
    "Dretch": ({"xp": 25, "cr": "1/4"}, {"xp": 50}),
    "Octopus": (
        {"scores": {"str": 4, "dex": 15, "con": 0, "int": 3, "wis": 10}},
        {"scores": {"str": 4, "dex": 15, "con": 11, "int": 3, "wis": 10, "cha": 4}, "saves": {}},
    ),
    "Riding Horse": ({"xp": 25, "cr": "1/4"}, {"xp": 50}),
}
# By name: the words of the faulty copy, and the right ones.
_WRONG_WORDS = {"Kraken": ("Attack: +7 to hit", "Attack: +17 to hit")}


def with_right_text(raw: Monster, remarks: list[str]) -> tuple[Action, ...]:
    wrong, right = _WRONG_WORDS.get(raw.name, ("", ""))
    if (
        not wrong
        or raw.cr.partition(".")[0] != "23"
        or not any(wrong in one.text for one in raw.actions)
    ):
        return raw.actions
    remarks.append(f'"{wrong}" is a known mistake in this data, and was corrected to "{right}".')
    return tuple(replace(one, text=one.text.replace(wrong, right)) for one in raw.actions)


def corrected(monster: Monster, remarks: list[str]) -> Monster:
    wrong, right = _FAULTS.get(monster.name, ({}, {}))
    if not wrong or any(getattr(monster, field) != value for field, value in wrong.items()):
        return monster
    field = next(iter(right))
    if field == "scores":
        remarks.append("its scores are a known mistake in this data, and were corrected.")
        return replace(monster, **right)
    remarks.append(
        f"{field.upper()} {wrong[field]} is a known mistake in this data, "
        f"and was corrected to {right[field]}."
    )
    return replace(monster, **right)
