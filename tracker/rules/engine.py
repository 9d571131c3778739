"""The one way into the rules: for keys, typed lines, seats, previews and simulations."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker import lazy
from tracker.model.campaign import Campaign, State
from tracker.model.events.time import RestDeserted
from tracker.model.intents.adventure import EnterRoom
from tracker.model.intents.base import Intent
from tracker.model.intents.fights import AheadOfTurn, EndTurn
from tracker.model.intents.time import BeginRest, PassTime
from tracker.model.pending import AnyPending, LastLightOut, Outcome, SaveDue
from tracker.model.refusals import Refused
from tracker.rules import reactions
from tracker.rules.combat import looking_ahead, morale, turns
from tracker.rules.combat.early_saves import drop_those_made
from tracker.rules.draft import Draft, TimedEvent, handles
from tracker.rules.exploration import clock, lights
from tracker.rules.rolls.roller import NoPeeking, Roller, RollNeeded
from tracker.rules.roster import leaving

# Running a module files its rules under the intents that they carry out. These are run in turn,
# the most used first, only until an intent's rule is found.
SUBJECTS = (
    *("health.damage", "combat.turns", "health.healing", "effects.giving", "roster.arriving"),
    *("actions.casting", "actions.outcomes", "actions.attacks", "actions.saves", "fights", "notes"),
    *("exploration.timekeeping", "roster.editing", "roster.leaving", "health.dying"),
    *("rests.hit_dice", "rests.watches", "effects.features", "effects.marks", "effects.exhaustion"),
    *("combat.ordering", "combat.morale", "combat.going_back", "retracting", "health.forms"),
    *("health.characters", "actions.skills", "actions.own_saves", "roster.switching", "meetings"),
    *("exploration.lights", "exploration.timers", "exploration.encounters", "exploration.draws"),
    *("exploration.pursuit", "adventure.rooms", "adventure.traps", "adventure.experience"),
    *("adventure.purse", "adventure.evenings"),
)


class Stepped(Struct, frozen=True):
    state: Campaign
    events: list[TimedEvent]
    needs: str = ""  # In a preview, the first dice that nobody has thrown. It has stopped there.


def step(
    state: Campaign,
    intent: Intent,
    dice: Roller,
    force: bool = False,
    report_progress: Callable[[float], None] | None = None,
) -> Stepped:
    """Carry an intent out, with all that follows from it. Raises `Refused`."""
    draft = Draft(state, dice, reactions.ALL, force)
    draft.report_progress = report_progress
    _carry_out(draft, intent)
    _follow_up(draft)
    return Stepped(draft.finish(), draft.events)


def preview(
    state: Campaign, intent: Intent, faces: Iterable[int] = (), force: bool = False
) -> Stepped:
    """The same step, as far as its first unknown die. Time that it asks for does not pass."""
    draft = Draft(state, NoPeeking(state.dice.seed, state.dice.thrown, faces), reactions.ALL, force)
    try:
        _carry_out(draft, intent)
        if not isinstance(intent, PassTime | BeginRest):
            _follow_up(draft)
    except RollNeeded as needed:
        return Stepped(draft.finish(), draft.events, needed.formula)
    return Stepped(draft.finish(), draft.events)


def as_players_see(state: Campaign) -> Stepped:
    """The table as it will be once the hidden creatures who are up have had their turns."""
    if not (state.active and state.active.hidden):
        return Stepped(state, [])
    draft = Draft(state, own_dice(state), reactions.ALL)
    try:
        looking_ahead.pass_hidden_turns(draft)
        leaving.tidy_up(draft)
        _drop_moot(draft)
    except Refused:
        return Stepped(state, [])
    return Stepped(draft.finish(), draft.events)


def own_dice(state: Campaign, faces: Iterable[int] = ()) -> Roller:
    """The faces that the table rolled, and then the campaign's own dice."""
    return Roller(state.dice.seed, state.dice.thrown, faces)


def _carry_out(draft: Draft, intent: Intent) -> None:
    kind, rules = type(intent), handles.functions
    if kind not in rules:
        for subject in SUBJECTS:
            if kind not in rules:
                lazy.load(f"tracker.rules.{subject}")
    if draft.room and isinstance(intent, PassTime) and intent.travelling:
        _carry_out(draft, EnterRoom(0))  # Exploration knows nothing of rooms.
    rules[kind](draft, intent)


@handles
def act_ahead_of_turn(draft: Draft, ahead: AheadOfTurn) -> None:
    if isinstance(ahead.intent, EndTurn):
        looking_ahead.end_early(draft, ahead.who)
    else:
        looking_ahead.start_early(draft, ahead.who, ahead.turn_time)
        _carry_out(draft, ahead.intent)


def _follow_up(draft: Draft) -> None:
    leaving.tidy_up(draft)
    turns.settle_order(draft)
    turns.pass_ended_turns(draft)
    _drop_moot(draft)
    clock.run(draft)
    if draft.lapsed_sources or draft.dismissed or draft.idle_casters:
        leaving.tidy_up(draft)
        _drop_moot(draft)
    morale.call_if_due(draft)


def _drop_moot(draft: Draft) -> None:
    drop_those_made(draft)
    if draft.pending and (draft.has_changed_creatures or draft.has_changed_lights):
        draft.drop_pending(lambda item: not _is_still_open(draft, item))
        for item in draft.pending:
            if isinstance(item, Outcome):
                hits = tuple(hit for hit in item.hits if hit.target in draft.creatures)
                draft.amend_pending(replace(item, hits=hits))
    if draft.rest and not draft.present(draft.rest.resters):
        draft.emit(RestDeserted())
        draft.rest = None
        draft.set_wait(None)


def _is_still_open(state: State, item: AnyPending) -> bool:
    if isinstance(item, LastLightOut):
        return not lights.burning(state)
    if isinstance(item, Outcome):
        return any(hit.target in state.creatures for hit in item.hits)
    if item.owner is None:
        return True
    owner = state.creatures.get(item.owner)
    if not owner or owner.dead:
        return False
    return (
        any(map(item.is_for, owner.effects))
        if isinstance(item, SaveDue)
        else owner.status == "dying"
    )
