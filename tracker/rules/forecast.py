"""Looking ahead by running the real rules on a copy, without touching the campaign's dice."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.campaign import Campaign, Rest, Wait
from tracker.model.creature import Creature
from tracker.model.refusals import Refused
from tracker.notation import dice
from tracker.notation.durations import LONGEST, YEAR
from tracker.rules import reactions
from tracker.rules.creatures import figures, pools, recoveries
from tracker.rules.creatures.recoveries import NONLETHAL, DueRecovery
from tracker.rules.draft import Draft
from tracker.rules.exploration import clock
from tracker.rules.health import recovery
from tracker.rules.rolls.roller import Roller, Typical, Unlucky


class Forecast(Struct, frozen=True):
    undisturbed: float  # The chance that no encounter comes.
    state: Campaign  # How it ends if none does.
    rolled: bool  # Dice were thrown for it, and came up average.


class NextRecovery(Struct, frozen=True):
    due: DueRecovery
    least: int
    most: int
    seconds: int  # Of the right activity.


def _sketch(state: Campaign, creatures: list[Creature], roller: Roller) -> Draft:
    alone = {creature.id: creature for creature in creatures}
    state = replace(state, creatures=alone, order=tuple(alone), pending=(), timers=(), lights=())
    draft = Draft(replace(state, combat=None), roller, reactions.ALL)
    draft.no_encounter_chance = 1.0
    return draft


def of_wait(state: Campaign, wait: Wait) -> float:
    """The chance that no encounter comes in this time."""
    draft = _sketch(replace(state, supplies={}, rest=None), [], Typical())
    clock.advance(draft, wait)
    return draft.no_encounter_chance or 0.0


def of_rest(state: Campaign, rest: Rest) -> Forecast:
    """The rest that has just begun, run to its end."""
    draft = _sketch(state, [state.creatures[id] for id in rest.resters], Typical())
    clock.advance(draft, Wait(state.now + LONGEST, "rest", to_rest_end=True))
    return Forecast(draft.no_encounter_chance or 0.0, draft.finish(), bool(draft.roller.thrown))


def _healed_at(state: Campaign, creature: Creature, roller: Roller) -> int | None:
    draft, id = _sketch(state, [replace(creature, benched=True)], roller), creature.id
    wait = Wait(state.now + YEAR, "rest")
    with suppress(Refused):  # It may take more steps than one command is allowed.
        while draft[id].hp < draft[id].max_hp:
            times = recovery.times_due(draft, draft[id], wait)
            if not times or min(times) > wait.until:
                return None
            clock.advance(draft, replace(wait, until=min(times)))
        return draft.now
    return None


def full_recovery(state: Campaign, creature: Creature) -> tuple[int, int | None] | None:
    """When rest alone will have healed it: with average rolls, and with the worst.

    None where it will not, within a year.
    """
    if creature.dead or creature.hp >= creature.max_hp:
        return None
    state = replace(
        state, places={state.exploration.place: state.place.calmed}, supplies={}, rest=None
    )
    likely = _healed_at(state, creature, Typical())
    return None if likely is None else (likely, _healed_at(state, creature, Unlucky()))


def next_recoveries(state: Campaign, creature: Creature) -> list[NextRecovery]:
    """What time brings back next."""
    rules, found = state.rules, []

    def gain(due: DueRecovery, total: int) -> int:
        amount = recovery.with_care(
            rules, creature, due, recovery.floored(rules, creature, due, total)
        )
        if due.key == NONLETHAL:
            return min(amount, creature.health.nonlethal)
        return sum(pool.hp for pool in pools.fill(rules, creature, amount, due.pool)) - creature.hp

    for due in recoveries.due_for(rules, creature):
        low, high = dice.bounds(due.rule.amount, figures.variables(rules, creature))
        found.append(
            NextRecovery(due, gain(due, low), gain(due, high), recovery.seconds_to(creature, due))
        )
    return found
