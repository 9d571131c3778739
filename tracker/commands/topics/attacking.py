"""Rolling a monster's attacks and anyone's saves."""

from msgspec.structs import replace

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.creatures import Some, any_targets, some_of_them, targets, who
from tracker.commands.context import Context
from tracker.commands.registry import Topic, example_of
from tracker.commands.topics.health import who_saved
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.intents.base import Ids
from tracker.model.intents.fights import (
    Advantage,
    AnswerSaves,
    ApplyOutcome,
    Attack,
    Dismiss,
    RollSaves,
)
from tracker.model.intents.health import UseFeature
from tracker.model.pending import Outcome, SaveDue
from tracker.notation.damage import TypedDamage
from tracker.notation.names import pick
from tracker.notation.saves import Save
from tracker.rules.actions import attacks
from tracker.rules.effects import features

command = Topic("Attacks and saves")


def _action_names(state: Campaign, ids: Ids) -> list[str]:
    return [
        action.name for id in ids[:1] for action in attacks.actions_of(state, state.creatures[id])
    ]


@command(
    "attack",
    "Roll a stat block's attack or breath, for one or many of a kind. The damage waits for apply.",
    "attack Ogre Rollo greatclub",
)
def attack(
    context: Context,
    attackers: Ids = targets(living=True, usage="WHO"),
    ids: Ids = targets(living=True),
    action: str = plain.phrase("[ACTION]", lambda r: _action_names(r.state, r.subjects)),
    advantage: Advantage = amounts.advantage(),
) -> Attack:
    names = _action_names(context.state, attackers)
    return Attack(
        attackers, ids, pick(action, names, "action") if action and names else "", advantage
    )


@command(
    "save",
    "Roll saves for half damage, or with none for no damage. With no DC, the save that is due.",
    "save foes dex 15 8d6 fire",
)
def save(
    context: Context,
    ids: Ids = any_targets(living=True),
    against: Save | None = amounts.any_save(),
    damage: TypedDamage = amounts.damage("[AMOUNT TYPE]"),
    takes_none: bool = plain.flag("none"),
    advantage: Advantage = amounts.advantage(),
    verdict: str = plain.keyword("pass", "fail"),
) -> RollSaves | AnswerSaves:
    if not against:
        return AnswerSaves(
            _saves_due(context, ids), verdict == "pass" if verdict else None, advantage
        )
    if verdict:
        raise TrackerError(f"{verdict} answers a save that is due. For damage, use dmg and half=.")
    return RollSaves(ids, replace(against, half=not takes_none), damage, advantage)


def _saves_due(context: Context, ids: Ids) -> Ids:
    """The first of each of these creatures; or with none named, the first of all."""
    if ids:
        due = [item for item in context.state.pending if isinstance(item, SaveDue)]
        firsts = {item.owner: item.id for item in reversed(due)}
        found = tuple(firsts[id] for id in ids if id in firsts)
    else:
        first = context.first_due(lambda item: isinstance(item, SaveDue))
        found = (first.id,) if first else ()
    if not found:
        raise TrackerError(f"No save is due. For a new one give its DC: {example_of('save')}")
    return found


@command(
    "apply",
    "Deal the damage that is waiting. half= says who saved, overruling the tracker's rolls.",
)
def apply(context: Context, half: Some = some_of_them("half", "[half=TARGETS]")) -> ApplyOutcome:
    outcome = context.state.first_pending(Outcome)
    if half is None or not outcome:
        return ApplyOutcome()
    return ApplyOutcome(
        who_saved(context.state, half, tuple({hit.target: 0 for hit in outcome.hits}))
    )


@command("resist", "Use a Legendary Resistance on the save just failed.", "resist dragon")
def resist(context: Context, id: int = who()) -> UseFeature:
    return UseFeature(id, features.LEGENDARY_RESISTANCE)


@command("dismiss", "Drop the damage that is waiting, or else the first reminder.")
def dismiss(context: Context) -> Dismiss:
    item = context.first_due(lambda item: item.can_be_dismissed)
    if not item:
        raise TrackerError("Nothing is waiting.")
    return Dismiss(item.id)
