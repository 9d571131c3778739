"""What each fighter can do on its turn."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import SELF, Action, Spell
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.definition import every_step
from tracker.model.effect import RECHARGING
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import Attack, Cast
from tracker.notation import dice
from tracker.notation.text import fold
from tracker.rules.actions import casting, spelling_out
from tracker.rules.creatures import classes, repertoire, spells
from tracker.simulation.jobs import Kit

# The feet of an area that it takes to catch one more creature, where there is no map.
_FEET_EACH = {"line": 30, "cone": 10, "wall": 30}
_USUAL_FEET = 5
_QUICK = ("bonus", "swift")
AFTER_A_HIT = "hit"  # A part of the turn.


class Option(Struct, eq=False):
    name: str
    action: Action  # As this fighter takes it.
    source: Action  # What it pays for: the same, or the action that casts it.
    part: str  # Of the turn that it takes: "action", "bonus", "free" or "legendary"; or its cue.
    spell: Spell | None = None
    via: str = ""
    slot: int = 0  # The lowest level of slot that it can take.
    spends: str = ""  # The ability that it takes a use of.
    wait: str = ""  # The effect that shows it to be recharging.
    heals: bool = False
    area: int = 0  # How many its area could catch.
    most: int = 1  # Creatures that it can be aimed at.
    rolls: int = 1  # That can be shared out among them.

    @property
    def is_scarce(self) -> bool:
        return bool(self.slot or (self.spends and not self.action.recharge))

    @property
    def is_quick(self) -> bool:
        return self.source.kind in _QUICK

    def intent(self, who: int, targets: Ids, manner: Manner, level: int = 0) -> Attack | Cast:
        if self.spell:
            return Cast(who, self.spell, targets, level or None, manner, via=self.via)
        return Attack((who,), targets, self.name, manner)


def of(state: Campaign, creature: Creature, kit: Kit) -> list[Option]:
    """Those that harm or heal. Whatever a spell has granted is left to `granted`."""
    granted = [effect.grants for effect in creature.effects]
    actions = [a for a in repertoire.all_actions(state, creature) if a not in granted]
    by_name = {action.name: action for action in actions}
    found = []
    for written in actions:
        action = spelling_out.for_creature(state.rules, written, creature)
        if action.casts or (action.kind == "trait" and not action.cue) or _needs_the_gm(action):
            continue
        option = _option(creature, action, action)
        option.rolls = (
            sum(1 + len(by_name.get(n, action).further) for n in action.routine) or option.rolls
        )
        found.append(option)
    found += _spells(state, creature, kit)
    for option in found if creature.stats.classes else ():
        if option.name.startswith(kit.after_a_hit):
            option.part = AFTER_A_HIT
    return [option for option in found if option.part and (option.action.harms or option.heals)]


def _needs_the_gm(action: Action) -> bool:
    """It depends on something that the tracker does not keep, such as a charge."""
    return any(":" not in clause and not clause.startswith("not ") for clause in action.only_if)


def granted(creature: Creature, action: Action) -> Option:
    return _option(creature, action, action)


def _spells(state: Campaign, creature: Creature, kit: Kit) -> list[Option]:
    entries = [
        (entry.listed.name, entry.via.name if entry.via else "")
        for entry in spells.known(state, creature)
    ]
    by_class = {action.name: action for action in classes.actions(state.rules, creature)}
    entries += [(action.casts, name) for name, action in by_class.items() if action.casts]
    entries += [(name, "") for name in kit.prepared.get(creature.id, ())]
    found = []
    for name, via in dict.fromkeys((fold(name), via) for name, via in entries):
        spell = kit.spells.get(name)
        if not spell or spell.time:
            continue
        plan = casting.plan(state, Cast(creature.id, spell, via=via))
        entry = plan.entry
        feature = None if entry else by_class.get(via)
        option = _option(creature, plan.action, (entry and entry.via) or feature or plan.action)
        if _needs_the_gm(option.source):
            continue
        option.spell, option.via = spell, via
        if spell.cue:  # The cue is for what it leaves behind.
            option.part = _part(replace(spell, cue=None))
        if entry.takes_slot if entry else not feature:
            option.slot = plan.caster.spell_level
        elif entry and not entry.via:
            option.spends = entry.feature
        found.append(option)
    return found


def _part(action: Action) -> str:
    if action.cue:
        return action.cue
    if action.kind in _QUICK:
        return "bonus"
    return action.kind if action.kind in ("action", "free", "legendary") else ""


def _option(creature: Creature, action: Action, cost: Action) -> Option:
    feature = creature.feature(cost.spends or cost.name)
    heals = any(step.heal and step.to == "subject" for step in every_step(action.steps))
    return Option(
        cost.name,
        action,
        cost,
        _part(cost),
        spends=feature.name if feature else cost.spends,
        wait=f"{RECHARGING} {cost.spends or cost.name}" if cost.cooldown else "",
        heals=bool(action.heal or action.pool or (heals and not action.damage)),
        area=_caught_by(action.area),
        most=dice.average(action.targets or "1"),
        rolls=dice.average(action.times or "1") * (1 + len(action.further)),
    )


def _caught_by(area: str) -> int:
    if not area:
        return 0
    size = re.search(r"[0-9]+", area)
    each = next((feet for shape, feet in _FEET_EACH.items() if shape in area), _USUAL_FEET)
    return max(1, -(-int(size[0]) // each)) if size else 2


def is_for_self(option: Option) -> bool:
    return option.action.range == SELF and not option.area
