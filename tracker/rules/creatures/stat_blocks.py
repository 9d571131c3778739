"""From a stat block to the figures of a creature."""

import re

from msgspec.structs import replace

from tracker.model.creature import Stats
from tracker.model.monster import Monster
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import armour

_WORDS = ("lawful", "chaotic", "neutral", "good", "evil")
_ALIGNMENTS = {spelling: word for word in _WORDS for spelling in (word, word[0])}


def traits_of(monster: Monster) -> tuple[str, ...]:
    """Its named traits, and the words of its type, since a game may define those too."""
    named = (action.name for action in monster.actions if action.kind == "trait")
    return tuple(dict.fromkeys((*named, *re.findall(r"[a-z]+", monster.type.lower()))))


def alignment_of(monster: Monster) -> tuple[str, ...]:
    """`neutral` is neither good nor evil. A choice, such as "any evil", says nothing."""
    text = monster.alignment.lower().removeprefix("true ")
    words = [_ALIGNMENTS.get(part, "") for part in (text if len(text) <= 2 else text.split())]
    if not words or "" in words:
        return ()
    order = words[0]
    morals = words[-1] if words[-1] in ("good", "evil") else "neutral"
    return (order, morals) if order in ("lawful", "chaotic") else (morals,)


def figures_of(monster: Monster) -> dict[str, int]:
    passive = re.search(r"passive perception ([0-9]+)", monster.senses.lower())
    return ({"perception": int(passive[1])} if passive else {}) | dict(monster.figures)


def stats_of(rules: RuleSet, monster: Monster) -> Stats:
    aligned = (word for word in alignment_of(monster) if word in rules.mechanics.creature_types)
    return Stats(
        armour.ascending(rules, monster.ac),
        monster.initiative_bonus,
        max(1, monster.level),
        monster.xp,
        monster.morale,
        monster.scores,
        monster.saves,
        monster.defences,
        traits=tuple(dict.fromkeys((*traits_of(monster), *aligned))),
        figures=figures_of(monster),
        skills=monster.skills,
        own_traits={
            action.name: replace(action.effect, kind="trait")
            for action in monster.actions
            if action.kind == "trait" and action.effect
        },
    )
