"""One attack roll, with its damage and the save that follows a hit."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.events.fights import AttackRolled, HitWithoutRoll, SpellResisted
from tracker.model.events.rolls import D20, Part
from tracker.model.intents.base import Manner
from tracker.model.pending import Hit, HitRoll
from tracker.notation import dice
from tracker.notation.damage import Damage
from tracker.rules import d20
from tracker.rules.actions import saves, saving
from tracker.rules.creatures import armour, bonuses, figures, held, modifiers, pools
from tracker.rules.creatures.modifiers import Applied, Circumstances
from tracker.rules.draft import Draft


class Strike(Struct, frozen=True):
    attacker: Creature
    action: Action
    to_hit: int
    target: Creature
    manner: Manner
    is_called: bool = False  # The player has rolled it, and says that it hit.

    @property
    def tags(self) -> frozenset[str]:
        action = self.action
        return _tags(action.ranged, self.manner.distance, action.against, action.qualities)

    @property
    def manner_of_save(self) -> Manner:
        """The GM's advantage and bonus were for the attack, and not for the save after it."""
        return replace(self.manner, advantage=None, bonus=0)

    def as_seen_by(self, creature: Creature) -> Circumstances:
        other = self.target if creature is self.attacker else self.attacker
        return saving.circumstances(self.manner, self.tags, other)


@lru_cache(maxsize=256)
def _tags(ranged: bool, distance: str, against: str, qualities: tuple[str, ...]) -> frozenset[str]:
    tags = {"ranged" if ranged else "melee", distance or ("far" if ranged else "near"), *qualities}
    tags |= set() if "spell" in qualities else {"weapon"}
    return frozenset(tags | {"manoeuvre"} if against == "cmd" else tags)


def strike(draft: Draft, attempt: Strike) -> Hit | None:
    attacker, action, target, rules = attempt.attacker, attempt.action, attempt.target, draft.rules
    selectors = ("attack", "cmb") if action.against == "cmd" else ("attack",)
    for_target = attempt.as_seen_by(target)
    applied = modifiers.to_roll(draft, attacker, selectors, attempt.as_seen_by(attacker))
    applied += modifiers.to_roll(draft, target, ("attacks-against",), for_target)
    if (certain := modifiers.named(applied, "hits")) or attempt.is_called:
        return _strike_without_roll(draft, attempt, certain)
    unguarded = bool(modifiers.named(applied, "no-dex"))
    needed = armour.armour_class(draft, target, action.against, for_target, unguarded)
    base = attempt.to_hit + (bonuses.manoeuvre_bonus(rules, attacker) if "cmb" in selectors else 0)
    roll = d20.roll(draft, base, applied, attempt.manner)
    if from_score := _from_score(draft, attempt, to_damage=False):
        roll = replace(roll, parts=(*from_score, *roll.parts))

    def lands(face: int) -> bool:
        return face == 20 or (face > 1 and (needed is None or face + roll.bonus >= needed))

    event = AttackRolled(
        attacker, action.name, target, roll, needed, action.against, lands(roll.face)
    )
    chances = [figures.worth(rules, e) for e in applied if e.modifier.mode == "miss-chance"]
    is_threat = event.hit and roll.face >= _threat(draft, action, applied)
    confirming = draft.roller.face(20) if is_threat and rules.game.critical == "confirm" else None
    event = replace(event, confirming_face=confirming)
    if event.hit and chances:
        face = draft.roller.face(100)
        event = replace(event, miss_chance=(max(chances), face), hit=face > max(chances))
    if not event.hit:
        draft.emit(event)
        return _grazed(draft, attempt) if action.half_on_miss else None
    takes_crits = any(pool.takes_crits for pool in pools.rule_for(rules, target).pools.values())
    crit = (
        lands(confirming)
        if confirming
        else is_threat and (rules.game.critical == "dice" or takes_crits)
    )
    crit = crit or bool(modifiers.named(applied, "critical"))
    crit = crit and not modifiers.named(applied, "no-critical")
    action = _with_riders(draft, attempt)
    parts, extras, qualities = _damage(draft, attempt, action, crit and not takes_crits)
    draft.emit(replace(event, crit=crit, damage=parts, extras=extras))
    return _landed(draft, attempt, action, Hit(target.id, parts, qualities, crit), roll, needed)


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
    return saves.with_save(draft, hit, action, attempt.manner_of_save, follows_a_hit=True)


def resists_spell(draft: Draft, caster: Creature, action: Action, target: Creature) -> bool:
    resistance = target.stats.figures.get("sr")
    if not resistance or "spell" not in action.qualities or action.ignores_sr or not action.harms:
        return False
    roll = d20.roll(draft, action.caster_level or caster.stats.level, ())
    draft.emit(SpellResisted(target, roll, resistance, roll.total < resistance))
    return roll.total < resistance


def _threat(draft: Draft, action: Action, applied: list[Applied]) -> int:
    if action.against == "cmd" or not action.damage:
        return 21
    lowered = (figures.worth(draft.rules, e) for e in applied if e.modifier.mode == "critical-from")
    return min([action.damage[0].threat, *lowered])


def _from_score(draft: Draft, attempt: Strike, to_damage: bool) -> list[Part]:
    """An entered bonus already includes the ability, so only a change to it is added."""
    if "weapon" not in attempt.tags or (to_damage and attempt.action.ranged):
        return []
    ability = "dex" if attempt.action.ranged else "str"
    moved = figures.shift(draft.rules, attempt.attacker, ability)
    return [Part(ability.title(), moved)] if moved else []


def _with_riders(draft: Draft, attempt: Strike) -> Action:
    """The action with the damage and the save of each trait that the GM has turned on."""
    action, attacker = attempt.action, attempt.attacker
    monster = draft.monsters.get(attacker.monster)
    if not monster or not any(trait.kind == "trait" and trait.harms for trait in monster.actions):
        return action
    now = attempt.as_seen_by(attacker)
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
    dice_times = 2 if crit and rules.game.critical == "dice" else 1
    multiplier = first.multiplier if crit and rules.game.critical == "confirm" else 1

    def amount(part: Damage) -> int:
        if part.save and part is not first:  # Poison on a blade is no part of the blow.
            return draft.roll(part.dice).total
        rolls = multiplier if part is first else 1
        return sum(draft.roll(part.dice, times=dice_times).total for _ in range(rolls))

    totals, kinds = [amount(part) for part in action.damage], [part.type for part in action.damage]
    extras = [
        replace(part, value=part.value * multiplier) for part in _from_score(draft, attempt, True)
    ]
    totals[0] += sum(part.value for part in extras)
    applied = modifiers.to_roll(
        draft, attempt.attacker, ("damage",), attempt.as_seen_by(attempt.attacker)
    )
    for each in figures.stacked(rules, applied):
        extra = d20.part_of(draft, each, dice_times)
        if not dice.is_rolled(each.modifier.value):
            extra = replace(extra, value=extra.value * multiplier)
        extras.append(extra)
        if each.modifier.damage_type:
            totals.append(extra.value)
            kinds.append(each.modifier.damage_type)
        else:
            totals[0] += extra.value
    qualities = action.qualities
    if totals[0] < 1 and rules.mechanics.weak_hits_are_nonlethal:
        totals[0] = 1
        qualities += () if any(totals[1:]) else ("nonlethal",)
    floors = (figures.worth(rules, each) for each in applied if each.modifier.mode == "at-least")
    totals[0] = max(totals[0], rules.mechanics.least_damage, *floors)
    floored = (max(0, total) for total in totals)
    return tuple(zip(floored, kinds, strict=True)), tuple(extras), qualities
