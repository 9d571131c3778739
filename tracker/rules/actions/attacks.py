"""A monster's actions and anyone's abilities. Damage waits, as an outcome, to be applied."""

from itertools import product

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.events.fights import (
    ActionTaken,
    AttackRolled,
    OptionsLeft,
    OutcomeWaits,
    ResistedTooLate,
)
from tracker.model.intents.fights import Advantage, Attack, UseReaction
from tracker.model.intents.health import UseFeature
from tracker.model.monster import Action, Monster
from tracker.model.pending import Hit, Outcome
from tracker.model.refusals import Cannot, DifferentAttacks, Refused
from tracker.notation.damage import Damage
from tracker.rules.actions import saves
from tracker.rules.creatures import figures, pools
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import features, giving


def actions_of(state: State, creature: Creature) -> list[Action]:
    """Those that have something to roll, the usual one first."""
    actions = state.monsters[creature.monster].actions if creature.monster else ()
    rolled = (a for a in actions if a.routine or a.to_hit is not None or a.save)
    return sorted(rolled, key=lambda action: (action.kind != "action", not action.routine))


@handles
def attack(draft: Draft, intent: Attack) -> None:
    first, *others = attackers = draft.each(intent.attackers)
    if other := next((found for found in others if found.monster != first.monster), None):
        raise Refused(DifferentAttacks(first, other))
    chosen = (action for action in actions_of(draft, first) if intent.action in ("", action.name))
    action = next(chosen, None)
    if not action:
        raise Refused(Cannot(first, "no attacks"))
    _act(draft, attackers, action, draft.each(intent.targets), intent.advantage)


@handles
def use(draft: Draft, intent: UseFeature) -> None:
    """Spend an ability's uses, or take the stat block's action of that name at nobody."""
    creature = draft[intent.who]
    actions = draft.monsters[creature.monster].actions if creature.monster else ()
    for action in actions:
        if action.name == intent.name and action.kind != "trait":
            _act(draft, [creature], action, [], None)
            return
    features.spend(draft, creature.id, features.named(creature, intent.name), intent.count)
    if intent.name != features.LEGENDARY_RESISTANCE:
        return
    if outcome := draft.first_pending(Outcome):
        draft.amend_pending(saves.count_as_saved(outcome, [creature.id]))
        draft.emit(OutcomeWaits())
    else:
        draft.emit(ResistedTooLate())


def _act(
    draft: Draft,
    attackers: list[Creature],
    action: Action,
    targets: list[Creature],
    advantage: Advantage,
) -> None:
    """The attacks of a routine or of a crowd go round the targets. A single one is made on each."""
    monster = draft.monsters[attackers[0].monster]
    by_name = {found.name: found for found in reversed(monster.actions)}
    routine = [by_name[name] for name in action.routine if name in by_name] or [action]
    rolled = [part for part in routine if part.to_hit is not None] or routine
    for attacker in attackers:
        if attacker.down:
            draft.refuse(Cannot(attacker, "down"))
        _pay(draft, attacker.id, monster, action)
    hits = []
    for number, (attacker, part) in enumerate(product(attackers, rolled)):
        if part.to_hit is None:
            draft.emit(ActionTaken(attacker, part.name))
            hits += saves.area(draft, part, targets, advantage) if targets else []
            continue
        goes_round = len(attackers) * len(rolled) > 1 and targets
        for target in [targets[number % len(targets)]] if goes_round else targets:
            hits += _strike(draft, attacker, part, target, advantage)
    if optional := tuple(part.name for part in routine if part not in rolled):
        draft.emit(OptionsLeft(attackers[0], optional))
    names = tuple(attacker.name for attacker in attackers)
    seen = tuple(attacker.label for attacker in attackers if not attacker.hidden)
    saves.hold(draft, Outcome(tuple(hits), action.name, names, seen))


def _pay(draft: Draft, id: int, monster: Monster, action: Action) -> None:
    if action.kind == "legendary" and (pool := draft[id].feature(features.LEGENDARY_ACTIONS)):
        features.spend(draft, id, pool, action.cost)
    if action.kind == "reaction":
        giving.use_reaction(draft, UseReaction((id,)))
    if feature := draft[id].feature(action.name):
        features.spend(draft, id, feature)
    if _is_a_breath(action):  # A dragon's two breaths share one recharge.
        for twin in filter(_is_a_breath, monster.actions):
            if feature := draft[id].feature(twin.name):
                features.put(draft, id, replace(feature, left=0))


def _is_a_breath(action: Action) -> bool:
    return bool(action.recharge) and "breath" in action.name.lower()


def _strike(
    draft: Draft, attacker: Creature, action: Action, target: Creature, advantage: Advantage
) -> list[Hit]:
    critical, bonus = draft.rules.game.critical, action.to_hit or 0
    needed = figures.ascending_ac(draft.rules, target)

    def lands(face: int) -> bool:
        return face == 20 or (face > 1 and (needed is None or face + bonus >= needed))

    d20 = draft.roller.d20(bonus, advantage)
    confirming = draft.roller.face(20) if d20.face == 20 and critical == "confirm" else None
    rolled = AttackRolled(attacker, action.name, target, d20, needed, confirming, lands(d20.face))
    if not rolled.hit:
        draft.emit(rolled)
        return []
    takes_crits = any(
        pool.takes_crits for pool in pools.rule_for(draft.rules, target).pools.values()
    )
    if confirming:
        crit = lands(confirming)
    else:
        crit = d20.face == 20 and (critical == "dice" or takes_crits)
    parts = _roll_damage(draft, action.damage, crit and not takes_crits)
    draft.emit(replace(rolled, crit=crit, damage=parts))
    rider = next((part.save for part in action.damage if part.save), action.save)
    saved = rider is not None and saves.roll(draft, target, rider, None, action.inflicts)
    shares = tuple(saves.on_save(part, None) for part in action.damage)
    return [Hit(target.id, parts, action.qualities, crit, saved, shares)] if parts else []


def _roll_damage(
    draft: Draft, parts: tuple[Damage, ...], crit: bool
) -> tuple[tuple[int, str], ...]:
    critical, rolled = draft.rules.game.critical, []
    for part in parts:
        doubled = crit and not part.save
        total = draft.roll(part.dice, times=2 if doubled and critical == "dice" else 1).total
        if doubled and critical == "confirm" and part is parts[0]:
            total += draft.roll(part.dice).total
        rolled.append((max(0, total), part.type))
    return tuple(rolled)
