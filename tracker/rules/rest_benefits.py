"""What a finished rest gives, in the order that it gives it."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.rules import conditions, features, healing, hit_dice, pools, stats, status, supplies
from tracker.rules.campaign import Spending
from tracker.rules.draft import Draft
from tracker.rules.ruleset import RestRule
from tracker.rules.values import RestKind


def grant(draft: Draft, kind: RestKind, earners: tuple[int, ...], unfed: Collection[int]) -> None:
    rule = draft.rules.rests.kinds[kind]
    living = [one.id for one in draft.state.present(earners)]
    for id in living:
        _benefit(draft, id, rule, id in unfed)
        draft.change(id, rested=draft[id].rested | {kind: draft.state.now})
    if rule.spend_limit:
        draft.set(spending=Spending(kind, dict.fromkeys(living, 0)))


def _benefit(draft: Draft, id: int, rule: RestRule, unfed: bool) -> None:
    rules = draft.rules
    features.restore(draft, id, [*rule.restores, "recharge", "turn"])
    conditions.rest_ends(draft, id, rule.restores)
    if rule.hit_dice_back:
        hit_dice.regain(draft, id, max(1, stats.figure(rules, draft[id], rule.hit_dice_back)))
    if rule.heal_to and (short := stats.figure(rules, draft[id], rule.heal_to) - draft[id].hp) > 0:
        healing.heal(draft, id, short, rule.title)
    if rule.clears_failures and draft[id].failures:
        draft.tell_of(draft.change(id, failures=0), "failed death saves clear.")
    has_eaten = not rule.needs_food or (not unfed and supplies.fed(draft, draft[id]))
    if rule.exhaustion_drop and draft[id].exhaustion:
        if has_eaten:
            exhaust(draft, id, draft[id].exhaustion - rule.exhaustion_drop)
        else:
            draft.tell_of(draft[id], f"unfed, so exhaustion stays at {draft[id].exhaustion}.")
    if rule.heal and draft[id].hp < draft[id].max_hp:
        creature = draft[id]
        amount = healing.with_care(rules, creature, draft.roll(rule.heal, creature).total)
        if rule.heal == "max":  # All of them, even from below zero.
            amount = creature.max_hp - creature.hp
        healing.heal(draft, id, amount, rule.title)
    if rule.ends_temp_hp and draft[id].temp_hp:
        draft.tell_of(draft.change(id, temp_hp=0), "temporary HP end.")


def exhaust(draft: Draft, id: int, level: int) -> None:
    before, rule = draft[id], draft.rules.game.exhaustion
    after = replace(before, exhaustion=max(0, min(level, rule.kills) if rule else level))
    after = replace(after, pools=pools.resized(draft.rules, after))
    text = f"exhaustion {before.exhaustion} → {after.exhaustion}."
    if after.max_hp != before.max_hp:
        text += f" Now {pools.summary(after)}."
    status.settle_saying(draft, before, after, text)
