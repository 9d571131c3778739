"""B/X's monsters and spells, whose main figures have fields of their own."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.compare_packs import figures
from scripts.compare_packs.figures import CASTER_LEVELS, USUAL_LEVEL, Entry
from scripts.compare_packs.sources.files import records

_ROUND = 10


def monsters(shared: Path) -> Iterator[Entry]:
    for record in records(shared / "books/bx/monsters.json")["monsters"]:
        hd = record["hit_dice"]
        # The pack tells the sizes of one monster apart by their Hit Dice.
        entry = Entry(f"{record['name']} ({hd['count']} HD)")
        entry.state("hp", hd["fixed_hp"] or hd["average_hp"])
        if not hd["fixed_hp"]:
            entry.state("hit dice", figures.dice(hd["count"], hd["die"], hd["modifier"]))
        entry.state("ac", record["ac_ascending"])
        for kind in ("thac0", "morale", "xp"):
            entry.state(kind, record[kind])
        for name, target in record["saves"]["values"].items():
            entry.state(f"{name} save", target)
        entry.allow("to hit", record["attack_bonus"])
        for attack in (each for routine in record["attacks"] for each in routine["attacks"]):
            entry.state_text(attack["damage"] or "", attack["name"])
            if attack["damage"] and attack["name"] != "breath":
                entry.state("to hit", record["attack_bonus"])
        for ability in record["abilities"]:
            entry.state_text(ability["prose"])
            entry.state("uses", ability["params"].get("uses_per_day"))
            entry.allow("uses", *figures.times_a_day(ability["prose"]))
            if bonus := re.search(r"\+(\d) to.hit", ability["prose"]):
                entry.allow("to hit", record["attack_bonus"] + int(bonus[1]))
        yield entry


def spells(shared: Path) -> Iterator[Entry]:
    for record in records(shared / "books/bx/spells.json")["spells"]:
        yield _spell(record, record)
        if reverse := record["reversed_form"]:
            yield _spell(reverse, record)


def _spell(form: dict[str, Any], usual: dict[str, Any]) -> Entry:
    caster = usual["spell_list"].replace("_", "-")
    entry = Entry(f"{form['name']} ({caster})")
    entry.state("class level", f"{caster} {usual['level']}")
    entry.allow("class level", f"elf {usual['level']}" if caster == "magic-user" else None)
    span = form["duration_spec"] or usual["duration_spec"]
    entry.state("concentration", span["kind"] == "concentration")
    if span["dice"]:
        count, sides, bonus = figures.throws_in(span["dice"])[0]
        entry.state("duration", figures.dice(count, sides, bonus + span["per_level"] * USUAL_LEVEL))
    elif span["unit"]:
        count = (span["amount"] or 0) + span["per_level"] * USUAL_LEVEL
        entry.state("duration", figures.length(count, span["unit"], _ROUND))
    elif unit := span["concentration_cap_unit"]:
        entry.state("duration", figures.length(span["concentration_cap_amount"], unit, _ROUND))
    for mode in form["modes"]:
        entry.state("dice", *figures.dice_in(mode["prose"]))
        entry.state("save", *re.findall("(?:versus|vs) (spells|death|paralysis)", mode["prose"]))
        entry.state("save", (mode["save"] or {}).get("category"))
        entry.state("half", (mode["save"] or {}).get("on_save") == "half" or None)
        parameters = (mode["effect"] or {}).get("params", {})
        for count, sides, _ in figures.throws_in(parameters.get("dice_per_level", "")):
            for level in CASTER_LEVELS:
                roll = figures.dice(count * level, sides)
                entry.state("scaled dice", figures.at_level(level, roll))
    return entry
