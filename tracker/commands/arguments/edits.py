"""The KEY=VALUE words that describe a creature, for `add`, `set` and `monster`."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from tracker.commands.arguments.amounts import type_choices
from tracker.commands.arguments.reading import Choices, Reading, Stage, declare
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.creature import Side
from tracker.model.intents.roster import Edits
from tracker.notation.defences import read_defences
from tracker.notation.dice import MAX_NUMBER, number
from tracker.notation.hit_dice import read_hit_dice
from tracker.notation.names import pick
from tracker.notation.text import tidy, valid_name
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import figures, pools

MAX_NOTE = 2000
_SIDES: tuple[Side, ...] = ("pc", "ally", "foe")
_VALUES: dict[str, Choices] = {
    **dict.fromkeys(("resist", "immune", "vuln"), type_choices),
    "side": lambda _: _SIDES,
}


def stat_block_edits() -> Edits:
    """Scores, saves and defences, which a stat block has as a creature does."""
    return declare("[KEY=VALUE...]", _read_stat_block, Stage.ANYWHERE, values=_VALUES)


def new_creature_edits() -> Edits:
    return declare("[KEY=VALUE...]", _read_creature, Stage.ANYWHERE, values=_VALUES)


def all_edits() -> Edits:
    return declare("KEY=VALUE...", _read_all, Stage.ANYWHERE, values=_VALUES)


def _given(reading: Reading, keys: Mapping[str, str], low: int, high: int) -> dict[str, int]:
    """By name, the figures of those keys that are given."""
    found = {name: reading.figure(key, low, high) for name, key in keys.items()}
    return {name: figure for name, figure in found.items() if figure is not None}


def _read_stat_block(reading: Reading) -> Edits:
    rules = reading.state.rules
    scores = {ability: reading.figure(ability, 0, 99) for ability in ABILITIES}
    resist, immune, vuln = (reading.word(key) for key in ("resist", "immune", "vuln"))
    immunities = [piece.lower() for piece in immune.pieces] if immune else []
    conditions = tuple(piece for piece in immunities if piece in rules.game.conditions)
    types = read_defences(",".join(piece for piece in immunities if piece not in conditions))
    return Edits(
        scores={ability: score for ability, score in scores.items() if score is not None},
        saves=_given(
            reading, {name: f"{name}-save" for name in figures.save_names(rules)}, -100, 100
        ),
        resist=read_defences(",".join(resist.pieces)) if resist else None,
        immune=types if immune else None,
        vuln=read_defences(",".join(vuln.pieces)) if vuln else None,
        immune_to_conditions=conditions if conditions or (immune and not types) else None,
    )


def _read_creature(reading: Reading) -> Edits:
    ac, descending = reading.figure("ac", -20, 1000), reading.figure("dac", -20, 19)
    initiative, bonus = reading.figure("init", -1000, 1000), reading.figure("bonus", -1000, 1000)
    level, hit_dice = reading.figure("level", 1, 100), reading.option("hd")
    edits = _read_stat_block(reading)
    die, alias, note, side = map(reading.option, ("body-die", "alias", "note", "side"))
    if note and len(note) > MAX_NOTE:
        raise TrackerError(f"That note is too long: the limit is {MAX_NOTE:,} characters.")
    xp, morale = reading.figure("xp"), reading.figure("morale", 0, 1000)
    # A pool may share its name with a key, such as hp, which keeps its usual meaning.
    settled = {"body", *pools.settled_sizes(reading.state.rules.health)} - {"hp", "max"}
    return replace(
        edits,
        alias=alias and valid_name(alias),
        note=note and tidy(note),
        side=cast(Side, pick(side, _SIDES, "side")) if side else None,
        initiative=initiative,
        ac=ac if descending is None else figures.DESCENDING_FROM - descending,
        initiative_bonus=bonus,
        level=level,
        xp=xp,
        morale=morale,
        hit_dice=None if hit_dice is None else read_hit_dice(hit_dice),
        body_die=None
        if die is None
        else number(die.lower().removeprefix("d"), "body-die=", 1, 100),
        sizes=_given(reading, {name: name for name in sorted(settled)}, 1, MAX_NUMBER),
    )


def _read_all(reading: Reading) -> Edits:
    rules, game = reading.state.rules, reading.state.rules.game
    typed = tuple((key, quote(word.text)) for key, word in reading.options.items())
    hp, _, maximum = (reading.option("hp") or "").partition("/")
    maximum = reading.option("max") or maximum
    edits, name, left = _read_creature(reading), reading.option("name"), reading.option("hd-left")
    if left is not None:
        dice_left = read_hit_dice(left) if "d" in left.lower() else number(left, "hd-left=")
        edits = replace(edits, hit_dice_left=dice_left)
    several = rules.health.pools if len(rules.health.pools) > 1 else ()
    saves = game.death_saves
    return replace(
        edits,
        name=None if name is None else valid_name(name),
        max_hp=number(maximum, "max=", 1) if maximum else None,
        hp=number(hp, "hp=", -MAX_NUMBER if game.bleeding else 0) if hp else None,
        pools_left=_given(reading, {pool: f"{pool}-left" for pool in several}, 0, MAX_NUMBER),
        temp=reading.figure("temp"),
        nonlethal=reading.figure("nonlethal", 0, MAX_NUMBER if game.nonlethal else 0),
        exhaustion=reading.figure(
            "exhaustion", 0, game.exhaustion.kills if game.exhaustion else 100
        ),
        successes=reading.figure("successes", 0, saves.successes - 1 if saves else 0),
        failures=reading.figure("failures", 0, saves.failures if saves else 0),
        drain=reading.figure("drain"),
        typed=typed,
    )
