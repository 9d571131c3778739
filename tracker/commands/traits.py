"""The KEY=VALUE words that describe a creature, for `add`, `set` and `monster`."""

import re
from typing import Any

from msgspec.structs import replace

from tracker.commands.call import Call, number
from tracker.rules import characters, pools, stats
from tracker.rules.creature import Creature
from tracker.rules.damage import QUALITIES
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Defence, Defences
from tracker.rules.text import did_you_mean, pick, quoted, tidy, valid_name
from tracker.rules.values import ABILITIES, Ability

KEYS = [
    "hp",
    "ac",
    "init",
    "bonus",
    "level",
    "hd",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "body",
    "resist",
    "immune",
    "vuln",
]
MORE_KEYS = ["max", "dac", "dex-save", "body-die", "xp", "morale", "alias", "note", "side"]
MAX_NOTE = 2000
_FIGURES = {
    "ac": (-20, 1000),
    "bonus": (-1000, 1000),
    "level": (1, 100),
    "xp": (0, 1_000_000),
    "morale": (0, 1000),
}


def hit_dice(text: str, level: int | None) -> dict[int, int]:
    """`3d10+2d6` as counts by sides. A bare `d8` means one for each level."""
    counts: dict[int, int] = {}
    parts = [] if text.lower() in ("", "none") else re.split(r" ?[+,] ?", text.lower())
    for part in parts:
        found = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2})", part)
        if not found:
            raise TrackerError(f"hd= takes dice such as 6d12 or 3d10+2d6, not {quoted(text)}.")
        count = int(found[1] or (level if level and len(parts) == 1 else 1))
        counts[int(found[2])] = counts.get(int(found[2]), 0) + count
    return counts


def scores(call: Call) -> dict[Ability, int]:
    given = {ability: call.figure(ability, 0, 99) for ability in ABILITIES}
    return {ability: score for ability, score in given.items() if score is not None}


def saves(call: Call) -> dict[str, int]:
    names = stats.save_names(call.draft.rules)
    given = {name: call.figure(f"{name}-save", -100, 100) for name in names}
    return {name: bonus for name, bonus in given.items() if bonus is not None}


def defences(call: Call, old: Defences) -> Defences:
    changes: dict[str, Any] = {}
    for key in ("resist", "immune", "vuln"):
        if (word := call.word(key)) is None:
            continue
        known = call.draft.rules.game.conditions if key == "immune" else ()
        conditions = tuple(one.lower() for one in word.pieces if one.lower() in known)
        others = ",".join(one for one in word.pieces if one.lower() not in conditions)
        changes[key] = _defences(call, key, others)
        if conditions or (key == "immune" and not changes[key]):
            changes["conditions"] = conditions
    return replace(old, **changes)


def _defences(call: Call, key: str, text: str) -> tuple[Defence, ...]:
    from tracker.library.defences import DAMAGE_TYPES, read_defences

    game, found = call.draft.rules.game, read_defences(text)
    known = (*game.damage_types, *DAMAGE_TYPES, *QUALITIES, "physical", "all")
    for one in found:
        if one.type not in known and (hint := did_you_mean(one.type, known)):
            call.draft.refuse(f"There is no damage type {quoted(one.type)}.{hint}")
        if key == "resist" and not one.amount and not game.resistance_halves:
            call.draft.refuse(f"Here resistance subtracts: give an amount, as in {one.type}:10.")
    return found


def edited(call: Call, creature: Creature) -> Creature:
    """The creature with every key applied that does not move its hit points."""
    changes: dict[str, Any] = {}
    for key, (low, high) in _FIGURES.items():
        if (value := call.figure(key, low, high)) is not None:
            changes[key] = value
    if (descending := call.figure("dac", -20, 19)) is not None:
        changes["ac"] = stats.DESCENDING_FROM - descending
    if (die := call.option("body-die")) is not None:
        changes["body_die"] = number(die.lower().removeprefix("d"), "body-die=", 1, 100)
    if (alias := call.option("alias")) is not None:
        changes["alias"] = alias and valid_name(alias)
    if (note := call.option("note")) is not None:
        if len(note) > MAX_NOTE:
            raise TrackerError(f"That note is too long: the limit is {MAX_NOTE:,} characters.")
        changes["note"] = tidy(note)
    if side := call.option("side"):
        side = pick(side, ("pc", "ally", "foe"), "side")
        changes |= {"pc": side == "pc", "ally": side == "ally"}
    if (dice := call.option("hd")) is not None:
        counts = hit_dice(dice, changes.get("level", creature.level))
        if counts and creature.level == max(1, sum(size.max for size in creature.hit_dice)):
            changes.setdefault("level", sum(counts.values()))
        creature = characters.with_hit_dice(creature, counts)
    # A pool may share its name with a key, such as hp, which keeps its usual meaning.
    settled = {"body", *(pools.settled_sizes(call.draft.rules.health).keys() - {*KEYS, *MORE_KEYS})}
    sizes = {name: size for name in sorted(settled) if (size := call.figure(name, 1))}
    return replace(
        creature,
        scores=creature.scores | scores(call),
        saves=creature.saves | saves(call),
        defences=defences(call, creature.defences),
        sizes=creature.sizes | sizes,
        **changes,
    )
