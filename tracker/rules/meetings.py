"""Creatures that the party comes upon: their reaction, their arrival, and whom they find asleep."""

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.time import JourneyHalted, OmenTold, ReactionRolled
from tracker.model.intents.time import Meet, RollReaction
from tracker.model.pending import Encounter
from tracker.notation.durations import seconds
from tracker.rules.creatures import figures
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import giving, immunity
from tracker.rules.exploration import checks, encounters
from tracker.rules.rests import watches
from tracker.rules.roster import arriving


def arrive(draft: Draft, encounter: Encounter, count: int | None) -> list[Creature]:
    first, *others = encounter.bands
    return arriving.bring(draft, [replace(first, count=str(count or first.count)), *others])


def catch_asleep(draft: Draft) -> None:
    rule, watch = draft.rules.game.meeting, watches.current(draft)
    for sleeper in watch.asleep if watch and rule.sleepers and not draft.combat else ():
        if not sleeper.down and not immunity.is_immune(draft.rules, sleeper, rule.sleepers):
            length = seconds(rule.sleepers_for, draft.round_length)
            giving.give(draft, sleeper.id, Effect(rule.sleepers), length)


def recall_journey(draft: Draft) -> None:
    if draft.clock.journey_left:
        draft.emit(JourneyHalted(draft.clock.journey_left))


@handles
def meet(draft: Draft, intent: Meet) -> None:
    """The clock waits while they talk. A rest or a journey can be taken up again afterwards."""
    encounter = encounters.take_encounter(draft)
    if encounter.bands:
        arrive(draft, encounter, intent.count)
    else:
        draft.emit(OmenTold(encounter.omen))
    draft.set_wait(None)
    recall_journey(draft)


@handles
def roll_reaction(draft: Draft, intent: RollReaction) -> None:
    rule, speaker = draft.rules.game.meeting, draft[intent.speaker] if intent.speaker else None
    bonus = intent.bonus + (_charm(draft, speaker) if speaker else 0)
    roll = draft.roll(f"{rule.reaction}{bonus:+}" if bonus else rule.reaction)
    reaction = checks.reaction_for(rule, roll.total)
    draft.emit(ReactionRolled(roll, reaction, speaker))
    if isinstance(draft.question, Encounter):
        draft.amend_pending(replace(draft.question, reaction=reaction))


def _charm(draft: Draft, speaker: Creature) -> int:
    if by_score := draft.rules.game.meeting.by_charisma:
        return by_score[min(figures.score(draft.rules, speaker, "cha"), len(by_score) - 1)]
    return figures.modifier(draft.rules, speaker, "cha")
