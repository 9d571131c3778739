"""Hit points that come back with time."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.campaign import State, Wait
from tracker.model.creature import Creature
from tracker.model.events.health import CameRound, HealedByTime, NonlethalHealed
from tracker.model.ruleset import RuleSet
from tracker.notation.durations import seconds
from tracker.notation.values import ABILITIES, Activity
from tracker.rules.creatures import figures, recoveries
from tracker.rules.creatures.recoveries import NONLETHAL, DueRecovery
from tracker.rules.draft import Draft
from tracker.rules.effects import restoring
from tracker.rules.health import healing


def activity_of(state: State, creature: Creature, wait: Wait) -> Activity:
    rest = state.rest
    if creature.benched:
        return "rest"
    if not rest or wait.everyone:
        return wait.activity
    if creature.id not in rest.resters:
        return "light" if wait.to_rest_end else wait.activity
    by_day = state.rules.rests.kinds[rest.kind].days and rest.sleepers is None
    return "light" if by_day else "rest"


def _is_counting(state: State, creature: Creature, due: DueRecovery, wait: Wait) -> bool:
    rest = state.rest
    rest_heals = rest and creature.id in rest.earners and state.rules.rests.kinds[rest.kind].heal
    if rest_heals and due.key.startswith("."):
        return False  # The rest's own healing stands in for this one.
    return due.rule.counts_during(activity_of(state, creature, wait))


def seconds_to(creature: Creature, due: DueRecovery) -> int:
    """Seconds of the right activity until this recovery."""
    return max(1, seconds(due.rule.every) - creature.health.waited.get(due.key, 0))


def times_due(state: State, creature: Creature, wait: Wait) -> list[int]:
    times = [
        state.now + seconds_to(creature, due)
        for due in recoveries.due_for(state.rules, creature)
        if _is_counting(state, creature, due, wait)
    ]
    wakes = creature.health.wakes
    return times if wakes is None else [*times, wakes]


def _waited_after(state: State, creature: Creature, length: int, wait: Wait) -> dict[str, int]:
    waited = {}
    for due in recoveries.due_for(state.rules, creature):
        so_far = creature.health.waited.get(due.key, 0)
        if _is_counting(state, creature, due, wait):
            waited[due.key] = so_far + length
        elif so_far and not due.rule.unbroken:
            waited[due.key] = so_far
    return waited


class Schedule:
    """Each creature's next recovery.

    What it has waited is brought up to date only then, so a stop for one costs the others nothing.
    """

    def __init__(self, draft: Draft, ids: list[int], wait: Wait) -> None:
        self.draft = draft
        self.wait = wait
        due = ((id, times_due(draft, draft[id], wait)) for id in ids)
        self._next = {id: min(times) for id, times in due if times}
        # The others have no time to count, and none to lose.
        counting = [id for id in ids if id in self._next or draft[id].health.waited]
        self._counted_to = dict.fromkeys(counting, draft.now)

    def times(self) -> Iterable[int]:
        return self._next.values()

    def _caught_up(self, id: int) -> Creature:
        draft = self.draft
        creature, length = draft[id], draft.now - self._counted_to[id]
        self._counted_to[id] = draft.now
        waited = _waited_after(draft, creature, length, self.wait) if length else None
        if waited is None or waited == creature.health.waited:
            return creature
        return creature.with_health(replace(creature.health, waited=waited))

    def catch_up(self) -> None:
        for id in self._counted_to:
            if (creature := self._caught_up(id)) is not self.draft[id]:
                self.draft.update(creature)

    def fire(self) -> None:
        draft, now = self.draft, self.draft.now
        for id in [id for id, time in self._next.items() if time == now]:
            fire(draft, self._caught_up(id))
            if times := times_due(draft, draft[id], self.wait):
                self._next[id] = min(times)
            else:
                del self._next[id]


def fire(draft: Draft, creature: Creature) -> None:
    """Give the creature whatever it has now waited long enough for."""
    id = creature.id
    if creature.health.waited:
        for due in recoveries.due_for(draft.rules, creature):
            if creature.health.waited.get(due.key, 0) >= seconds(due.rule.every):
                waited = {key: n for key, n in creature.health.waited.items() if key != due.key}
                _recover(draft, creature.with_health(replace(creature.health, waited=waited)), due)
                creature = draft[id]
    if creature.health.wakes is not None and creature.health.wakes <= draft.now:
        draft.update_with(healing.healed(draft.rules, creature, 1), CameRound, natural_20=False)
    elif creature is not draft[id]:
        draft.update(creature)


def floored(rules: RuleSet, creature: Creature, due: DueRecovery, total: int) -> int:
    return max(0, total, figures.figure(rules, creature, due.rule.at_least))


def with_care(rules: RuleSet, creature: Creature, due: DueRecovery, amount: int) -> int:
    cared_for = due.pool is None and due.key != NONLETHAL
    return healing.with_care(rules, creature, amount) if cared_for else amount


def _recover(draft: Draft, creature: Creature, due: DueRecovery) -> None:
    rules, roll = draft.rules, draft.roll(due.rule.amount, creature)
    least = floored(rules, creature, due, roll.total)
    amount = with_care(rules, creature, due, least)
    if due.key == NONLETHAL:
        health = replace(creature.health, nonlethal=max(0, creature.health.nonlethal - amount))
        draft.update_with(creature.with_health(health), NonlethalHealed)
    else:
        after = healing.healed(rules, creature, amount, due.pool)
        draft.update_with(after, HealedByTime, due.rule, roll, least)
        if due.pool is None and due.rule.during == "rest":
            catch_up_shields(draft, creature.id)
            if points := rules.mechanics.scores_back_a_night:
                restoring.regain_scores(
                    draft,
                    creature.id,
                    dict.fromkeys(ABILITIES, healing.with_care(rules, creature, points)),
                )


def catch_up_shields(draft: Draft, id: int) -> None:
    """What a rest heals was healed during it, so a pool that another holds down has followed."""
    for due in recoveries.due_for(draft.rules, draft[id]):
        is_held_down = due.pool and draft.rules.health.pools[due.pool].never_above
        has_rested = draft.now - draft.clock.resting_since >= seconds(due.rule.every)
        if is_held_down and due.rule.during == "rest" and has_rested:
            _recover(draft, draft[id], due)
