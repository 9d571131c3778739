"""The things that one creature can do, as a menu offers them."""

from functools import cached_property

from tracker.commands.context import Library
from tracker.commands.words import quote
from tracker.model.action import Action, Spell
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.fights import Cast
from tracker.rules.actions import casting, spelling_out
from tracker.rules.creatures import figures, repertoire, spells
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
        return spelling_out.filled(self.written, figures.variables(self.state.rules, self.actor))

    @property
    def is_spent(self) -> bool:
        feature = self.actor.feature(self.written.spends or self.written.name)
        return feature is not None and not feature.left

    @property
    def text(self) -> str:
        return stat_block.entry_text(self.action, self.state.rules)

    def command(self, targets: str) -> tuple[str, str]:
        """Its name, and the words that follow whoever acts."""
        name = quote(self.written.name)
        return ("attack", f"{targets} {name}") if targets else ("use", name)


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
        if plan.entry and not plan.entry.takes_slot:
            feature = self.actor.feature(plan.entry.feature or self.written.name)
            return feature is not None and not feature.left
        left = [level for level, slot in slots if slot.left]
        return bool(plan.level and slots) and plan.level not in left

    @property
    def text(self) -> str:
        return lookups.spell_text(self.spell, self.action, self.state.rules)

    def raise_level(self, step: int) -> None:
        plan = self.plan
        if plan.level and (not plan.entry or plan.entry.takes_slot):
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
    """Its actions, and then its spells."""
    moves = {a.name: Move(state, actor, a) for a in repertoire.actions_of(state, actor)}
    cast = spell_moves(state, actor, library)
    moves |= {move.via.name: move for move in cast if move.via}
    return [*moves.values(), *(move for move in cast if not move.via)]
