"""Saves that the GM calls for or that are due, and what hangs on them."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.definition import Step, every_step
from tracker.model.effect import CONCENTRATING
from tracker.model.events.fights import AlreadyImmune, NobodyAffected, OutcomeWaits
from tracker.model.events.health import EffectStays
from tracker.model.intents.base import GROUP, Manner
from tracker.model.intents.fights import AnswerSaves, RollSaves
from tracker.model.pending import Hit, Outcome, SaveDue, Share
from tracker.model.refusals import Cannot, NotNow, Refused
from tracker.notation.dice import NO_VARIABLES
from tracker.notation.saves import Save
from tracker.rules.actions import saving, sparing, steps
from tracker.rules.creatures import bonuses, held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, features
from tracker.rules.health import damage


def _share(save: Save | None) -> Share:
    return "all" if not save else "half" if save.half else "none"


def with_save(
    draft: Draft,
    hit: Hit,
    action: Action,
    manner: Manner,
    follows_a_hit: bool,
    variables: dict[str, int] | None = None,
) -> Hit:
    """The hit, with the target's save rolled and with all that it brings besides damage.

    `variables` are what the action threw. They run on from one target to the next.
    """
    on_damage = None
    for part in action.damage:
        on_damage = on_damage or part.save
    if not (on_damage or action.save or action.on_hit):
        return replace(hit, on_save=(_share(None),) * len(hit.parts))
    target, source = draft[hit.target], draft.creatures.get(hit.attacker or 0)
    save = (on_damage or action.save) if follows_a_hit else (action.save or on_damage)
    shares = [
        _share(part.save or (None if follows_a_hit else action.save)) for part in action.damage
    ]
    shares += ["all"] * (len(hit.parts) - len(shares))
    on_failure = action.on_failure or ((Step(give=action.inflicts),) if action.inflicts else ())
    scene = steps.Scene(
        action.name, target.id, hit.attacker, {} if variables is None else variables
    )
    is_first = not (hit.parts or follows_a_hit)
    if action.on_hit:
        hit = replace(hit, on_hit=steps.prepared(draft, action.on_hit, scene, is_first))
    if not save:
        return replace(hit, on_save=tuple(shares))
    if action.immunity and source:
        if sparing.is_spared(draft, source, action.name, target) and not draft.force:
            draft.emit(AlreadyImmune(target, action.name))
            sure = [part for part, share in zip(hit.parts, shares, strict=True) if share == "all"]
            return replace(hit, parts=tuple(sure), on_save=(_share(None),) * len(sure))
        hit = replace(hit, immunity=(action.name, action.immunity))
    if not save.dc and source and not draft.rules.mechanics.saves_are_targets:
        save = replace(save, dc=_spell_dc(draft, source))
    against = {kind for (_, kind), share in zip(hit.parts, shares, strict=True) if share != "all"}
    against |= {step.give for step in every_step(on_failure)} | set(action.against_what)
    # A magic weapon's poison is no magic, but a spell is, whatever it does.
    against |= set(action.qualities) - ({"magic"} if follows_a_hit else set())
    result = saving.roll(draft, target, save, manner, against, source, action)
    can_be_halved = "half" in shares
    if result.none_on_save:
        shares = ["none" if share == "half" else share for share in shares]
    on_success, scene.variables["total"] = action.on_success, result.total
    is_first = is_first and not hit.on_hit
    if result.saved:
        on_success = steps.prepared(draft, on_success, scene, is_first)
    else:
        on_failure = steps.prepared(draft, on_failure, scene, is_first)
    return replace(
        hit,
        saved=result.saved,
        on_save=tuple(shares),
        half_on_failure=result.half_on_failure and can_be_halved,
        save_roll=(result.total, save.dc) if result.face else (None, save.dc),
        on_failure=on_failure,
        on_success=on_success,
    )


def _spell_dc(draft: Draft, caster: Creature) -> int:
    dc = bonuses.spell_dc(draft.rules, caster)
    if dc is None:
        raise Refused(Cannot(caster, "no spell dc"))
    return dc


def area(
    draft: Draft,
    action: Action,
    targets: list[Creature],
    manner: Manner,
    source: Creature | None = None,
    variables: Mapping[str, int] = NO_VARIABLES,
) -> list[Hit]:
    """Damage is rolled once for all, and then each target saves."""
    if len(targets) == 1 and action.against_one and GROUP not in manner.on:
        action = replace(action, against_what=action.against_what + action.against_one)
    parts = tuple((max(0, draft.roll(part.dice).total), part.type) for part in action.damage)
    hits = (
        Hit(t.id, parts, action.qualities, attacker=source.id if source else None) for t in targets
    )
    running = dict(variables)
    return [with_save(draft, hit, action, manner, False, running) for hit in hits]


@handles
def call_for(draft: Draft, intent: RollSaves) -> None:
    typed = intent.damage
    action = Action("", damage=typed.parts, save=intent.save, qualities=typed.qualities)
    hits = [
        hit for hit in area(draft, action, draft.each(intent.targets), intent.manner) if hit.parts
    ]
    if any(features.resistances_left(draft[hit.target]) for hit in hits if not hit.saved):
        hold(draft, Outcome(tuple(hits)))
    else:
        for hit in hits:
            damage.hurt(draft, hit)


@handles
def answer(draft: Draft, intent: AnswerSaves) -> None:
    for item in [draft.pending_item(id) for id in intent.items]:
        if not isinstance(item, SaveDue) or item.owner is None:
            raise Refused(NotNow("dealt with"))
        creature, saved = draft[item.owner], intent.passed
        if saved is None:
            if not item.save:
                raise Refused(NotNow("needs verdict"))
            effect = next(filter(item.is_for, creature.effects), None)
            against = {held.defined_as(draft.rules, item.effect) or item.effect}
            if effect and (effect.by or effect.is_spell) and effect.name != CONCENTRATING:
                against.add("spell")
            saved = saving.roll(draft, creature, item.save, intent.manner, against).saved
        draft.resolve(item)
        if saved == item.keeps:
            draft.emit(EffectStays(creature, item.effect))
        else:
            ending.end(draft, [creature], item.is_for)


def credited_to(outcome: Outcome, attackers: list[Creature]) -> Outcome:
    names, seen = [], []
    for attacker in attackers:
        names.append(attacker.name)
        if not attacker.hidden:
            seen.append(attacker.label)
    return replace(outcome, attackers=tuple(names), seen_attackers=tuple(seen))


def hold(draft: Draft, outcome: Outcome, is_a_follow_up: bool = False) -> None:
    """Let it wait for the GM, in place of any other. A follow-up only goes ahead of them."""
    if not is_a_follow_up:
        draft.drop_outcome()
    sparing.note(draft, outcome.hits, have_landed=False)
    if hits := tuple([hit for hit in outcome.hits if hit.parts or hit.steps or hit.on_failure]):
        draft.add_pending(replace(outcome, hits=hits))
        draft.emit(OutcomeWaits())
        return
    if any(not (hit.roll or hit.save_roll) for hit in outcome.hits):
        draft.emit(NobodyAffected(outcome.action))
    if outcome.caster:
        draft.idle_casters.add(outcome.caster)


def count_as_saved(outcome: Outcome, saved: Collection[int], others_fail: bool = False) -> Outcome:
    hits = (
        replace(hit, saved=hit.target in saved or (hit.saved and not others_fail))
        for hit in outcome.hits
    )
    return replace(outcome, hits=tuple(hits))
