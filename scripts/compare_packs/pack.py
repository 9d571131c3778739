"""A built-in pack's figures, from its entries and the rules' definitions that they name."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from scripts.compare_packs import figures
from scripts.compare_packs.figures import CASTER_LEVELS, USUAL_LEVEL, Entry
from tracker.content import rulesets
from tracker.content.library import built_in
from tracker.model.action import Action, Spell
from tracker.model.monster import Monster
from tracker.model.ruleset import RuleSet
from tracker.notation import blanks, dice, durations
from tracker.notation.values import GameName
from tracker.rules.creatures import held

_LENGTH = re.compile(r"(?<![\w+-])(\d+) ?(?:([srmthdwy])\b|(round|min|turn|hour|day|week|year))")
_SAVE_NAME = re.compile(r"\b(str|dex|con|int|wis|cha|fort|ref|will)(?:[a-z]*)\b", re.IGNORECASE)


@cache
def rules_of(game: GameName) -> RuleSet:
    return rulesets.load(game)


def built_in_monsters(game: GameName) -> list[Monster]:
    blocks = built_in.index(game, "monsters").entries.values()
    return [msgspec.json.decode(block, type=Monster) for block in blocks]


def built_in_spells(game: GameName) -> list[Spell]:
    blocks = built_in.index(game, "spells").entries.values()
    return [msgspec.json.decode(block, type=Spell) for block in blocks]


@cache
def monsters(game: GameName) -> list[Entry]:
    return [monster_entry(monster, rules_of(game)) for monster in built_in_monsters(game)]


@cache
def spells(game: GameName) -> list[Entry]:
    return [spell_entry(spell, rules_of(game)) for spell in built_in_spells(game)]


def monster_entry(monster: Monster, rules: RuleSet) -> Entry:
    entry = Entry(monster.name, monster.also_called)
    entry.state("hp", monster.hp)
    entry.state("hit dice", *figures.dice_in(monster.hit_dice))
    entry.state("ac", monster.ac)
    entry.state("initiative", monster.initiative_bonus)
    entry.state("morale", monster.morale or None)
    entry.state("xp", monster.xp or None)
    by_score = {name: (score - 10) // 2 for name, score in monster.scores.items()}
    for name, bonus in (by_score | monster.saves).items():
        entry.state(f"{name} save", bonus)
    for name, value in (monster.scores | monster.figures).items():
        entry.state(name, value)
    if monster.legendary_resistances:
        entry.state("uses", monster.legendary_resistances, part="Legendary Resistance")
    for action in monster.actions:
        _add_action(entry, action, rules)
    for casting in monster.casting:
        entry.allow("dc", casting.dc or None)
        entry.allow("to hit", casting.to_hit)
        entry.state("slots", "/".join(map(str, casting.slots)))
        entry.allow_text(" ".join([*casting.spells.values(), casting.about]))
        entry.allow("uses", *re.findall(r"(\d+)/day", " ".join(casting.spells)))
    return entry


def _add_action(entry: Entry, action: Action, rules: RuleSet) -> None:
    part = action.name
    entry.allow("name", part, part=part)
    if action.against != "cmd":  # A manoeuvre's figure is only what it adds to the CMB.
        entry.state("to hit", action.to_hit, *action.further, part=part)
    entry.state("dice", *figures.dice_in(", ".join(d.dice for d in action.damage)), part=part)
    entry.state("recharge", action.recharge or None, part=part)
    if action.back != "turn":
        entry.state("uses", action.uses or None, part=part)
    for key, value in _leaves(action, rules):
        entry.allow_text(value, part)
        if key in ("dc", "escape") and value.isdigit() and value != "0":
            entry.state("dc", value, part=part)
    entry.state("dc", *figures.dcs_in(action.about), part=part)


def spell_entry(spell: Spell, rules: RuleSet) -> Entry:
    entry = Entry(spell.name.replace(" ft.", ""), spell.also_called)
    entry.state("level", spell.level)
    entry.state("class level", *(f"{c} {spell.levels.get(c, spell.level)}" for c in spell.classes))
    leaves = list(_leaves(spell, rules))
    entry.state("concentration", spell.concentration or ("concentration", "True") in leaves)
    if spell.save:
        entry.state("save", spell.save.ability)
    if spell.save and spell.save.half:
        entry.state("half", True)
    usual = _variables(rules, spell.level, USUAL_LEVEL)
    entry.state("duration", *_lengths(blanks.partly_filled(spell.lasts, usual), rules))
    for key, value in leaves:
        text = blanks.partly_filled(value, usual)
        entry.allow("duration", *_lengths(text, rules), *figures.dice_in(text))
        if key == "until" and value in ("start", "end"):
            entry.allow("duration", *_lengths("1r", rules))
        elif key in ("save", "ability"):
            entry.allow("save", value)
        elif key == "about":
            entry.allow("save", *(name.lower() for name in _SAVE_NAME.findall(value)))
            entry.allow("save", *re.findall("against (spells|death|paralysis)", value))
        entry.allow("half", (key == "half" or bool(re.search(r"hal[fv]|/ ?2", value))) or None)
    _add_spell_dice(entry, spell, rules, [value for _, value in leaves if re.search(r"d\d", value)])
    return entry


def _add_spell_dice(entry: Entry, spell: Spell, rules: RuleSet, texts: list[str]) -> None:
    def rolls(slot: int, level: int) -> list[str]:
        known = _variables(rules, slot, level)
        return figures.dice_in(", ".join(blanks.partly_filled(text, known) for text in texts))

    for slot in range(spell.level, 10):
        entry.allow("scaled dice", *(figures.at_slot(slot, roll) for roll in rolls(slot, 1)))
    for level in CASTER_LEVELS:
        for roll in rolls(spell.level, level):
            entry.allow("scaled dice", figures.at_level(level, roll))
            entry.allow("dice", roll, re.split("[-+]", roll)[0])
    fixed = [text for text in (spell.heal, *(d.dice for d in spell.damage)) if "{" not in text]
    entry.state("dice", *figures.dice_in(", ".join(fixed)))


def _variables(rules: RuleSet, slot: int, level: int) -> dict[str, int]:
    known = {"slot": slot, "level": level, "caster_level": level, "casting": 0}
    more = rules.mechanics.spell_variables
    return known | {name: dice.average(formula, known) for name, formula in more.items()}


def _lengths(text: str, rules: RuleSet) -> list[str]:
    return [
        figures.length(int(count), short or unit, durations.seconds(rules.game.round))
        for count, short, unit in _LENGTH.findall(text)
    ]


def _leaves(action: Action, rules: RuleSet) -> Iterator[tuple[str, str]]:
    """Every key and value in it, and in the rules' definitions of its name and of what it gives."""
    own = list(_flattened(msgspec.to_builtins(action)))
    yield from own
    for name in {action.name, *(value for key, value in own if key == "give")}:
        if definition := held.definition_of(rules, name):
            yield from _flattened(msgspec.to_builtins(definition))


def _flattened(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, each in value.items():
            if not (name == "give" and "effect" in value):  # It has a definition of its own.
                yield from _flattened(each, name)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _flattened(each, key)
    else:
        yield key, str(value)
