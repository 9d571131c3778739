"""Choosing what a fighter does, and to whom."""

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature, Stats, blank_creature
from tracker.model.effect import CONCENTRATING
from tracker.model.intents.base import Manner
from tracker.model.intents.fights import Attack, Cast
from tracker.rules.actions import casting, sparing
from tracker.rules.creatures import classes, held, repertoire, spells
from tracker.rules.rolls.roller import Roller
from tracker.simulation import options, worth
from tracker.simulation.jobs import Assumptions, Kit
from tracker.simulation.options import Option
from tracker.simulation.worth import Worth

# Something scarce is spent only if it is worth so many times what can be had for nothing.
_THRIFT = {"freely": 1.25, "sparingly": 2.5}
_TURNS_EACH = 4  # That a creature can expect in a fight.
_ALONE = Manner()
# An attack that kills outright counts as this one's hit points.
_DUMMY = replace(blank_creature("", 1000), stats=Stats(ac=14))


class Choice(Struct):
    option: Option
    intent: Attack | Cast


class Fighter(Struct):
    """What has been worked out for one kind of creature, or for one character."""

    model: Creature
    parts: dict[str, list[Option]]
    cures: list[Option]
    helped: Manner  # While an ally is up.
    worths: dict[tuple[Option, object], Worth] = {}
    granted: dict[bytes, Option] = {}


def kind_of(creature: Creature) -> object:
    """Creatures for which this is equal fight alike."""
    if creature.monster and not creature.actions and creature.side != "pc":
        return creature.monster, creature.stats.ac
    return creature.id


