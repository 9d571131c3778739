"""Sharing XP out, and the level that it leads to."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model.adventure import LedgerRules
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.events.adventure import Award, MilestonesSet, XpAwarded
from tracker.model.intents.adventure import AwardXp, SetMilestones
from tracker.model.refusals import NotNow, Refused
from tracker.rules.creatures import figures
from tracker.rules.draft import Draft, handles

MOST_XP = 100_000_000  # As much as can be stored.


def has_a_share(creature: Creature) -> bool:
    return creature.pc or (creature.retainer and not creature.foe)


def sharers(state: State) -> list[Creature]:
    """The characters and retainers who are alive and not on the bench."""
    return [found for found in state.in_order if has_a_share(found) and found.takes_turns]


def needed_for(state: State, rules: LedgerRules, creature: Creature, level: int) -> int | None:
    """The XP at which a level begins; None for one that it cannot reach."""
    known = figures.classes_of(state.rules, creature)
    steps = (known[0][0].xp if known else ()) or rules.levels
    return steps[level - 1] if 1 < level <= len(steps) else None


def prime_percent(rules: LedgerRules, creature: Creature) -> int:
    """A score that nobody has entered changes nothing."""
    name = next(iter(creature.stats.classes), "")
    scores = (creature.true_form or creature).stats.scores
    if (prime := rules.prime_requisites.get(name)) and prime in scores:
        return max(percent for least, percent in rules.prime_percents if scores[prime] >= least)
    met = (
        bonus.percent
        for bonus in rules.bonuses.get(name, ())
        if all(scores.get(ability, 0) >= least for ability, least in bonus.scores.items())
    )
    return max(met, default=0)


def share_out(
    draft: Draft, rules: LedgerRules, among: Sequence[Creature], total: int, for_gold: bool = False
) -> None:
    if among and total >= len(among) and not draft.ledger.milestones:
        awards = tuple(_award(draft, rules, creature, total // len(among)) for creature in among)
        draft.emit(XpAwarded(awards, for_gold))


def _award(draft: Draft, rules: LedgerRules, creature: Creature, share: int) -> Award:
    stats, percent = creature.stats, prime_percent(rules, creature)
    kept = rules.retainer_xp if creature.retainer else 100
    earned, most = share * kept * (100 + percent) // 100**2, MOST_XP
    if rules.one_level_at_a_time and not draft.force:
        too_far = needed_for(draft, rules, creature, stats.level + 2)
        most = min(most, too_far - 1) if too_far else most
    xp = max(stats.xp, min(stats.xp + earned, most))
    after = draft.update(replace(creature, stats=replace(stats, xp=xp)))
    needed = needed_for(draft, rules, creature, stats.level + 1)
    reached = stats.level + 1 if needed and stats.xp < needed <= xp else 0
    return Award(after, xp - stats.xp, percent, stats.xp + earned - xp, reached)


@handles
def award(draft: Draft, intent: AwardXp) -> None:
    if draft.ledger.milestones:
        raise Refused(NotNow("milestones"))
    among = draft.each(intent.targets)
    total = max(0, draft.roll(intent.amount).total) * (len(among) if intent.each else 1)
    if total < len(among):
        raise Refused(NotNow("too little to share"))
    share_out(draft, intent.rules, among, total)


@handles
def set_milestones(draft: Draft, intent: SetMilestones) -> None:
    draft.ledger = replace(draft.ledger, milestones=intent.milestones)
    draft.emit(MilestonesSet(intent.milestones))
