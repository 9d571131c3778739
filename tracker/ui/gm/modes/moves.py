"""The things that one creature can do, as a menu offers them."""

from functools import cached_property

from tracker.commands.words import quote
from tracker.model.action import Action, Spell
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.fights import Cast
from tracker.rules.actions import casting, spelling_out
from tracker.rules.creatures import figures, repertoire, spells
from tracker.ui.gm.controller import GmController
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
        return super().label + (f" (level {level})" if level and not self.via else "")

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


def moves_of(gm: GmController, actor: Creature) -> list[Move]:
    """Its actions, and then its spells from the highest level down."""
    state = gm.state
    actions = repertoire.actions_of(state, actor)
    moves = {action.name: Move(state, actor, action) for action in actions}
    cast: dict[str, SpellMove] = {}
    for entry in spells.known(state, actor):
        if spell := gm.session.library.bestiary.spells.named(
            state.rules.game.name, entry.listed.name
        ):
            move = SpellMove(state, actor, spell, entry.via)
            if entry.via:
                moves[entry.via.name] = move
            else:
                cast.setdefault(spell.name, move)
    return [*moves.values(), *sorted(cast.values(), key=lambda move: -move.spell.level)]
