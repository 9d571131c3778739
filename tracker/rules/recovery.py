"""Hit points that come back with time."""

from msgspec.structs import replace

from tracker.rules import healing, stats, status
from tracker.rules.campaign import Campaign, Step
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import seconds, span
from tracker.rules.recovery_counts import NONLETHAL, Mending, mendings
from tracker.rules.ruleset import RuleSet
from tracker.rules.values import Activity


def activity_of(state: Campaign, creature: Creature, step: Step) -> Activity:
    rest = state.rest
    if creature.benched:
        return "rest"
    if not rest or step.everyone:
        return step.activity
    if creature.id not in rest.resters:
        return "light" if step.to_rest_end else step.activity
    by_day = state.rules.rests.kinds[rest.kind].days and rest.sleepers is None
    return "light" if by_day else "rest"


def _counting(state: Campaign, creature: Creature, mending: Mending, step: Step) -> bool:
    rest = state.rest
    rest_heals = rest and creature.id in rest.earners and state.rules.rests.kinds[rest.kind].heal
    if rest_heals and mending.key.startswith("."):
        return False  # The rest's own healing stands in for this one.
    return mending.rule.counts_during(activity_of(state, creature, step))


def wait(creature: Creature, mending: Mending) -> int:
    """Seconds of the right activity until this recovery."""
    return max(1, seconds(mending.rule.every) - creature.counts.get(mending.key, 0))


def due(state: Campaign, creature: Creature, step: Step) -> list[int]:
    times = [
        state.now + wait(creature, mending)
        for mending in mendings(state.rules, creature)
        if _counting(state, creature, mending, step)
    ]
    return times if creature.wakes is None else [*times, creature.wakes]


def _elapse(draft: Draft, creature: Creature, length: int, step: Step) -> None:
    state, counts = draft.state, {}
    for mending in mendings(state.rules, creature):
        count = creature.counts.get(mending.key, 0)
        if _counting(state, creature, mending, step):
            counts[mending.key] = count + length
        elif count and not mending.rule.unbroken:
            counts[mending.key] = count
    if counts != creature.counts:
        draft.change(creature.id, counts=counts)


class Schedule:
    """Each creature's next recovery. Its counts are brought up to date only then, so a stop for
    one creature costs the others nothing."""

    def __init__(self, draft: Draft, ids: list[int], step: Step) -> None:
        self.draft = draft
        self.step = step
        self._counted_to = dict.fromkeys(ids, draft.state.now)
        self._due = {id: due(draft.state, draft[id], step) for id in ids}

    def times(self) -> list[int]:
        return [time for times in self._due.values() for time in times]

    def catch_up(self, ids: list[int]) -> None:
        now = self.draft.state.now
        for id in ids:
            if length := now - self._counted_to[id]:
                self._counted_to[id] = now
                _elapse(self.draft, self.draft[id], length, self.step)

    def fire(self) -> None:
        draft = self.draft
        ready = [id for id, times in self._due.items() if draft.state.now in times]
        self.catch_up(ready)
        for id in ready:
            fire(draft, id)
            self._due[id] = due(draft.state, draft[id], self.step)


def fire(draft: Draft, id: int) -> None:
    creature = draft[id]
    for mending in mendings(draft.rules, creature) if creature.counts else ():
        if draft[id].counts.get(mending.key, 0) >= seconds(mending.rule.every):
            counts = {key: n for key, n in draft[id].counts.items() if key != mending.key}
            _recover(draft, draft.change(id, counts=counts), mending)
    wakes = draft[id].wakes
    if wakes is not None and wakes <= draft.state.now:
        healing.heal(draft, id, 1, "comes round")


def _floored(rules: RuleSet, creature: Creature, mending: Mending, total: int) -> int:
    return max(0, total, stats.figure(rules, creature, mending.rule.at_least))


def gain(rules: RuleSet, creature: Creature, mending: Mending, total: int) -> int:
    """What a recovery gives when its dice come to `total`."""
    amount = _floored(rules, creature, mending, total)
    cared_for = mending.pool is None and mending.key != NONLETHAL
    return healing.with_care(rules, creature, amount) if cared_for else amount


def _recover(draft: Draft, creature: Creature, mending: Mending) -> None:
    rule = mending.rule
    roll = draft.roll(rule.amount, creature)
    amount = gain(draft.rules, creature, mending, roll.total)
    if mending.key == NONLETHAL:
        after = replace(creature, nonlethal=max(0, creature.nonlethal - amount))
        text = f"nonlethal {creature.nonlethal} → {after.nonlethal}."
        status.settle_saying(draft, creature, after, text)
        return
    why = f"{span(seconds(rule.every))} {'of rest' if rule.during == 'rest' else 'has passed'}"
    if roll.faces:
        floored = _floored(draft.rules, creature, mending, roll.total)
        why += f", {roll}" + (f", raised to {floored}" if floored != roll.total else "")
    healing.heal(draft, creature.id, amount, why, mending.pool)
    if draft[creature.id].hp >= creature.max_hp and creature.benched:
        draft.tell_of(creature, "is whole again.", kind="alert")
