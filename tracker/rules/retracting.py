"""Taking back one recent hit, healing or condition, and keeping what came after it."""

from msgspec.structs import replace

from tracker.model.campaign import Deed
from tracker.model.events.base import Changed
from tracker.model.events.health import Retracted
from tracker.model.intents.health import Retract
from tracker.model.pending import SaveDue
from tracker.model.refusals import OutOfRange, Refused
from tracker.rules.creatures import pools, status
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending


def remember(draft: Draft, change: Changed) -> None:
    """Keep what a hit or a healing did."""
    was, now = change.before.health, change.after.health
    if was != now and len(was.pools) == len(now.pools):
        moved = tuple([new.hp - old.hp for old, new in zip(was.pools, now.pools, strict=True)])
        others = now.temp - was.temp, now.nonlethal - was.nonlethal, now.failures - was.failures
        draft.remember(Deed(change.after.id, 0, moved, *others))


@handles
def retract(draft: Draft, intent: Retract) -> None:
    deeds = sorted((d for d in draft.deeds if d.target in draft.creatures), key=lambda d: -d.number)
    if intent.nth > len(deeds):
        raise Refused(OutOfRange("retract", intent.nth, len(deeds)))
    deed = deeds[intent.nth - 1]
    draft.deeds = tuple(Deed(0, d.number) if d is deed else d for d in draft.deeds)
    creature = draft[deed.target]
    if deed.effect:
        effect = next((e for e in creature.effects if e.id == deed.effect), None)
        draft.update_with(creature, Retracted, "condition")
        ending.end(draft, [creature], lambda other: other is effect)
        return
    was_a_hit = sum(deed.pools) + deed.temp < deed.nonlethal or deed.failures > 0
    health = creature.health
    failures = max(0, health.failures - deed.failures)
    if was_a_hit and creature.dead:
        health = status.revived(draft.rules, creature).health
    health = replace(
        health,
        temp=max(0, health.temp - deed.temp),
        nonlethal=max(0, health.nonlethal - deed.nonlethal),
        failures=failures,
    )
    after = creature.with_health(health)
    if was_a_hit:
        back = [*(-moved for moved in deed.pools), *[0] * len(after.pools)]
        raised = (
            replace(p, hp=min(p.max, p.hp + n)) for p, n in zip(after.pools, back, strict=False)
        )
        after = after.with_pools(pools.capped(pools.rule_for(draft.rules, after), raised))
    else:
        after = after.with_pools(pools.take(draft.rules, after, sum(deed.pools))[0])
    draft.update_with(after, Retracted, "hit" if was_a_hit else "healing")
    if was_a_hit and intent.nth == 1:
        due = [
            i for i in draft.pending if isinstance(i, SaveDue) and i.keeps and i.owner == after.id
        ]
        if due:
            draft.resolve(due[-1])
