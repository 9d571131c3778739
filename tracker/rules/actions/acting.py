"""Taking an action, whoever has it and however it was asked for."""

from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import OR, SELF, Action
from tracker.model.creature import Creature
from tracker.model.effect import RECHARGING, Effect
from tracker.model.events.fights import ActionTaken, ChanceRolled, OptionsLeft, Reminded
from tracker.model.intents.base import CRITICAL, Manner
from tracker.model.intents.fights import Summoned, UseReaction
from tracker.model.intents.health import Heal
from tracker.model.pending import Hit, Outcome, SpellPaid
from tracker.model.refusals import Cannot, Hindered
from tracker.rules.actions import lasting, outcomes, saves, spelling_out, striking, totals
from tracker.rules.actions.striking import Strike
from tracker.rules.creatures import held, repertoire
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, features, giving, marks
from tracker.rules.health import healing

MOST_TIMES = 100
_FOLLOW_UPS = ("reaction", "free", "bonus", "swift")  # These may answer a hit that still waits.


class Taking(Struct, frozen=True):
    actors: list[Creature]
    action: Action
    targets: list[Creature]
    manner: Manner
    summoned: Summoned = ()
    is_called: bool = False  # The player has rolled its attacks, and says that they hit.
    is_announced: bool = False
    totals: tuple[int, ...] = ()
    spell: SpellPaid | None = None


def check_able(draft: Draft, creature: Creature, action: Action, attacking: bool) -> None:
    if action.kind == "trait" or action.cue:  # These happen whether or not it can act.
        return
    if creature.down:
        if not repertoire.is_on_its_feet(draft, creature):
            draft.refuse(Cannot(creature, "down"))
        return
    profile = held.derived(draft.rules, creature).profile
    for each in profile.held if profile.is_hindered else ():
        rule = each.definition
        if each.secret and creature.pc and not attacking:
            continue  # A player may be asking, and the refusal would name it.
        if (
            rule.incapacitates
            or rule.loses_turn
            or (rule.no_attacks and attacking)
            or (rule.no_reactions and action.kind == "reaction")
        ):
            draft.refuse(Hindered(creature, held.cause(each)))
            return


def pay(draft: Draft, id: int, action: Action) -> None:
    if action.kind == "legendary" and (pool := draft[id].feature(features.LEGENDARY_ACTIONS)):
        features.spend(draft, id, pool, action.cost)
    if action.kind == "reaction":
        marks.use_reaction(draft, UseReaction((id,)))
    if feature := draft[id].feature(action.spends or action.name):
        features.spend(draft, id, feature, 1 if action.kind == "legendary" else action.cost)
        word = draft.rules.mechanics.recharge_together
        if word and feature.recharge and word in feature.name.lower():
            for twin in draft[id].features:
                if twin.recharge and word in twin.name.lower():
                    features.put(draft, id, replace(twin, left=0))
    if action.cooldown:
        wait = Effect(f"{RECHARGING} {action.spends or action.name}", secret=not draft[id].pc)
        if draft[id].effect(wait.name):
            draft.refuse(Hindered(draft[id], wait.name))
        giving.give(draft, id, wait, giving.length_of(draft, action.cooldown))


def take(draft: Draft, taking: Taking) -> None:
    """What harms waits, as an outcome, to be applied. The rest lands at once."""
    actor = taking.actors[0]
    action = spelling_out.for_creature(draft.rules, taking.action, actor)
    if action.chance < 100:
        face = draft.roller.face(100)
        draft.emit(ChanceRolled(actor, action.name, face, action.chance))
        if face > action.chance:
            return
    harms = action.harms
    taking = replace(taking, action=action, targets=_targets(draft, action, taking))
    origin = lasting.origin_of(actor, action)
    if action.concentration or action.lasts or taking.summoned:
        lasting.begin(draft, actor.id, action, bool(taking.targets), taking.summoned)
    if taking.totals:  # Only now, since they are not for the later rounds of what lasts.
        action = totals.with_totals(actor, action, taking.totals, len(taking.targets))
        taking = replace(taking, action=action)
    if action.adds_to_a_hit and _takes_up_a_critical(draft, taking):
        action = spelling_out.with_dice_doubled(action)
        taking = replace(taking, action=action)
    variables = {}
    for name, formula in action.rolls.items():
        variables[name] = draft.roll(formula, actor).total
    parts = _parts(draft, taking)
    hits, misses = _rolled(draft, taking, parts, variables)
    if harms or ("spell" in action.qualities and draft.rules.mechanics.spells_give_away):
        _give_away(draft, taking.actors)
    reminders = [part.about for part in (action, *(parts if hits else ())) if part.about]
    if reminder := " ".join(dict.fromkeys(reminders)):
        draft.emit(Reminded(reminder))
    caster = actor.id if action.concentration else None
    if harms:
        unfit = repertoire.unfit(draft, action, taking.targets) if action.only_if else ()
        outcome = Outcome(
            tuple(hits),
            action.name,
            misses=misses,
            variables=variables,
            unfit=tuple([one.id for one in unfit]),
            caster=caster,
            spell=taking.spell,
            origin=origin,
            reminder=reminder,
        )
        saves.hold(draft, saves.credited_to(outcome, taking.actors), action.kind in _FOLLOW_UPS)
        return
    if action.heal and taking.targets:
        healing.heal(draft, Heal(tuple(target.id for target in taking.targets), action.heal))
    running = dict(variables)
    for hit in hits:
        outcomes.land(draft, hit, action.name, running, origin)
    if caster:
        draft.idle_casters.add(caster)


