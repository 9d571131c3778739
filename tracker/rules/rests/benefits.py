"""What a finished rest gives, in the order that it gives it."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.model.effect import DRAINED
from tracker.model.events.health import HealedByRest
from tracker.model.events.time import StaysExhausted
from tracker.model.intents.base import Ids
from tracker.model.intents.health import Exhaust
from tracker.model.pending import HitDiceToSpend
from tracker.notation.values import ABILITIES, RestKind
from tracker.rules import supplies
from tracker.rules.creatures import figures
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, exhaustion, expiry, features, restoring
from tracker.rules.health import dying, healing, recovery
from tracker.rules.rests import hit_dice


def grant(draft: Draft, kind: RestKind, earners: Ids, unfed: Collection[int]) -> None:
    living = [earner.id for earner in draft.present(earners)]
    for id in living:
        _benefit(draft, id, kind, id in unfed)
        upkeep = draft[id].upkeep
        draft.update(
            replace(draft[id], upkeep=replace(upkeep, rested=upkeep.rested | {kind: draft.now}))
        )
    if draft.rules.rests.kinds[kind].spend_limit:
        # A spell gives its rest to one after another.
        window = draft.first_pending(HitDiceToSpend)
        others = window.spent if window and (window.rest, window.since) == (kind, draft.now) else {}
        draft.drop_pending(lambda item: isinstance(item, HitDiceToSpend))
        draft.add_pending(HitDiceToSpend(kind, others | dict.fromkeys(living, 0)))


def _benefit(draft: Draft, id: int, kind: RestKind, unfed: bool) -> None:
    rules, rule = draft.rules, draft.rules.rests.kinds[kind]

    def heal(amount: int) -> None:
        draft.update_with(healing.healed(rules, draft[id], amount), HealedByRest, kind)

    features.restore(draft, id, [*rule.restores, "recharge", "turn"])
    expiry.rest_ends(draft, id, rule.restores)
    if rule.ends_drain:
        ending.end(draft, [draft[id]], lambda effect: effect.name == DRAINED)
        if lost := sum(sum(effect.losses.values()) for effect in draft[id].effects):
            restoring.regain_scores(draft, id, dict.fromkeys(ABILITIES, lost))
    if rule.hit_dice_back:
        hit_dice.regain(
            draft, draft[id], max(1, figures.figure(rules, draft[id], rule.hit_dice_back))
        )
    if (
        rule.heal_to
        and (short := figures.figure(rules, draft[id], rule.heal_to) - draft[id].hp) > 0
    ):
        heal(short)
    if rule.clears_failures and draft[id].health.failures:
        dying.clear_failures(draft, draft[id], by_rest=True)
    has_eaten = not rule.needs_food or (not unfed and supplies.fed(draft, draft[id]))
    if rule.exhaustion_drop and (level := draft[id].health.exhaustion):
        if has_eaten:
            exhaustion.exhaust(draft, Exhaust((id,), level - rule.exhaustion_drop))
        else:
            draft.emit(StaysExhausted(draft[id]))
    if rule.heal and (missing := draft[id].max_hp - draft[id].hp) > 0:
        rolled = healing.with_care(rules, draft[id], draft.roll(rule.heal, draft[id]).total)
        heal(missing if rule.heal == "max" else rolled)  # "max" is all, even from below zero.
    recovery.catch_up_shields(draft, id)
    if kind != "short" and (points := rules.mechanics.scores_back_a_night):
        restoring.regain_scores(
            draft, id, dict.fromkeys(ABILITIES, healing.with_care(rules, draft[id], points))
        )
    draft.trigger(id, "rested", Circumstances(frozenset((kind, *rule.restores))))
    if rule.ends_temp_hp and draft[id].health.temp:
        healing.end_temporary(draft, id)
