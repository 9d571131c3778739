"""One attack roll, with its damage and the save that follows a hit."""

from functools import lru_cache

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.definition import Mode
from tracker.model.events.fights import AttackRolled, HitWithoutRoll, SpellResisted
from tracker.model.events.health import EffectGiven
from tracker.model.events.rolls import D20, Part
from tracker.model.intents.base import Manner
from tracker.model.pending import Hit, HitRoll
from tracker.notation import dice
from tracker.notation.values import Ability
from tracker.rules import d20
from tracker.rules.actions import saves, saving
from tracker.rules.creatures import armour, bonuses, figures, held, modifiers, pools
from tracker.rules.creatures.modifiers import Applied
from tracker.rules.draft import Draft
from tracker.rules.effects import ending


class Strike:
    """One attempt to hit."""

    def __init__(
        self,
        attacker: Creature,
        action: Action,
        to_hit: int,
        target: Creature,
        manner: Manner,
        is_called: bool = False,
        is_totalled: bool = False,
    ) -> None:
        self.attacker, self.action, self.to_hit = attacker, action, to_hit
        self.target, self.manner = target, manner
        self.is_called = is_called  # The player has rolled it, and says that it hit.
        self.is_totalled = is_totalled  # The player has added up its damage, buffs and all.
        self.tags = _tags(action.ranged, manner.distance, action.against, action.qualities)
        self.for_attacker = saving.circumstances(manner, self.tags, target)
        self.for_target = replace(self.for_attacker, other=attacker)


@lru_cache(maxsize=256)
def _tags(ranged: bool, distance: str, against: str, qualities: tuple[str, ...]) -> frozenset[str]:
    tags = {"ranged" if ranged else "melee", distance or ("far" if ranged else "near"), *qualities}
    tags |= set() if "spell" in qualities else {"weapon"}
    return frozenset(tags | {"manoeuvre"} if against == "cmd" else tags)


def strike(draft: Draft, attempt: Strike) -> Hit | None:
    attacker, action, target, rules = attempt.attacker, attempt.action, attempt.target, draft.rules
    is_manoeuvre = action.against == "cmd"
    selectors = ("attack", "cmb") if is_manoeuvre else ("attack",)
    applied = modifiers.to_roll(draft, attacker, selectors, attempt.for_attacker)
    applied += modifiers.to_roll(draft, target, ("attacks-against",), attempt.for_target)
    modes = [each.modifier.mode for each in applied] if applied else []
    if "hits" in modes or attempt.is_called:
        return _strike_without_roll(draft, attempt, modifiers.named(applied, "hits"))

    needed = armour.armour_class(
        draft, target, action.against, attempt.for_target, flat_footed="no-dex" in modes
    )
    base = attempt.to_hit + (bonuses.manoeuvre_bonus(rules, attacker) if is_manoeuvre else 0)
    roll = d20.roll(draft, base, applied, attempt.manner)
    if from_score := _from_score(draft, attempt, to_damage=False):
        roll = replace(roll, parts=(*from_score, *roll.parts))
    lands = _lands(roll.face, roll, needed)
    event = AttackRolled(attacker, action.name, target, roll, needed, action.against, lands)

    is_threat = lands and roll.face >= _threat(draft, action, applied)
    if is_threat and rules.game.critical == "confirm":
        event = replace(event, confirming_face=draft.roller.face(20))
    if lands and "miss-chance" in modes:
        chance = max(_worths(draft, applied, "miss-chance"))
        face = draft.roller.face(100)
        event = replace(event, miss_chance=(chance, face), hit=face > chance)
    if not event.hit:
        draft.emit(event)
        if "miss-chance" in modes:
            short_by = 0 if lands else max(1, (needed or 0) - roll.total)
            _lose_a_decoy(draft, target, modifiers.named(applied, "miss-chance"), short_by)
        return _grazed(draft, attempt) if action.half_on_miss else None

    crit = (is_threat and _is_confirmed(draft, event)) or "critical" in modes
    crit = crit and "no-critical" not in modes
    action = _with_riders(draft, attempt)
    is_multiplied = crit and not _has_a_pool_for_crits(draft, target)
    parts, extras, qualities = _damage(draft, attempt, action, is_multiplied)
    draft.emit(replace(event, crit=crit, damage=parts, extras=extras))
    return _landed(draft, attempt, action, Hit(target.id, parts, qualities, crit), roll, needed)