def _takes_up_a_critical(draft: Draft, taking: Taking) -> bool:
    """Each critical hit that waits doubles one smite."""
    pairs = {(taking.actors[0].id, target.id) for target in taking.targets}
    for outcome in (item for item in draft.pending if isinstance(item, Outcome)):
        for hit in outcome.hits:
            if hit.crit and not hit.is_added_to and (hit.attacker, hit.target) in pairs:
                draft.amend_pending(outcome.with_hit(hit, replace(hit, is_added_to=True)))
                return True
    return CRITICAL in taking.manner.on


def _give_away(draft: Draft, actors: list[Creature]) -> None:
    """Only what they had before they acted ends."""
    ids = {effect.id for actor in actors for effect in actor.effects if effect.ends_on_attack}
    if ids:
        ending.end(draft, actors, lambda effect: effect.id in ids)


def _targets(draft: Draft, action: Action, taking: Taking) -> list[Creature]:
    targets = taking.targets
    if action.for_allies and not targets:
        side = taking.actors[0].foe
        targets = [c for c in draft.in_order if c.foe == side and c.takes_turns and not c.lair]
    if action.weakest_first:
        by_hp = action.weakest_first == "hp"
        return sorted(targets, key=lambda target: target.hp if by_hp else target.stats.level)
    if targets or action.harms or (action.area and action.range != SELF):
        return targets
    if any(step.lift and step.lift.kind == "spell" for step in action.on_hit):
        return []  # It is at a thing or a place, and must not undo its taker's own spells.
    is_defined = held.defined_as(draft.rules, action.name)
    does_something = action.on_hit or action.heal or action.effect or is_defined
    return taking.actors[:1] if does_something else []


def _parts(draft: Draft, taking: Taking) -> list[Action]:
    """A routine's actions. Of a choice it takes the first, unless the GM has named another."""
    actor, action = taking.actors[0], taking.action
    if not action.routine:
        return [spelling_out.with_steps(draft.rules, action)]
    by_name = repertoire.by_name(draft, actor)
    parts = []
    for entry in action.routine:
        names = entry.split(OR)
        name = next((name for name in names if name.lower() in taking.manner.on), names[0])
        if name in by_name:
            part = spelling_out.for_creature(draft.rules, by_name[name], actor)
            parts.append(spelling_out.with_steps(draft.rules, part))
    return parts or [action]


def _times(draft: Draft, action: Action) -> int:
    return max(1, min(MOST_TIMES, draft.roll(action.times).total)) if action.times else 1


def _rolled(
    draft: Draft, taking: Taking, parts: list[Action], variables: dict[str, int]
) -> tuple[list[Hit], int]:
    """The attacks of a routine or of a crowd go round the targets. A single one is made on each."""
    actors, targets, manner = taking.actors, taking.targets, taking.manner
    rolled = [part for part in parts if part.to_hit is not None] or parts
    rolls = []
    for part in rolled:
        for bonus in (part.to_hit, *part.further) * _times(draft, part):
            rolls.append((part, bonus))
    goes_round = len(actors) * len(rolls) > 1 and targets
    is_totalled = bool(taking.totals and taking.action.damage)
    hits: list[Hit] = []
    misses = 0
    after_a_hit: dict[int, Manner] = {}  # For each actor, without what adds to only one.
    for number, (actor, (part, bonus)) in enumerate(product(actors, rolls)):
        part = totals.for_hit(part, taking.totals, number) if taking.totals else part
        next_target = [targets[number % len(targets)]] if goes_round else targets
        if bonus is None:
            if variables or not (taking.is_announced or (part.times and number)):
                draft.emit(ActionTaken(actor, part.name, variables))
            aimed = next_target if part.times else targets
            hits += _reach(draft, actor, part, aimed, manner, variables)
            continue
        for target in next_target:
            # As they are now, since an earlier roll may have used an effect up.
            striker, struck = draft[actor.id], draft[target.id]
            how = after_a_hit.get(actor.id, manner)
            attempt = Strike(striker, part, bonus, struck, how, taking.is_called, is_totalled)
            hit = striking.strike(draft, attempt)
            if not hit:
                misses += 1
                continue
            hits.append(hit)
            if goes_round or len(targets) > 1:
                after_a_hit[actor.id] = _without_once(draft, actor, manner)
    if len(rolled) < len(parts):
        optional = dict.fromkeys(part.name for part in parts if part.to_hit is None)
        draft.emit(OptionsLeft(actors[0], tuple(optional)))
    return hits, misses


def _reach(
    draft: Draft,
    actor: Creature,
    action: Action,
    targets: list[Creature],
    manner: Manner,
    variables: dict[str, int],
) -> list[Hit]:
    """With no roll to hit."""
    reached = [t for t in targets if not striking.resists_spell(draft, actor, action, t)]
    return saves.area(draft, action, reached, manner, actor, variables) if reached else []


def _without_once(draft: Draft, actor: Creature, manner: Manner) -> Manner:
    once = [each.name for each in held.of(draft.rules, actor) if each.definition.once]
    return replace(manner, off=(*manner.off, *once))
