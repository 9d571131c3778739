"""Foundry's reading of both 5e SRDs, which is a cross-check and no authority."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.compare_packs import figures
from scripts.compare_packs.figures import Entry
from scripts.compare_packs.sources.files import records

_CANTRIP_LEVELS = (1, 5, 11, 17)


def monsters(shared: Path, srd: str) -> Iterator[Entry]:
    for record in records(shared / f"books/foundry-figures/monsters-srd{srd}.json"):
        entry = Entry(record["name"])
        entry.state("hp", record["hp"])
        for action in record["actions"]:
            part = action["name"]
            entry.state("to hit", action.get("attack_bonus"), part=part)
            entry.state("dc", action.get("dc"), part=part)
            for roll in action.get("damage", ()):
                entry.state("dice", *figures.dice_in(roll["dice"]), part=part)
        yield entry


def spells(shared: Path, srd: str) -> Iterator[Entry]:
    for record in records(shared / f"books/foundry-figures/spells-srd{srd}.json"):
        entry = Entry(record["name"])
        entry.state("level", record["level"])
        entry.state("concentration", record["concentration"])
        count, unit = record["duration"]
        if str(count).isdigit() and unit in ("round", "minute", "hour", "day"):
            entry.state("duration", figures.length(int(count), unit))
        for activity in record["activities"]:
            entry.state("save", *activity.get("save", ()))
            if activity.get("damage") and activity.get("on_save") == "half":
                entry.state("half", True)
            for roll in (*activity.get("damage", ()), *activity.get("healing", ())):
                _add_roll(entry, record["level"], roll)
        yield entry


def _add_roll(entry: Entry, level: int, roll: dict[str, Any]) -> None:
    more = roll.get("scaling", {}).get("number")
    # A count in brackets is one of Foundry's own formulas.
    if ")d" in roll["dice"] or not (throws := figures.throws_in(roll["dice"])):
        return
    count, sides, bonus = throws[0]
    entry.state("dice", figures.dice(count, sides, bonus))
    if not more:
        return
    at = figures.at_slot if level else figures.at_level
    for times, step in enumerate(range(level, 10) if level else _CANTRIP_LEVELS):
        entry.state("scaled dice", at(step, figures.dice(count + times * more, sides, bonus)))
