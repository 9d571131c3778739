"""Rolling a monster's actions and anyone's saves. The damage waits, as an offer, to be applied."""

from collections.abc import Iterable
from itertools import product
from typing import Literal

from msgspec.structs import replace

from tracker.rules import damage, endings, features, pools, stats, turns
from tracker.rules.campaign import Campaign, Hit, Offer, Reminder
from tracker.rules.creature import Creature, Feature
from tracker.rules.draft import Draft
from tracker.rules.monster import Action, Damage, Monster, Save
from tracker.rules.text import listed

D20 = Literal["d20", "2d20kh1", "2d20kl1"]


def actions_of(state: Campaign, creature: Creature) -> list[Action]:
    """Those that have something to roll, the usual one first."""
    actions = state.blocks[creature.block].actions if creature.block else ()
    rolled = [one for one in actions if one.routine or one.to_hit is not None or one.save]
    return sorted(rolled, key=lambda one: (one.kind != "action", not one.routine))


def _d20(draft: Draft, die: D20) -> tuple[int, str]:
    """The face that counts, and how to show it."""
    roll = draft.roll(die)
    edge = "advantage" if die == "2d20kh1" else "disadvantage"
    faces = ",".join(map(str, roll.faces))
    return roll.total, faces if die == "d20" else f"{edge} ({faces}) {roll.total}"


def roll_save(
    draft: Draft, creature: Creature, save: Save, die: D20 = "d20", inflicts: str = ""
) -> bool:
    face, shown = _d20(draft, die)
    bonus = stats.save_bonus(draft.rules, creature, save.ability)
    saved = face + bonus >= save.dc
    outcome = "saved" if saved else "failed"
    if inflicts and not saved:
        immune = inflicts in creature.defences.conditions
        outcome += f", but cannot be {inflicts}" if immune else f": give it {inflicts}"
    if not saved and (left := features.resistances_left(creature)):
        outcome += f" ({features.LEGENDARY_RESISTANCE}: {left} left)"
    sums = f"{save.ability.title()} save {shown}{bonus:+} = {face + bonus} against DC {save.dc}"
    draft.tell_of(creature, f"{sums}, {outcome}.", False)
    return saved


def answer(draft: Draft, reminder: Reminder, saved: bool) -> None:
    """Settle a save to keep concentration, or one to end a condition."""
    creature = draft[reminder.who or 0]
    draft.forget(reminder)
    if saved == (reminder.kind == "save"):
        endings.end(draft, [creature], lambda held: held.name == reminder.condition)
    else:
        draft.tell_of(creature, f"still {reminder.condition}.", False)


def _on_save(part: Damage, save: Save | None) -> Literal["all", "half", "none"]:
    against = part.save or save
    return "all" if not against else "half" if against.half else "none"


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


def area(draft: Draft, action: Action, targets: list[Creature], die: D20 = "d20") -> list[Hit]:
    """One damage roll for all, and then a save for each."""
    parts = _roll_damage(draft, action.damage, crit=False)
    on_save = tuple(_on_save(part, action.save) for part in action.damage)
    save = action.save or next((part.save for part in action.damage if part.save), None)
    saved = [
        bool(save and roll_save(draft, target, save, die, action.inflicts)) for target in targets
    ]
    hits = zip(targets, saved, strict=True)
    return [Hit(one.id, parts, action.qualities, False, ok, on_save) for one, ok in hits if parts]


def _strike(draft: Draft, who: Creature, action: Action, target: Creature, die: D20) -> list[Hit]:
    critical, bonus = draft.rules.game.critical, action.to_hit or 0
    needed = stats.ascending_ac(draft.rules, target)

    def lands(face: int) -> bool:
        return face == 20 or (face > 1 and (needed is None or face + bonus >= needed))

    face, shown = _d20(draft, die)
    against = f"AC {target.ac}" if target.ac is not None else "an unknown AC"
    against += f" [{needed}]" if needed != target.ac else ""
    text = f"{action.name} at {target.name}, {shown}{bonus:+} = {face + bonus} against {against}"
    crit = face == 20 and critical == "dice"
    if face == 20 and critical == "confirm":
        second = draft.roller.face(20)
        crit, text = lands(second), f"{text}, and {second}{bonus:+} to confirm"
    if not lands(face):
        draft.tell_of(who, f"{text}: miss.", False)
        return []
    takes_crits = any(pool.takes_crits for pool in pools.model(draft.rules, target).pools.values())
    crit = crit or (face == 20 and takes_crits and critical == "none")
    parts = _roll_damage(draft, action.damage, crit and not takes_crits)
    amounts = " + ".join(f"{amount} {kind}".strip() for amount, kind in parts)
    outcome = ("critical hit" if crit else "hit") + (f", {amounts}" if parts else "")
    draft.tell_of(who, f"{text}: {outcome}.", False)
    rider = next((part.save for part in action.damage if part.save), action.save)
    saved = bool(rider and roll_save(draft, target, rider, "d20", action.inflicts))
    on_save = tuple(_on_save(part, None) for part in action.damage)
    return [Hit(target.id, parts, action.qualities, crit, saved, on_save)] if parts else []


