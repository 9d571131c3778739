"""Applying the outcome that waits, or dropping it."""

from msgspec.structs import replace

from tracker.model.effect import Origin
from tracker.model.events.fights import (
    Dropped,
    HitLeftOut,
    OutcomeApplied,
    OutcomeWaits,
    SavesOverruled,
)
from tracker.model.intents.fights import ApplyOutcome, Dismiss
from tracker.model.pending import Hit, Outcome
from tracker.model.refusals import NotNow, OutOfRange, Refused
from tracker.rules.actions import countering, saves, sparing, steps
from tracker.rules.actions.steps import Scene
from tracker.rules.creatures import armour
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft, handles
from tracker.rules.health import damage


@handles
def apply(draft: Draft, intent: ApplyOutcome) -> None:
    outcome = draft.first_pending(Outcome)
    if not outcome:
        raise Refused(NotNow("no outcome"))
    for key, numbers in (("skip", intent.skipped), ("halve", intent.halved)):
        if numbers and max(numbers) > len(outcome.hits):
            raise Refused(OutOfRange(key, max(numbers), len(outcome.hits)))
    if intent.saved is not None:
        outcome = saves.count_as_saved(outcome, set(intent.saved), others_fail=True)
        draft.emit(SavesOverruled(tuple(draft.each(sorted(intent.saved)))))
    draft.resolve(outcome)
    landing = []
    for number, hit in enumerate(outcome.hits, 1):
        ac = armour.ac_that_stops(draft, hit, intent.ac, intent.ac_change)
        if ac is not None or number in intent.skipped:
            draft.emit(HitLeftOut(draft[hit.target], number, ac))
        else:
            landing.append(replace(hit, halved=True) if number in intent.halved else hit)
    ids = {hit.attacker: None for hit in landing}
    if attackers := [draft[id] for id in ids if id is not None and id in draft.creatures]:
        outcome = saves.credited_to(outcome, attackers)
    if landing:
        draft.emit(OutcomeApplied(outcome))
    sparing.note(draft, landing, have_landed=True)
    variables = dict(outcome.variables)
    for hit in landing:
        land(draft, hit, outcome.action, variables, outcome.origin)
    if draft.first_pending(Outcome):  # The one that this reacted to.
        draft.emit(OutcomeWaits())


def land(
    draft: Draft, hit: Hit, name: str, variables: dict[str, int], origin: Origin | None
) -> None:
    to_take = hit.steps
    if to_take:
        taken = damage.after_defences(draft.rules, draft[hit.target], hit)
        variables.update({name: 0 for name in variables if name.endswith("_damage")})
        variables.update({f"{part.type}_damage": part.dealt for part in taken})
    variables["damage"] = damage.hurt(draft, hit) if hit.parts else 0
    if hit.roll:
        variables["natural"] = hit.roll.face
        variables["margin"] = hit.roll.total - (hit.roll.needed or 0)
    if hit.save_roll:
        variables["total"] = hit.save_roll[0] or 0
    if to_take:
        kinds = set(hit.qualities) - {"magic"}
        scene = Scene(
            name, hit.target, hit.attacker, variables, kinds, qualities=hit.qualities, origin=origin
        )
        steps.run(draft, to_take, scene)
    if (
        hit.roll
        and hit.attacker in draft.creatures
        and (draft.minds(hit.attacker, "hit") or draft.minds(hit.target, "was-hit"))
    ):
        tags, on = frozenset(hit.roll.tags), frozenset(hit.roll.on)
        dealt = {"damage": variables["damage"]}
        draft.trigger(hit.attacker, "hit", Circumstances(tags, draft[hit.target], on), dealt)
        draft.trigger(hit.target, "was-hit", Circumstances(tags, draft[hit.attacker], on), dealt)


@handles
def dismiss(draft: Draft, intent: Dismiss) -> None:
    item = draft.pending_item(intent.item)
    draft.resolve(item)
    draft.emit(Dropped(item))
    if isinstance(item, Outcome):
        countering.never_takes_hold(draft, item)
