"""A creature's abilities, and what choosing each of them leads to."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.commands.words import quote
from tracker.model.action import SELF, Action
from tracker.model.creature import Creature
from tracker.notation.text import fold
from tracker.rules.creatures import classes, repertoire, spells
from tracker.rules.effects import features
from tracker.ui.gm import reactions
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import recovering
from tracker.ui.gm.modes.attack import AttackMenu
from tracker.ui.gm.moves import Move, moves_of
from tracker.ui.gm.typed_roll import takes_a_total
from tracker.ui.toolkit.command_line import CommandLine
from tracker.ui.toolkit.menu import Option


class Use(NamedTuple):
    user: Creature
    name: str
    detail: str
    moves: list[Move]  # With none, it is only counted, or brings the condition of its name.

    def option(self, gm: GmController) -> Option:
        gm.ids([self.user])
        if fold(self.name) == fold(gm.state.rules.mechanics.form_spends):
            shape = CommandLine(gm, f"form {quote(self.user.name)} ")
            return Option("", self.name, None, self.detail, shape)
        if len(self.moves) == 1 and (action := self.moves[0].action).slots_back:
            return Option("", self.name, None, self.detail, recovering.menu(gm, self.user, action))
        if self.moves[1:] or any(_asks_something(move.action) for move in self.moves):
            return Option("", self.name, None, self.detail, aim(gm, self.user, self.moves))
        name = self.moves[0].written.name if self.moves else self.name
        return Option("", self.name, gm.read("use", [self.user], quote(name)), self.detail)

    def take(self, gm: GmController) -> None:
        option = self.option(gm)
        gm.mode = option.opens
        if option.request:
            gm.run(option.request)


def _asks_something(action: Action) -> bool:
    is_for_others = action.has_mechanics and (action.range != SELF or action.area)
    return bool(is_for_others or action.harms or takes_a_total(action))


def aim(gm: GmController, user: Creature, moves: list[Move]) -> AttackMenu:
    """A reaction is already aimed at whoever it answers."""
    is_a_reaction = moves[0].written.kind == "reaction"
    return AttackMenu(
        gm, [user], reactions.provokers(gm.state, user) if is_a_reaction else [], moves
    )


def _every_move(gm: GmController, user: Creature) -> list[Move]:
    """With those that have nothing to roll, since they too can cost a use or a reaction."""
    actions = repertoire.all_actions(gm.state, user)
    moves = [
        move for move in moves_of(gm.state, user, gm.session.library) if move.written in actions
    ]
    rolled = [move.written for move in moves]
    others = (action for action in actions if action.kind != "trait" and action not in rolled)
    return [*moves, *(Move(gm.state, user, action) for action in others)]


def _spends(action: Action, name: str) -> bool:
    if name == features.LEGENDARY_ACTIONS:
        return action.kind == "legendary"
    return fold(action.spends or action.name) == fold(name)


def _abilities(gm: GmController, user: Creature, moves: list[Move]) -> Iterator[Use]:
    state = gm.state
    left = {held.name: f"{held.left}/{held.max}" for held in spells.other_features(state, user)}
    conditions = classes.conditions_on_use(state.rules, user)
    for name in dict.fromkeys([*left, *conditions]):
        found = [move for move in moves if _spends(move.written, name)]
        found.sort(key=lambda move: fold(move.written.name) != fold(name))
        if found and all(fold(move.written.name) != fold(name) for move in found):
            # It may pay for more than the rules here know of, as for a subclass.
            plain = Move(state, user, Action(name, about="Spends one use."))
            found = [] if name in conditions else [*found, plain]
        yield Use(user, name, left.get(name, ""), found)


def uses_of(gm: GmController, user: Creature, by_name: bool = False) -> list[Use]:
    """Its abilities, and then its class's other actions and its reactions.

    `by_name` also lists the actions that are reached through an ability.
    """
    moves = _every_move(gm, user)
    found = list(_abilities(gm, user, moves))
    listed = {use.name for use in found}
    if not by_name:
        listed |= {move.written.name for use in found for move in use.moves}
    of_class = classes.actions(gm.state.rules, user)
    for move in moves:
        action = move.written
        if action.name not in listed and (action in of_class or action.kind == "reaction"):
            found.append(Use(user, action.name, action.kind, [move]))
    return found


def granted(gm: GmController, user: Creature) -> list[Use]:
    """What its lasting spells let it do."""
    actions = (effect.grants for effect in user.effects if effect.grants)
    return [Use(user, action.name, "", [Move(gm.state, user, action)]) for action in actions]
