"""What the GM says about a roll: `adv`, `+2`, `near`, `with=` and `without=`."""

import re
from collections.abc import Iterable
from typing import Literal

from tracker.commands.arguments.reading import Choices, Reading, Stage, declare
from tracker.model.campaign import Campaign
from tracker.model.intents.base import CRITICAL, GROUP, WILLING, Manner
from tracker.notation.dice import number
from tracker.notation.names import pick
from tracker.rules.creatures import held

MODES: dict[str, Literal["advantage", "disadvantage"]] = {
    "adv": "advantage",
    "advantage": "advantage",
    "dis": "disadvantage",
    "disadvantage": "disadvantage",
}
_DISTANCES: dict[str, Literal["near", "far", ""]] = {"near": "near", "far": "far"}


def can_be_on(state: Campaign) -> list[str]:
    """Situations, traits that depend on one, circumstances that modifiers ask for, and choices."""
    definitions = dict(state.rules.effects)
    for creature in state.creatures.values():
        if creature.stats.own_traits or any(effect.definition for effect in creature.effects):
            definitions |= {each.name: each.definition for each in held.of(state.rules, creature)}
    names = [n for n, d in definitions.items() if d.kind == "situation" or d.situational or d.aura]
    for definition in definitions.values():
        for modifier in definition.modifiers:
            for clause in modifier.when:
                names += [w for w in clause.removeprefix("not ").split(" or ") if ":" not in w]
    for monster in state.monsters.values():
        names += [name.lower() for action in monster.actions for name in action.choices]
    return [name for name in dict.fromkeys([*names, WILLING, GROUP, CRITICAL]) if name != "source"]


def can_be_off(state: Campaign) -> list[str]:
    names = {effect.name.casefold(): None for c in state.creatures.values() for effect in c.effects}
    return [*dict.fromkeys([*names, *state.rules.effects])]


def _names(reading: Reading, key: str, choices: Choices) -> tuple[str, ...]:
    word = reading.word(key)
    if not word:
        return ()
    known: Iterable[str] = list(choices(reading))
    typed = (name.strip() for piece in word.pieces for name in piece.split(","))
    rules = reading.state.rules
    spelt = (
        held.defined_as(rules, name) if held.defined_as(rules, name) in known else name
        for name in typed
    )
    return tuple(pick(name, known, f"thing for {key}=") for name in spelt)


def manner(usage: str = "[adv|dis] [+N|-N] [with=NAMES] [without=NAMES]") -> Manner:
    values: dict[str, Choices] = {
        "with": lambda reading: can_be_on(reading.state),
        "without": lambda reading: can_be_off(reading.state),
    }

    def read(reading: Reading) -> Manner:
        word = reading.flag(*MODES)
        distance = reading.flag(*_DISTANCES) if "near" in usage else ""
        bonus = 0
        while "+N" in usage and (signed := _signed_word(reading)):
            bonus += number(signed, "A bonus", -1000, 1000)
        on, off = (_names(reading, key, values[key]) if key in usage else () for key in values)
        return Manner(MODES.get(word), bonus, _DISTANCES.get(distance, ""), on, off)

    return declare(usage, read, Stage.ANYWHERE, values=values if "with" in usage else None)


def _signed_word(reading: Reading) -> str:
    """One that follows dice belongs to them, as in `2d6 +3`."""
    for place, word in enumerate(reading.words):
        follows_dice = place and re.search(r"d[0-9]+$", reading.words[place - 1].plain)
        if re.fullmatch(r"[-+−][0-9]+", word.plain) and not follows_dice:
            return reading.words.pop(place).plain
    return ""
