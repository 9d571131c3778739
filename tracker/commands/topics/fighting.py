"""The turn order."""

from tracker.commands.arguments import plain
from tracker.commands.arguments.creatures import any_targets, only, targets, who
from tracker.commands.arguments.manner import manner
from tracker.commands.arguments.reading import Stage
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.model.intents.adventure import SettleFight
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import (
    BeginFight,
    CheckMorale,
    EndTurn,
    GoBack,
    HoldTurn,
    MoveInOrder,
    SetInitiative,
    StepIn,
    Surprise,
    UseReaction,
)
from tracker.rules.combat.morale import standing_foes

command = Topic("Fights")


@command("fight", "Roll for whoever has no initiative, and begin round 1.")
def fight(context: Context) -> BeginFight:
    return BeginFight()


@command(
    "next",
    "End the turn, or with side that of all who share its roll. With a name, only if it is theirs.",
    "next",
    "n",
)
def next_(
    context: Context, side: bool = plain.flag("side"), ids: Ids = any_targets(usage="[WHO]")
) -> EndTurn:
    return EndTurn(only(ids) if ids else None, whole_side=side)


@command("back", "Go to the previous turn, and take nothing else back.")
def back(context: Context) -> GoBack:
    return GoBack()


@command("end", "End the fight and award its XP, also for foes that you say fled or yielded.")
def end(
    context: Context,
    how: str = plain.keyword("fled", "yielded"),
    ids: Ids = any_targets(living=True),
) -> SettleFight:
    from tracker.packs.ledger import ledger_rules

    state = context.state
    beaten = ids or tuple(foe.id for foe in standing_foes(state) if how)
    return SettleFight(ledger_rules(state.rules.game.name), beaten, fled=how == "fled")


@command("init", "Enter an initiative score, or without one roll it again.", "init Rollo 17")
def init(
    context: Context,
    ids: Ids = targets(),
    score: int | None = plain.count("[SCORE]", "Initiative", -1000, 1000),
    how: Manner = manner("[adv|dis]"),
) -> SetInitiative:
    return SetInitiative(ids, score, manner=how)


@command("move", "Change a creature's place in the order.", "move Ogre after Rollo")
def move(
    context: Context,
    id: int = who(),
    side: str = plain.keyword("before", "after", needed=True),
    beside: int = who(Stage.REMAINING),
) -> MoveInOrder:
    return MoveInOrder(id, beside, side == "after")


@command("delay", "The active creature waits; act brings it back in.")
def delay(context: Context) -> HoldTurn:
    return HoldTurn(ready=False)


@command("ready", "The active creature readies an action, and the turn passes.")
def ready(context: Context) -> HoldTurn:
    return HoldTurn(ready=True)


@command("act", "One who delayed or readied steps in now.", "act Rollo")
def act(context: Context, id: int = who()) -> StepIn:
    return StepIn(id)


@command("react", "Mark a reaction as used, until their next turn.", "react Ogre")
def react(context: Context, ids: Ids = targets(living=True)) -> UseReaction:
    return UseReaction(ids)


@command("surprise", "Surprised until the end of their first turn.", "surprise foes")
def surprise(context: Context, ids: Ids = targets(living=True)) -> Surprise:
    return Surprise(ids)


@command("morale", "Roll the foes' morale, or that of those you name.", "morale Ogre")
def morale(
    context: Context, ids: Ids = any_targets(living=True), bonus: int = plain.bonus()
) -> CheckMorale:
    return CheckMorale(ids, bonus)
