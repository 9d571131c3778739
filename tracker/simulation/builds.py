"""A plain build for each class, for characters whose attacks have not been entered."""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.content.library import short_forms
from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.ruleset import RuleSet
from tracker.notation.values import Ability, GameName, Written
from tracker.packs import game_packs
from tracker.rules.actions import spelling_out
from tracker.rules.creatures import bonuses, figures, spells


class Build(Written, frozen=True):
    fights_with: Ability = "str"
    actions: tuple[Action, ...] = ()
    spells: tuple[str, ...] = ()
    opens_with: tuple[str, ...] = ()


class Builds(Written, frozen=True):
    scores: tuple[int, ...]
    builds: dict[str, Build]
    magic_from: int
    characters_are: tuple[str, ...] = ()
    with_an_ally: tuple[str, ...] = ()
    stands_from: tuple[str, ...] = ()
    after_a_hit: tuple[str, ...] = ()
    stops_after_a_fight: tuple[str, ...] = ()


@cache
def of_game(game: GameName) -> Builds:
    data: dict[str, Any] = game_packs.layered(game, "builds")
    for build in data["builds"].values():
        build["actions"] = [short_forms.spelt_out(one, "") for one in build.get("actions", ())]
    return msgspec.convert(data, Builds)


def builds_for(rules: RuleSet, member: Creature) -> list[Build]:
    """For each of its classes, the one with the most levels first."""
    known, classes = of_game(rules.game.name).builds, member.stats.classes
    return [known[name] for name in sorted(classes, key=lambda n: -classes[n]) if name in known]


def built(rules: RuleSet, member: Creature) -> Creature:
    """With the usual score wherever it needs one that was not entered, and with a weapon."""
    game, builds = of_game(rules.game.name), builds_for(rules, member)
    if member.pc and not member.monster:
        traits = (*member.stats.traits, *game.characters_are)
        member = replace(member, stats=replace(member.stats, traits=traits))
    if not builds:
        return member
    stats, build = member.stats, builds[0]
    needed = [build.fights_with, *(c.casts_with for c, _ in figures.classes_of(rules, member))]
    usual = {ability: figures.at_level(game.scores, stats.level) for ability in needed if ability}
    member = replace(member, stats=replace(stats, scores=usual | stats.scores))
    modifier = figures.entered_modifier(rules, member, build.fights_with)
    base = bonuses.base_attack(rules, member)
    each = rules.mechanics.further_attacks_less
    lower = range(each, base, each) if each else ()
    variables = figures.variables(rules, member, mod=modifier)
    actions = list(member.actions)
    for written in build.actions:
        action = spells.with_attack(spelling_out.filled(written, variables), base + modifier)
        if action.to_hit is not None:
            further = tuple(action.to_hit - less for less in lower)
            magic = ("magic",) if stats.level >= game.magic_from else ()
            action = replace(action, further=further, qualities=(*action.qualities, *magic))
        if not (member.actions and action.harms):
            actions.append(action)
    return replace(member, actions=tuple(actions))
