"""Skill and ability checks: against a DC, against passive scores, or to break a hold."""

from tracker.model.creature import Creature
from tracker.model.events.fights import Noticed, SkillRolled
from tracker.model.intents.fights import RollChecks, Surprise
from tracker.rules import d20
from tracker.rules.actions import saving
from tracker.rules.creatures import bonuses, figures, held, modifiers
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, marks


@handles
def roll_checks(draft: Draft, intent: RollChecks) -> None:
    creatures = draft.each(intent.targets)
    totals = [_check(draft, creature, intent) for creature in creatures]
    passive = draft.rules.mechanics.noticed_by.get(intent.skill)
    if not passive or intent.dc is not None:
        return
    others = [
        c for c in draft.in_order if c.foe != creatures[0].foe and c.takes_turns and not c.lair
    ]
    scores = [(other, bonuses.passive(draft, other, passive)) for other in others]
    # A tie leaves things as they were, and whoever notices one of them is not taken unawares.
    alert = [(c, n) for c, n in scores if n >= min(totals) and not held.incapacity(draft.rules, c)]
    unaware = [pair for pair in scores if pair not in alert]
    if scores:
        draft.emit(Noticed(tuple(alert), tuple(unaware)))
    if intent.ambush:
        marks.surprise(draft, Surprise(tuple(creature.id for creature, _ in unaware)))


def _check(draft: Draft, creature: Creature, intent: RollChecks) -> int:
    rules, skill, dc = draft.rules, intent.skill, intent.dc
    holds = [e for e in creature.effects if e.escape and skill in rules.mechanics.escapes]
    hold = holds[0] if holds and dc is None else None
    dc = hold.escape if hold else dc
    now = saving.circumstances(
        intent.manner, bonuses.check_tags(creature, skill) | ({"escape"} if hold else set())
    )
    applied = modifiers.to_roll(draft, creature, bonuses.check_selectors(rules, skill), now)
    if causes := modifiers.named(applied, "fail"):
        draft.emit(SkillRolled(creature, skill, None, dc, False, causes))
        return 0
    rolls_under = rules.mechanics.checks_roll_under and dc is None
    base = 0 if rolls_under else bonuses.check_bonus(rules, creature, skill)
    roll = d20.roll(draft, base, applied, intent.manner)
    if rolls_under:
        dc = figures.score(rules, creature, bonuses.ability_for(rules, skill))
        passed: bool | None = roll.face == 1 or (roll.face < 20 and roll.total <= dc)
    else:
        passed = None if dc is None else roll.total >= dc
    draft.emit(SkillRolled(creature, skill, roll, dc, passed, rolls_under=rolls_under))
    if hold and passed:
        ending.end(draft, [creature], lambda e: bool(e.escape) and e.source == hold.source)
    return roll.total
