"""The things that one creature can do, as a menu offers them."""

from functools import cached_property

from tracker.commands.context import Library
from tracker.commands.words import quote
from tracker.model.action import Action, Spell
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.effect import CONCENTRATING
from tracker.model.intents.fights import Cast
from tracker.notation import spell_lists
from tracker.notation.plurals import possessive
from tracker.notation.text import listed
from tracker.rules.actions import casting, spelling_out
from tracker.rules.creatures import classes, repertoire, spells
from tracker.views import lookups, stat_block
from tracker.views.phrases.actions import action_label


class Move:
    """One of its actions."""

    def __init__(self, state: Campaign, actor: Creature, written: Action) -> None:
        self.state, self.actor, self.written = state, actor, written

    @property
    def label(self) -> str:
        return action_label(self.written)

    @cached_property
    def action(self) -> Action:
        return spelling_out.for_creature(self.state.rules, self.written, self.actor)

    @property
    def is_spent(self) -> bool:
        feature = self.actor.feature(self.written.spends or self.written.name)
        return feature is not None and not feature.left

    @property
    def text(self) -> str:
        return stat_block.entry_text(self.action, self.state.rules)

    @property
    def has_levels(self) -> bool:
        return False

    @property
    def warnings(self) -> list[str]:
        """What the GM would want to know before it is too late."""
        mark = self.actor.effect(CONCENTRATING) if self.action.concentration else None
        on = f" on {mark.spell}" if mark and mark.spell else ""
        return [f"This ends {possessive(self.actor.name)} concentration{on}."] if mark else []

    def command(self, targets: str) -> tuple[str, str]:
        """Its name, and the words that follow whoever acts."""
        name = quote(self.written.name)
        is_aimed = targets and (self.written.has_mechanics or self.written.kind == "legendary")
        return ("attack", f"{targets} {name}") if is_aimed else ("use", name)


class SpellMove(Move):
    """A spell, at a level that can be changed."""

    def __init__(self, state: Campaign, actor: Creature, spell: Spell, via: Action | None) -> None:
        super().__init__(state, actor, via or spell)
        self.spell, self.via = spell, via
        self.level: int | None = None

    @property
    def plan(self) -> casting.Plan:
        via = self.via.name if self.via else ""
        return casting.plan(self.state, Cast(self.actor.id, self.spell, level=self.level, via=via))

    @property
    def label(self) -> str:
        level = self.plan.level
        return action_label(self.written, f"level {level}" if level and not self.via else "")

    @property
    def action(self) -> Action:
        return self.plan.action

    @property
    def is_spent(self) -> bool:
        plan, slots = self.plan, spells.slots(self.actor)
        if self.via:
            return super().is_spent
        if plan.entry and not plan.entry.takes_slot:
            feature = self.actor.feature(plan.entry.feature or self.written.name)
            return feature is not None and not feature.left
        left = [level for level, slot in slots if slot.left]
        return bool(plan.level and slots) and plan.level not in left

    @property
    def text(self) -> str:
        return lookups.spell_text(self.spell, self.action, self.state.rules)

    @property
    def warnings(self) -> list[str]:
        own, lists = self.actor.stats.classes, self.spell.classes
        is_strange = own and lists and own.keys().isdisjoint(lists)
        if is_strange and not (self.via or self.plan.entry):
            return [f"{self.actor.name} is no {listed(lists, 'or')}.", *super().warnings]
        return super().warnings

    @property
    def has_levels(self) -> bool:
        plan = self.plan
        return bool(plan.level and not self.via and (not plan.entry or plan.entry.takes_slot))

    def raise_level(self, step: int) -> None:
        plan = self.plan
        if self.has_levels:
            highest = max((level for level, _ in spells.slots(self.actor)), default=9)
            self.level = max(plan.caster.spell_level, min(highest, plan.level + step))

    def command(self, targets: str) -> tuple[str, str]:
        if self.via:
            return super().command(targets)
        level = "" if self.level is None else f"level={self.level}"
        return "cast", " ".join(filter(None, (quote(self.spell.name), targets, level)))


def spell_moves(state: Campaign, actor: Creature, library: Library) -> list[SpellMove]:
    """From the highest level down."""
    found: dict[tuple[str, str], SpellMove] = {}
    for entry in spells.known(state, actor):
        if spell := library.bestiary.spells.named(state.rules.game.name, entry.listed.name):
            key = ("action", entry.via.name) if entry.via else ("spell", spell.name)
            if entry.via or key not in found:
                found[key] = SpellMove(state, actor, spell, entry.via)
    return sorted(found.values(), key=lambda move: -move.spell.level)


def moves_of(state: Campaign, actor: Creature, library: Library) -> list[Move]:
    """Its actions, and then its spells. What comes and goes is last, so numbers do not change."""
    moves = {a.name: Move(state, actor, a) for a in repertoire.actions_of(state, actor)}
    cast = spell_moves(state, actor, library)
    moves |= {move.via.name: move for move in cast if move.via}
    for action in classes.actions(state.rules, actor):
        for entry in spell_lists.read(spell_lists.AT_WILL, action.casts)[:1]:
            if spell := library.bestiary.spells.named(state.rules.game.name, entry.name):
                moves[action.name] = SpellMove(state, actor, spell, action)
    granted = [effect.grants for effect in actor.effects]
    every = [*moves.values(), *(move for move in cast if not move.via)]
    return sorted(every, key=lambda move: move.written in granted)


def fitting(moves: list[Move], targets: list[Creature], usual: int) -> int:
    """The place of the usual move, unless it cannot be meant for these targets and another can."""

    def is_possible(move: Move) -> bool:
        return all(repertoire.is_possible(move.state, move.written, move.actor, t) for t in targets)

    move = moves[usual]
    at_foes = any(target.foe != move.actor.foe for target in targets)
    if is_possible(move) and not (at_foes and (move.action.heal or move.action.pool)):
        return usual
    fits = (
        place
        for place, other in enumerate(moves)
        if other.action.has_mechanics and other.action.harms == at_foes and is_possible(other)
    )
    return next(fits, usual)