def _pay(draft: Draft, id: int, monster: Monster, action: Action) -> None:
    if action.kind == "legendary" and (
        pool := features.named(draft[id], features.LEGENDARY_ACTIONS)
    ):
        features.use(draft, id, pool, action.cost)
    if action.kind == "reaction":
        turns.react(draft, id)
    if feature := features.named(draft[id], action.name):
        features.use(draft, id, feature)
    # A dragon's two breaths share one recharge.
    for twin in monster.actions if action.recharge and "breath" in action.name.lower() else ():
        shared = twin is not action and twin.recharge and "breath" in twin.name.lower()
        if shared and (feature := features.named(draft[id], twin.name)):
            features.define(draft, id, replace(feature, left=0))


def act(
    draft: Draft, attackers: list[Creature], action: Action, targets: list[Creature], die: D20
) -> None:
    """Several blows, of one routine or of a crowd, go round the targets. One is made on each."""
    monster = draft.state.blocks[attackers[0].block]
    by_name = {one.name: one for one in reversed(monster.actions)}
    routine = [by_name[name] for name in action.routine if name in by_name] or [action]
    blows = [blow for blow in routine if blow.to_hit is not None] or routine
    for who in attackers:
        if who.down:
            draft.refuse(f"{who.name} is {who.status}.")
        _pay(draft, who.id, monster, action)
    hits = []
    for number, (who, blow) in enumerate(product(attackers, blows)):
        shared = blow.to_hit is not None and len(attackers) * len(blows) > 1 and targets
        aimed = [targets[number % len(targets)]] if shared else targets
        if blow.to_hit is None:
            draft.tell_of(who, f"{blow.name}.", False)
            hits += area(draft, blow, aimed, die) if aimed else []
        else:
            hits += [hit for target in aimed for hit in _strike(draft, who, blow, target, die)]
    if optional := [blow.name for blow in routine if blow not in blows]:
        draft.tell_of(attackers[0], f"may also use {listed(optional)}.", False)
    names = listed((who.name for who in attackers), most=3)
    seen = listed((who.public_name for who in attackers if not who.hidden), most=3)
    offer(draft, f"{names}'s {action.name}", hits, seen and f"{seen}'s {action.name} lands.")


def offer(draft: Draft, source: str, hits: list[Hit], public: str = "") -> None:
    draft.drop_offer()
    draft.set(offer=Offer(source, tuple(hits), public) if hits else None)


def outlook(state: Campaign) -> str:
    """What applying the offer would do to each target, defences included."""
    totals: dict[int, int] = {}
    for hit in state.offer.hits if state.offer else ():
        through = damage.after_defences(state.rules.game, state.creatures[hit.target], hit)[0]
        totals[hit.target] = totals.get(hit.target, 0) + sum(through.values())
    return listed((f"{n} to {state.creatures[id].name}" for id, n in totals.items()), most=6)


def count_as_saved(draft: Draft, saved: set[int], others_fail: bool = False) -> None:
    if waiting := draft.state.offer:
        hits = (
            replace(h, saved=h.target in saved or (h.saved and not others_fail))
            for h in waiting.hits
        )
        draft.set(offer=replace(waiting, hits=tuple(hits)))


def use_feature(draft: Draft, id: int, feature: Feature, count: int = 1) -> None:
    """A Legendary Resistance also turns the save against the damage that is waiting."""
    features.use(draft, id, feature, count)
    if feature.name != features.LEGENDARY_RESISTANCE:
        return
    if draft.state.offer:
        count_as_saved(draft, {id})
    else:
        draft.tell(
            "Damage that is already dealt stays. To halve it, undo back to the save.", kind="alert"
        )


def land(draft: Draft, hits: Iterable[Hit]) -> None:
    for hit in hits:
        damage.hurt(draft, hit)