class Tactics:
    """All that it remembers follows from `table` and the stat blocks, and from no fight's dice."""

    def __init__(self, table: Campaign, kit: Kit, assumptions: Assumptions) -> None:
        self.table, self.kit, self.assumptions = table, kit, assumptions
        self._fighters: dict[object, Fighter] = {}
        self._threats: dict[object, float] = {}
        for creature in table.in_order:
            self.fighter(table, creature)

    def fighter(self, state: Campaign, creature: Creature) -> Fighter:
        known = self._fighters.get(kind_of(creature))
        if known is None:
            model = worth.fresh(creature, state)
            alone = replace(state, creatures={model.id: model}, order=(model.id,))
            found = options.of(alone, model, self.kit)
            parts: dict[str, list[Option]] = {}
            for option in found:
                if not option.heals:
                    parts.setdefault(option.part, []).append(option)
            cures = sorted((o for o in found if o.heals), key=lambda o: (o.part != "bonus", o.slot))
            traits = {each.name for each in held.of(state.rules, model)}
            helped = Manner(on=tuple(name for name in self.kit.with_an_ally if name in traits))
            known = self._fighters[kind_of(creature)] = Fighter(model, parts, cures, helped)
        return known

    def worth(self, state: Campaign, fighter: Fighter, option: Option, target: Creature) -> Worth:
        key = option, kind_of(target)
        if key not in fighter.worths:
            other = self.fighter(state, target).model
            other = replace(other, id=fighter.model.id + 1)  # Models of two fights may share one.
            table = replace(self.table, monsters=state.monsters)
            fighter.worths[key] = worth.against(table, option, fighter.model, other, fighter.helped)
        return fighter.worths[key]

    def threat(self, state: Campaign, creature: Creature) -> float:
        """The harm that it could do in a turn, to one like itself with no defences."""
        kind = kind_of(creature)
        if kind not in self._threats:
            fighter = self.fighter(state, creature)
            dummy = replace(_DUMMY, id=fighter.model.id + 1)
            table = replace(self.table, monsters=state.monsters)
            actions = fighter.parts.get("action", ())
            free = [option for option in actions if not option.slot]
            worths = (worth.against(table, o, fighter.model, dummy, fighter.helped) for o in free)
            most = max([1.0, *(found.damage for found in worths)])
            self._threats[kind] = most * 2 if len(free) < len(actions) else most
        return self._threats[kind]

    def in_order(
        self, state: Campaign, actor: Creature, enemies: list[Creature], whim: Roller
    ) -> list[Creature]:
        """Whom it would rather attack, first. Those who cannot fight back can wait."""
        if len(enemies) < 2:
            return enemies
        if actor.side != "foe":
            ranked = sorted(enemies, key=lambda foe: foe.hp / self.threat(state, foe))
        elif self.assumptions.picks == "random":
            first = whim.chance(len(enemies), "") - 1
            return enemies[first:] + enemies[:first]
        else:
            toughest = self.assumptions.picks == "toughest"
            return sorted(enemies, key=lambda other: other.hp, reverse=toughest)
        if any(foe.effects for foe in ranked):
            ranked.sort(key=lambda foe: _can_wait(state, foe))
        return ranked

    def caught(self, option: Option, count: int) -> int:
        """How many of so many enemies it reaches."""
        if not option.area:
            return min(option.most, count)
        usual = min(option.area, max(2, (count + 1) // 2))
        most = option.most if option.most > 1 else count
        return min(self.assumptions.catches or usual, most, count)

    def options_for(self, fighter: Fighter, actor: Creature, part: str) -> list[Option]:
        found = fighter.parts.get(part, [])
        for effect in actor.effects:
            if effect.grants and effect.grants.harms:
                key = encode(effect.grants)
                if key not in fighter.granted:
                    fighter.granted[key] = options.granted(actor, effect.grants)
                if fighter.granted[key].part == part:
                    found = [*found, fighter.granted[key]]
        return found

    def level_for(self, actor: Creature, option: Option, has_cast: bool) -> int | None:
        """The slot that it would take, or 0 for none. None if it cannot be taken now."""
        if option.spends:
            feature, source = actor.feature(option.spends), option.source
            if not feature or feature.left < (1 if source.kind == "legendary" else source.cost):
                return None
        if option.spell and actor.effects and casting.barred_by(self.table, actor, option.spell):
            return None
        if option.wait and actor.effect(option.wait):
            return None
        if option.action.concentration and actor.effect(CONCENTRATING):
            return None
        if not option.slot:
            return 0
        if has_cast:
            return None
        for level, slot in spells.slots(actor):
            if slot.left and level >= option.slot:
                return level
        return None

    def best(
        self,
        state: Campaign,
        actor: Creature,
        candidates: list[Option],
        enemies: list[Creature],
        has_ally: bool,
        has_cast: bool,
    ) -> Choice | None:
        fighter = self.fighter(state, actor)
        slots = self.assumptions.slots if actor.pc else "freely"
        chosen: tuple[Option, int, list[Creature]] | None = None
        most = 0.0
        for option in candidates:
            level = self.level_for(actor, option, has_cast)
            takes_a_slot = level or option.spends.startswith(classes.SLOT)
            if level is None or (takes_a_slot and slots == "never"):
                continue
            value, targets = self._aimed(state, fighter, actor, option, enemies)
            value /= option.source.cost
            # A monster has no later fight to save for.
            if actor.side != "foe" and option.is_scarce:
                value /= _THRIFT.get(slots, 1)
            if value > most:
                chosen, most = (option, level, targets), value
        if not chosen:
            return None
        option, level, targets = chosen
        manner = fighter.helped if has_ally else _ALONE
        if option.spell and option.spell.cue == "other-start":  # They get it as their turns come.
            targets = []
        return Choice(
            option, option.intent(actor.id, tuple([t.id for t in targets]), manner, level)
        )

    def _aimed(
        self,
        state: Campaign,
        fighter: Fighter,
        actor: Creature,
        option: Option,
        enemies: list[Creature],
    ) -> tuple[float, list[Creature]]:
        """Its value, and its targets: the first of the enemies to whom it would do anything."""
        wanted, total, targets = self.caught(option, len(enemies)), 0.0, []
        spare = 1.0  # The share of its rolls that nobody needs yet.
        for target in enemies:
            if option.source.only_if and not repertoire.is_possible(
                state, option.source, actor, target
            ):
                continue
            if actor.spares and sparing.is_spared(state, actor, option.action.name, target):
                continue
            found = self.worth(state, fighter, option, target)
            damage, hp = found.damage * spare, max(1, target.hp)
            # Felling it is 1, and each turn that it loses is a part of that.
            value = min(1, damage / hp)
            would_hold = found.hindrance and not (found.is_fragile and len(enemies) == 1)
            if would_hold and value < 1 and not _has_any(state, target, found.gives):
                value += (1 - value) * found.hindrance / _TURNS_EACH
            value *= hp + self.threat(state, target)
            if value <= 0:
                continue
            total += value
            targets.append(target)
            if option.rolls > len(targets) and damage >= 2 * hp:
                spare *= 1 - hp / damage
            elif len(targets) >= wanted:
                break
        return total, targets


def _can_wait(state: Campaign, creature: Creature) -> bool:
    """It cannot fight back, or a hit would free it."""
    if not creature.effects:
        return False
    return any(effect.fragile for effect in creature.effects) or any(
        each.definition.beaten or each.definition.no_attacks
        for each in held.of(state.rules, creature)
    )


def _has_any(state: Campaign, creature: Creature, names: frozenset[str]) -> bool:
    if not creature.effects:
        return False
    has_one = any(effect.name in names for effect in creature.effects)
    return has_one or bool(held.incapacity(state.rules, creature))
