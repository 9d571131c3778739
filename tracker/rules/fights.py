"""Beginning and ending a fight."""

from msgspec.structs import replace

from tracker.model.campaign import Combat, State
from tracker.model.creature import Creature, Initiative
from tracker.model.effect import REACTED
from tracker.model.events.fights import (
    Dropped,
    FightBegan,
    FightEnded,
    FightHasBegun,
    GaveUp,
    RestCanResume,
)
from tracker.model.events.roster import Removed
from tracker.model.events.time import OmenTold
from tracker.model.intents.adventure import SettleFight
from tracker.model.intents.fights import BeginFight, EndFight, Surprise
from tracker.model.intents.time import Engage
from tracker.model.pending import (
    AnyPending,
    BrokenRest,
    DeathSaveDue,
    Encounter,
    LastLightOut,
    MoraleDue,
    SaveDue,
    TimerRang,
)
from tracker.model.refusals import NotNow, Refused
from tracker.notation.durations import seconds
from tracker.rules import meetings
from tracker.rules.adventure import experience, rooms
from tracker.rules.combat import initiative, morale, turns
from tracker.rules.creatures import status
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, expiry, features, marks
from tracker.rules.exploration import encounters, timekeeping
from tracker.rules.rests import resting
from tracker.rules.roster import leaving


@handles
def begin(draft: Draft, intent: BeginFight) -> None:
    if draft.combat:
        if not draft.combat.fresh:
            raise Refused(NotNow("already fighting"))
        draft.emit(FightHasBegun())
        return
    rooms.deploy_for_a_fight(draft)
    if not any(creature.takes_turns for creature in draft.creatures.values()):
        raise Refused(NotNow("empty table"))
    questions = [item for item in draft.pending if item.stops_clock]
    if isinstance(draft.question, Encounter):
        draft.emit(Dropped(draft.question))
    draft.drop_pending(lambda item: item.stops_clock)
    draft.set_wait(None)
    resting.disturb(draft)
    draft.emit(FightBegan())
    draft.combat = Combat(draft.now, fresh=True)
    for question in questions:
        if isinstance(question, TimerRang | LastLightOut):
            draft.ask(question)
    for creature in draft.in_order:
        if creature.features:
            features.restore(draft, creature.id, ["turn"])
    ending.end(draft, ending.bearers(draft), lambda effect: effect.name == REACTED)
    initiative.roll_for_all(draft)
    turns.seek(draft, 0)


@handles
def engage(draft: Draft, intent: Engage) -> None:
    encounter = encounters.take_encounter(draft)
    if not encounter.bands:
        draft.emit(OmenTold(encounter.omen))
        return
    party = [friend for friend in draft.in_order if friend.side != "foe" and friend.takes_turns]
    foes = meetings.arrive(draft, encounter, intent.count)
    meetings.catch_asleep(draft)
    surprised = [
        *(party if encounter.party_surprised else ()),
        *(foes if encounter.foes_surprised else ()),
    ]
    marks.surprise(draft, Surprise(tuple(creature.id for creature in surprised)))
    turns.settle_order(draft)
    if not draft.combat:
        begin(draft, BeginFight())


@handles
def end(draft: Draft, intent: EndFight) -> None:
    timekeeping.need_no_question(draft)
    combat = draft.fight
    length = draft.now + draft.round_length - combat.began
    if unit := draft.rules.game.fight_rounds_up_to:
        length = -(-length // seconds(unit)) * seconds(unit)
    ending.amend_durations(draft, lambda duration: replace(duration, point=None))
    expiry.by_the_clock(draft, ending.bearers(draft))
    turns.end_round(draft, combat.began + length - draft.now, set())
    draft.drop_pending(_lasts_only_the_fight)
    draft.combat, draft.order = None, tuple(sorted(draft.order))
    expiry.by_the_clock(draft, ending.bearers(draft))
    for creature in draft.in_order:
        if not creature.initiative.fixed:
            draft.update(replace(creature, initiative=Initiative()))
    beaten = morale.beaten(draft.in_order)
    for foe in beaten:
        draft.update(replace(foe, tallied=True))
    tally = (*combat.fallen, *((foe.kind, foe.stats.xp) for foe in beaten))
    standing = tuple(morale.standing_foes(draft))
    draft.emit(FightEnded(combat.round, length, tally, len(experience.sharers(draft)), standing))
    meetings.recall_journey(draft)
    leaving.clear_away(
        draft, {found.id for found in draft.in_order if _is_dealt_with(draft, found)}
    )
    if broken := draft.first_pending(BrokenRest):
        draft.emit(RestCanResume(broken))


@handles
def settle(draft: Draft, intent: SettleFight) -> None:
    """Foes can still be said to have fled or yielded once the fight is over."""
    named = [foe for foe in draft.each(intent.beaten) if foe.foe and not foe.down]
    given_up = [draft.update(replace(foe, tallied=True)) for foe in named if not foe.tallied]
    tally = tuple((foe.kind, foe.stats.xp) for foe in given_up)
    if intent.fled and named:
        draft.emit(Removed(tuple(named)))
        leaving.clear_away(draft, {foe.id for foe in named})
    if draft.combat or not named:
        draft.combat = replace(draft.fight, fallen=(*draft.fight.fallen, *tally))
        end(draft, EndFight())
        ended = next(event for _, event in reversed(draft.events) if isinstance(event, FightEnded))
        tally = ended.beaten
    elif tally:
        draft.emit(GaveUp(tally))
    total = sum(xp for _, xp in tally)
    experience.share_out(draft, intent.rules, experience.sharers(draft), total)
    rooms.settle_survivors(draft)


def _lasts_only_the_fight(item: AnyPending) -> bool:
    return isinstance(item, DeathSaveDue | MoraleDue) or (
        isinstance(item, SaveDue) and not item.keeps
    )


def _is_dealt_with(state: State, creature: Creature) -> bool:
    """A troll that lies at 0 HP when the fight is called over counts as dead."""
    if creature.foe and creature.down:
        return creature.dead or status.regeneration(state, creature) is not None
    return creature.lair