def _lose_a_decoy(draft: Draft, target: Creature, names: tuple[str, ...], short_by: int) -> None:
    decoys = [
        each.given[0]
        for each in held.of(draft.rules, target)
        if each.name in names and each.given and each.definition.decoy is not None
        if short_by <= each.definition.decoy
    ]
    if not decoys:
        return
    fewer = replace(decoys[0], count=decoys[0].count - 1)
    if fewer.count > 0:
        effects = tuple(fewer if effect.id == fewer.id else effect for effect in target.effects)
        draft.update_with(replace(target, effects=effects), EffectGiven, fewer)
    else:
        ending.end(draft, [target], lambda effect: effect.id == fewer.id)


def _lands(face: int, roll: D20, needed: int | None) -> bool:
    """Whether this face would hit, with that roll's bonus."""
    return face == 20 or (face > 1 and (needed is None or face + roll.bonus >= needed))


def _is_confirmed(draft: Draft, threat: AttackRolled) -> bool:
    if threat.confirming_face:
        return _lands(threat.confirming_face, threat.roll, threat.needed)
    return draft.rules.game.critical == "dice" or _has_a_pool_for_crits(draft, threat.target)


def _has_a_pool_for_crits(draft: Draft, target: Creature) -> bool:
    return any(pool.takes_crits for pool in pools.rule_for(draft.rules, target).pools.values())


def _worths(draft: Draft, applied: list[Applied], mode: Mode) -> list[int]:
    return [figures.worth(draft.rules, each) for each in applied if each.modifier.mode == mode]


def _grazed(draft: Draft, attempt: Strike) -> Hit:
    parts, _, qualities = _damage(draft, attempt, attempt.action, crit=False)
    return Hit(attempt.target.id, parts, qualities, halved=True, attacker=attempt.attacker.id)


def _strike_without_roll(draft: Draft, attempt: Strike, causes: tuple[str, ...]) -> Hit | None:
    action, target = _with_riders(draft, attempt), attempt.target
    parts, _, qualities = _damage(draft, attempt, action, crit=False)
    draft.emit(HitWithoutRoll(attempt.attacker, action.name, target, causes, parts))
    return _landed(draft, attempt, action, Hit(target.id, parts, qualities))


def _landed(
    draft: Draft,
    attempt: Strike,
    action: Action,
    hit: Hit,
    roll: D20 | None = None,
    needed: int | None = None,
) -> Hit | None:
    """What follows any hit: spell resistance, and the target's save."""
    attacker, target = attempt.attacker, attempt.target
    if resists_spell(draft, attacker, action, target):
        return None
    face, total = (roll.face, roll.total) if roll else (0, 0)
    ac, tags = armour.armour_class(draft, target), tuple(sorted(attempt.tags))
    kept = HitRoll(face, total, needed, ac, tags, attempt.manner.on)
    hit = replace(hit, attacker=attacker.id, roll=kept)
    # The GM's advantage and bonus were for the attack, and not for the save after it.
    manner = replace(attempt.manner, advantage=None, bonus=0)
    return saves.with_save(draft, hit, action, manner, follows_a_hit=True)


def resists_spell(draft: Draft, caster: Creature, action: Action, target: Creature) -> bool:
    resistance = target.stats.figures.get("sr")
    if not resistance or "spell" not in action.qualities or action.ignores_sr or not action.harms:
        return False
    for _, event in draft.events:  # One check serves all the rays of a casting.
        if isinstance(event, SpellResisted) and event.creature.id == target.id:
            return event.resisted
    roll = d20.roll(draft, action.caster_level or caster.stats.level, ())
    draft.emit(SpellResisted(target, roll, resistance, roll.total < resistance))
    return roll.total < resistance


def _threat(draft: Draft, action: Action, applied: list[Applied]) -> int:
    if action.against == "cmd" or not action.damage:
        return 21
    usual = action.damage[0].threat
    return min([usual, *_worths(draft, applied, "critical-from")]) if applied else usual


