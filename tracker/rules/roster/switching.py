"""Moving the table to other rules. Damage taken stays."""

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.events.roster import PoolsChanged, RulesSwitched
from tracker.model.intents.roster import SwitchRules
from tracker.model.pending import BrokenRest, HitDiceToSpend
from tracker.model.refusals import Refused, RestUnderWay
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.rules.creatures import pools, sizes
from tracker.rules.draft import Draft, handles
from tracker.rules.exploration import encounters


@handles
def switch_rules(draft: Draft, intent: SwitchRules) -> None:
    old, new = draft.rules, intent.rules
    if draft.rest and new.rests.kinds.get(draft.rest.kind) != old.rests.kinds[draft.rest.kind]:
        raise Refused(RestUnderWay(draft.rest.kind, against="rules"))
    draft.rules, draft.supplies = new, new.rests.supplies | draft.supplies
    draft.emit(RulesSwitched(intent.changed))
    if intent.world:
        encounters.merge(draft, intent.world)
    draft.drop_pending(
        lambda item: (
            isinstance(item, HitDiceToSpend | BrokenRest) and item.rest not in new.rests.kinds
        )
    )
    for id in draft.order:
        before = draft[id]
        after = _with_new_pools(draft, old, before, _with_known_marks(new, before))
        draft.update_with(after, PoolsChanged)


def _with_known_marks(rules: RuleSet, creature: Creature) -> Creature:
    """The creature without the marks that these rules have no way of clearing."""
    saving, old = rules.game.death_saves is not None, creature.health
    failing = saving and (rules.rests.lingering_failures or old.status in ("dying", "dead"))
    health = replace(
        old,
        split=old.split and rules.health.split_monsters,
        nonlethal=old.nonlethal if rules.game.nonlethal else 0,
        successes=old.successes if saving else 0,
        failures=old.failures if failing else 0,
    )
    return creature.with_health(health)


def _with_new_pools(draft: Draft, old: RuleSet, before: Creature, after: Creature) -> Creature:
    rules, rule = draft.rules, pools.rule_for(draft.rules, after)
    formulas, kept = pools.settled_sizes(pools.rule_for(old, before)), dict(after.health.sizes)
    for name, formula in pools.settled_sizes(rule).items():
        was = formulas.get(name)
        # A roll that has been made stands for any other roll.
        if formula != was and not (dice.is_rolled(formula) and dice.is_rolled(was or formula)):
            kept.pop(name, None)
    resettled = kept != after.health.sizes or not kept.keys() >= pools.settled_sizes(rule).keys()
    after = sizes.with_sizes(
        rules, draft.roller, after.with_health(replace(after.health, sizes=kept))
    )
    health = after.health
    if rule.class_hp == "ignored" and resettled:
        former = health.former_max or health.base_max
        health = replace(health, base_max=sizes.settled_total(rules, after), former_max=former)
    elif rule.class_hp != "ignored" and health.former_max:
        health = replace(health, base_max=health.former_max, former_max=0)
    after = after.with_health(health)
    whole = pools.full(rules, after)
    alike = [(pool.name, pool.max) for pool in whole] == [(p.name, p.max) for p in before.pools]
    if alike and before.hp > 0:
        return after.with_pools(pools.capped(rule, before.pools))
    hp = sum(pool.max for pool in whole) - (before.max_hp - before.hp)
    # A new maximum alone takes nobody across 0 HP.
    return after.with_pools(pools.at(rules, after, max(1, hp) if before.hp > 0 else before.hp))
