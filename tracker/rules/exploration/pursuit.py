"""Getting away from an encounter, and being chased: through a dungeon, overland or on the water."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.events.time import EncounterDrawn, EvasionTried
from tracker.model.intents.time import Evade
from tracker.model.pending import Encounter
from tracker.model.refusals import NotNow, Refused
from tracker.model.ruleset import Evasion
from tracker.notation.durations import DAY
from tracker.rules.draft import Draft, handles
from tracker.rules.exploration import encounters, journeys
from tracker.rules.rests import resting, watches

T = TypeVar("T")


@handles
def evade(draft: Draft, intent: Evade) -> None:
    encounter, rule = encounters.waiting(draft), draft.rules.game.evasion
    if not rule or not encounter.bands:
        raise Refused(NotNow("no evasion"))
    if encounter.chase == "caught" or (encounter.party_surprised and not encounter.foes_surprised):
        draft.refuse(NotNow("too late to evade"))
    draft.exploration = replace(draft.exploration, speed=intent.speed)
    if encounter.foes_surprised and not encounter.party_surprised:
        tried = EvasionTried(intent, "unseen")
    elif draft.place.afloat:
        tried = _afloat(draft, rule, intent)
    elif draft.place.outdoors:
        tried = _overland(draft, rule, intent, sum(int(band.count) for band in encounter.bands))
    else:
        tried = _indoors(draft, rule, intent)
    draft.emit(tried)
    chasing = replace(encounter, chase="pursued", party_surprised=False, foes_surprised=False)
    if tried.result in ("chased", "caught"):
        draft.amend_pending(
            replace(chasing, chase="caught") if tried.result == "caught" else chasing
        )
    else:
        draft.resolve(encounter)
    if tried.result == "trailed":
        _flee_for_a_day(draft, chasing)


def _indoors(draft: Draft, rule: Evasion, intent: Evade) -> EvasionTried:
    if intent.speed > intent.their_speed:
        return EvasionTried(intent, "outran")
    if not intent.bait:
        return EvasionTried(intent, "chased")
    face = draft.roller.face(6)
    rolls = ((6, face, rule.bait_on),)
    return EvasionTried(intent, "baited" if face <= rule.bait_on else "chased", rolls)


def _afloat(draft: Draft, rule: Evasion, intent: Evade) -> EvasionTried:
    slower_by = intent.their_speed - intent.speed
    chance = intent.bonus + (rule.afloat_faster if slower_by < 0 else _at(rule.afloat, slower_by))
    face = draft.roller.face(100)
    return EvasionTried(intent, "lost them" if face <= chance else "chased", ((100, face, chance),))


def _overland(draft: Draft, rule: Evasion, intent: Evade, pursuers: int) -> EvasionTried:
    ours, theirs = intent.speed, intent.their_speed
    chance = _at(_at(rule.outdoors, len(draft.company)), pursuers) + intent.bonus
    chance += rule.twice_as_fast * ((ours >= 2 * theirs) - (theirs >= 2 * ours))
    chance = min(100, max(rule.at_least, chance))
    rolls = [(100, draft.roller.face(100), chance)]
    if rolls[0][1] <= chance:
        return EvasionTried(intent, "lost them", tuple(rolls))
    if theirs > ours:
        rolls.append((100, draft.roller.face(100), rule.caught))
    is_caught = theirs > ours and rolls[1][1] <= rule.caught
    return EvasionTried(intent, "caught" if is_caught else "trailed", tuple(rolls))


def _at(steps: Sequence[tuple[int, T]], count: int) -> T:
    return next((value for start, value in reversed(steps) if start <= count), steps[0][1])


def _flee_for_a_day(draft: Draft, pursuers: Encounter) -> None:
    """The day is on top of any journey, since the party is off its road."""
    wait = draft.clock.wait
    still_to_go = wait.until - draft.now if wait and wait.travelling else 0
    if draft.rest:
        resting.give_up(draft, draft.rest)
    draft.exploration = replace(
        draft.exploration, pursuers=replace(pursuers, since=draft.now + DAY)
    )
    journeys.set_out(draft, DAY + still_to_go)


def due(state: State) -> list[int]:
    return [pursuers.since] if (pursuers := state.exploration.pursuers) else []


def fire(draft: Draft) -> None:
    pursuers = draft.exploration.pursuers
    if not pursuers or pursuers.since > draft.now or draft.combat:
        return
    draft.exploration = replace(draft.exploration, pursuers=None)
    # Their table may have been replaced meanwhile, and their stat blocks gone with it.
    known = all(band.monster in draft.monsters for band in pursuers.bands)
    if known and pursuers.table in draft.tables and draft.no_encounter_chance is None:
        draft.emit(EncounterDrawn(pursuers, watches.current(draft)))
        draft.ask(pursuers)