def _from_score(draft: Draft, attempt: Strike, to_damage: bool) -> list[Part]:
    """An entered bonus already includes the ability, so only a change to it is added."""
    if "weapon" not in attempt.tags:
        return []
    ability: Ability = "dex" if attempt.action.ranged else "str"
    moved = figures.shift(draft.rules, attempt.attacker, ability)
    if moved and to_damage:
        entered = figures.entered_modifier(draft.rules, attempt.attacker, ability)
        now, was = (
            bonuses.to_damage(draft.rules, attempt.action, n) for n in (entered + moved, entered)
        )
        moved = now - was
    return [Part(ability.title(), moved)] if moved else []


def _with_riders(draft: Draft, attempt: Strike) -> Action:
    """The action with the damage and the save of each trait that the GM has turned on."""
    action, attacker = attempt.action, attempt.attacker
    monster = draft.monsters.get(attacker.monster)
    if not (monster and held.derived(draft.rules, attacker).profile.has_rider):
        return action
    now = attempt.for_attacker
    on = {
        e.name
        for e in held.of(draft.rules, attacker)
        if e.definition.rider and modifiers.is_on(e, now)
    }
    for trait in monster.actions if on else ():
        if trait.kind == "trait" and held.trait_name(draft.rules, trait.name) in on:
            usual = action.damage[0].type if action.damage else ""
            more = tuple(replace(part, type=part.type or usual) for part in trait.damage)
            action = replace(action, damage=(*action.damage, *more))
            if trait.save and not action.save:
                action = replace(
                    action, save=trait.save, inflicts=trait.inflicts, on_failure=trait.on_failure
                )
    return action


def _damage(
    draft: Draft, attempt: Strike, action: Action, crit: bool
) -> tuple[tuple[tuple[int, str], ...], tuple[Part, ...], tuple[str, ...]]:
    """Each amount and its type, what effects added to them, and the hit's qualities."""
    if not action.damage:
        return (), (), action.qualities
    rules, first = draft.rules, action.damage[0]
    applied = modifiers.to_roll(draft, attempt.attacker, ("damage",), attempt.for_attacker)
    qualities = action.qualities
    for each in applied:
        qualities += tuple(word for word in each.modifier.qualities if word not in qualities)
    if attempt.is_totalled:
        return tuple((draft.roll(p.dice).total, p.type) for p in action.damage), (), qualities
    dice_times = 2 if crit and rules.game.critical == "dice" else 1
    multiplier = first.multiplier if crit and rules.game.critical == "confirm" else 1

    totals, kinds, extras = [], [], []
    for part in action.damage:
        is_the_blow = part is first or not part.save  # Poison on a blade is no part of it.
        total = 0
        for _ in range(multiplier if part is first else 1):
            total += draft.roll(part.dice, times=dice_times if is_the_blow else 1).total
        totals.append(total)
        kinds.append(part.type)
    for extra in _from_score(draft, attempt, to_damage=True):
        extras.append(replace(extra, value=extra.value * multiplier))
        totals[0] += extras[-1].value

    for each in figures.stacked(rules, applied) if applied else ():
        if each.modifier.value == "0":
            continue
        extra = d20.part_of(draft, each, dice_times)
        if not dice.is_rolled(each.modifier.value):
            extra = replace(extra, value=extra.value * multiplier)
        extras.append(extra)
        if each.modifier.damage_type:
            totals.append(extra.value)
            kinds.append(each.modifier.damage_type)
        else:
            totals[0] += extra.value
    for each in applied:
        if each.modifier.mode == "times":
            extras.append(Part(each.name, totals[0] * (figures.worth(rules, each) - 1)))
            totals[0] += extras[-1].value

    if totals[0] < 1 and rules.mechanics.weak_hits_are_nonlethal:
        totals[0] = 1
        qualities += () if any(totals[1:]) else ("nonlethal",)
    totals[0] = max(totals[0], rules.mechanics.least_damage, *_worths(draft, applied, "at-least"))
    parts = [(max(0, total), kind) for total, kind in zip(totals, kinds, strict=True)]
    return tuple(parts), tuple(extras), qualities
