"""Casting a spell: what it costs, and the action that it comes to for this caster."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import Action, Spell
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.definition import every_step
from tracker.model.events.fights import SecondSlotSpent, SpellCast
from tracker.model.intents.fights import Cast
from tracker.model.pending import SpellPaid
from tracker.model.refusals import Cannot, CannotCast, Hindered, Refused
from tracker.notation.values import by_identity
from tracker.rules.actions import acting, spelling_out
from tracker.rules.actions.acting import Taking
from tracker.rules.creatures import figures, held, modifiers, repertoire, spells
from tracker.rules.creatures.spells import Caster, Known
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import features
from tracker.rules.rests import resting


class Plan(Struct, frozen=True):
    """How one creature would cast one spell."""

    action: Action
    level: int
    caster: Caster
    entry: Known | None


def plan(state: State, intent: Cast) -> Plan:
    creature, spell, rules = state.creatures[intent.who], intent.spell, state.rules
    entry = spells.entry_for(state, creature, spell.name, intent.via)
    known = held.derived(rules, creature).memo_of_modifiers
    key = plan, id(spell), id(entry), creature.monster, intent.caster_level
    if key not in known:  # With them kept, their ids stay theirs.
        known[key] = spells.caster(state, creature, spell, entry, intent.caster_level), spell, entry
    caster: Caster = known[key][0]
    level = intent.level
    if level is None:
        level = (
            caster.spell_level
            if intent.free or (intent.via and not entry)
            else spells.level_to_cast(creature, caster, entry)
        )
    variables = caster.variables | {"slot": max(level, spell.level)}
    for name in spelling_out.variables_in(spell) or ():
        if name not in variables:
            variables[name] = figures.figure(rules, creature, name)
    dc = 0 if rules.mechanics.saves_are_targets else caster.dc or 0
    filled = spelling_out.filled(spell, variables, dc)
    action = _as_cast(filled, caster.variables["caster_level"], caster.to_hit, level)
    return Plan(action, level, caster, entry)


@by_identity
def _as_cast(spell: Spell, caster_level: int, to_hit: int | None, level: int) -> Action:
    action = replace(spelling_out.as_action(spell), caster_level=caster_level, cast_at=level)
    return action if to_hit is None else spells.with_attack(action, to_hit)


@handles
def cast(draft: Draft, intent: Cast) -> None:
    creature, targets, how = draft[intent.who], draft.each(intent.targets), plan(draft, intent)
    action, entry = how.action, how.entry
    if how.level < how.caster.spell_level:
        raise Refused(CannotCast(creature, action.name, "too low", how.caster.spell_level))
    is_called = bool(intent.totals) and not draft.roller.typed
    if action.attack and is_called:
        action = spells.with_attack(action, 0)
    if _lacks_figures(draft, how, action):
        raise Refused(Cannot(creature, "no spell dc"))
    if not (entry or creature.pc or intent.free) and spells.known(draft, creature):
        draft.refuse(CannotCast(creature, action.name, "unknown"))
    # A class's feature may cast it too, and then takes the place of a slot.
    feature = None if entry else repertoire.by_name(draft, creature).get(intent.via)
    cost = (entry and entry.via) or feature or Action("", action.kind)
    acting.check_able(draft, creature, cost, attacking=bool(targets) and action.harms)
    if bar := barred_by(draft, creature, intent.spell):
        draft.refuse(Hindered(creature, held.cause(bar)))
    raised = how.level if how.level > how.caster.spell_level else 0
    draft.emit(SpellCast(creature, action.name, raised))
    acting.pay(draft, creature.id, cost)
    slot = "" if intent.free or feature else _spend(draft, draft[creature.id], how)
    if slot and draft.rules.mechanics.one_slot_a_turn:
        _count_slot(draft, creature)
    resting.disturb_one(draft, creature.id)
    draft.trigger(creature.id, "cast", modifiers.PLAIN, {"spell_level": how.level})
    taking = Taking(
        [draft[creature.id]],
        action,
        targets,
        intent.manner,
        intent.summoned,
        is_called=is_called,
        is_announced=True,
        totals=intent.totals,
        spell=SpellPaid(creature.id, how.level, slot),
    )
    acting.take(draft, taking)


def barred_by(state: State, creature: Creature, spell: Spell) -> held.Held | None:
    """A spell whose components are not given is taken to need words."""
    for each in held.of(state.rules, creature):
        if each.definition.no_spells or (
            each.definition.no_speech and (spell.components or "V").startswith("V")
        ):
            return each
    return None


def _count_slot(draft: Draft, creature: Creature) -> None:
    if not (combat := draft.combat):
        return
    if creature.id in combat.spent_a_slot:
        draft.emit(SecondSlotSpent(creature))
    else:
        draft.combat = replace(combat, spent_a_slot=(*combat.spent_a_slot, creature.id))


def _lacks_figures(state: State, how: Plan, action: Action) -> bool:
    if how.caster.dc and how.caster.to_hit is not None:
        return False
    parts = [action, *filter(None, [action.later])]
    if any(part.attack for part in parts):
        return True
    steps = (step for part in parts for step in every_step(part.steps))
    has_save = any(part.save for part in parts) or any(step.save_ends for step in steps)
    return has_save and not how.caster.dc and not state.rules.mechanics.saves_are_targets


def _spend(draft: Draft, creature: Creature, how: Plan) -> str:
    """Gives the slot, if it took one. One that has no slots at all is not counting them."""
    if how.entry and not how.entry.takes_slot:
        if feature := creature.feature(how.entry.feature):
            features.spend(draft, creature.id, feature)
        return ""
    slots = spells.slots(creature)
    if not (how.level and slots):
        return ""
    left = [(level, slot) for level, slot in slots if slot.left and level >= how.level]
    if left and left[0][0] == how.level:
        features.spend(draft, creature.id, left[0][1])
        return left[0][1].name
    higher = left[0][0] if left else 0
    draft.refuse(CannotCast(creature, how.action.name, "no slot", how.level, higher))
    return ""
