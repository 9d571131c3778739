"""From a stat block to the figures of a creature."""

import re

from msgspec.structs import replace

from tracker.model.creature import Stats
from tracker.model.monster import Monster
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import armour


def traits_of(monster: Monster) -> tuple[str, ...]:
    """Its named traits, and the words of its type, since a game may define those too."""
    named = (action.name for action in monster.actions if action.kind == "trait")
    return tuple(dict.fromkeys((*named, *re.findall(r"[a-z]+", monster.type.lower()))))


def figures_of(monster: Monster) -> dict[str, int]:
    passive = re.search(r"passive perception ([0-9]+)", monster.senses.lower())
    return ({"perception": int(passive[1])} if passive else {}) | dict(monster.figures)


def stats_of(rules: RuleSet, monster: Monster) -> Stats:
    return Stats(
        armour.ascending(rules, monster.ac),
        monster.initiative_bonus,
        max(1, monster.level),
        monster.xp,
        monster.morale,
        monster.scores,
        monster.saves,
        monster.defences,
        traits=traits_of(monster),
        figures=figures_of(monster),
        skills=monster.skills,
        own_traits={
            action.name: replace(action.effect, kind="trait")
            for action in monster.actions
            if action.kind == "trait" and action.effect
        },
    )
