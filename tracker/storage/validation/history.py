"""What an export must satisfy beyond its types, in every state that undo or redo can reach."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain

from msgspec import Struct, structs

from tracker.model.campaign import Campaign, monsters_in_use
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.monster import Monster
from tracker.model.pending import (
    BrokenRest,
    DeathSaveDue,
    Encounter,
    HitDiceToSpend,
    Outcome,
    SaveDue,
)
from tracker.model.world import World
from tracker.notation import blanks, dice
from tracker.notation.durations import MINUTE
from tracker.notation.text import printable, quoted
from tracker.notation.values import RolledDice
from tracker.rules.creatures import pools
from tracker.storage import parts, patches
from tracker.storage.failures import Unreadable
from tracker.storage.tables import SavedAction
from tracker.storage.validation.effects import Checker
from tracker.storage.validation.formulas import Faults
from tracker.storage.validation.rule_sets import check_rules
from tracker.storage.validation.worlds import check_world


def check_history(
    campaign: Campaign, done: Sequence[SavedAction], undone: Sequence[SavedAction]
) -> None:
    rows = parts.split(campaign)
    _check_state(parts.join(None, rows), rows)
    back = [(action, action.before, action.after) for action in reversed(done)]
    forward = [(action, action.after, action.before) for action in undone]
    for steps in (back, forward):
        state = campaign
        for action, there, and_back in steps:
            reached, changed = patches.apply(state, there)
            _check_state(reached, changed)
            if patches.apply(reached, and_back)[0] != state:
                raise Unreadable(f"the action {quoted(action.command)} does not fit the campaign")
            state = reached


def _check_state(state: Campaign, changed: Collection[str]) -> None:
    """Only the parts that have changed are looked into, with whatever refers to them."""
    fields = {key.partition("/")[0] for key in changed}
    if "rules" in fields:
        check_rules(state.rules, "its rules")
    if fields & {"places", "tables"}:
        check_world(World(state.places, state.tables))
    for key in changed:
        if key != "rules":
            for text in _dice_in(parts.value_of(state, key)):
                dice.bounds(blanks.with_ones(text))
    everyone = fields & {"rules", "monsters", "last_ids"}
    ids = (
        state.creatures
        if everyone
        else [int(k.partition("/")[2]) for k in changed if k.startswith("creatures/")]
    )
    for id in ids:
        if creature := state.creatures.get(id):
            for fault in _creature_faults(state, id, creature):
                raise Unreadable(f"{quoted(creature.name)} {fault}")
    if "rooms" in fields:
        for fault in _room_faults(state):
            raise Unreadable(fault)
    for fault in chain(_order_faults(state), _time_faults(state), _pending_faults(state)):
        raise Unreadable(fault)
    if fields & {"monsters", "tables", "prepared", "pending", "rooms"}:
        for fault in _content_faults(state):
            raise Unreadable(fault)


@cache
def _dice_fields(kind: type[Struct]) -> set[str]:
    return {field.name for field in structs.fields(kind) if field.type == RolledDice}


def _dice_in(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            if not isinstance(item, int):
                yield from _dice_in(item)
    elif isinstance(value, Struct):
        for name, item in structs.asdict(value).items():
            if name not in _dice_fields(type(value)):
                yield from _dice_in(item)
            elif item or not isinstance(value, Effect | Monster):
                yield item


def _order_faults(state: Campaign) -> Faults:
    ordered = set(state.order)
    if not ordered <= state.creatures.keys():
        yield "the turn order names a creature that is missing"
    if len(ordered) < len(state.order):
        yield "the turn order names a creature twice"
    if len(ordered) < len(state.creatures):
        yield "a creature is missing from the turn order"
    if combat := state.combat:
        if any(id and id not in ordered for id in (combat.active, combat.resume_at)):
            yield "it is the turn of a creature that is missing"
        if combat.began > state.now:
            yield "its fight begins in the future"


def _time_faults(state: Campaign) -> Faults:
    rest, kinds = state.rest, state.rules.rests.kinds
    if state.exploration.place not in state.places:
        yield f"the party is in {quoted(state.exploration.place)}, which is not one of its places"
    if rest and (rest.kind not in kinds or rest.began > state.now):
        yield "the rest under way is not one that its rules could have begun"
    if any(timer.every < MINUTE and (timer.every or timer.supply) for timer in state.timers):
        yield "a timer repeats more often than every minute"


def _pending_faults(state: Campaign) -> Faults:
    ids = [item.id for item in state.pending]
    if len(set(ids)) < len(ids) or max(ids, default=0) > state.last_ids.pending:
        yield "something that is pending has the wrong id"
    for item in state.pending:
        if isinstance(item, SaveDue | DeathSaveDue) and item.owner not in state.creatures:
            yield "a save is due from a creature that is missing"
        if (
            isinstance(item, HitDiceToSpend | BrokenRest)
            and item.rest not in state.rules.rests.kinds
        ):
            yield "it waits on a rest that its rules do not have"
        if isinstance(item, Encounter) and item.table not in state.tables:
            yield "its encounter is from a table that is missing"
        for hit in item.hits if isinstance(item, Outcome) else ():
            if hit.target not in state.creatures or len(hit.on_save) not in (0, len(hit.parts)):
                yield "the damage that is waiting does not fit its targets"


def _content_faults(state: Campaign) -> Faults:
    if not monsters_in_use(state) <= state.monsters.keys():
        yield "it uses a stat block that is missing"
    for table in state.tables.values():
        due, most = dice.bounds(table.dice)
        for row in sorted(table.rows, key=lambda row: row.low):
            due = max(due, row.high + 1) if row.low <= due else due
        if due <= most:
            yield f"the table {quoted(table.name)} has no row for {due}"


def _room_faults(state: Campaign) -> Faults:
    for room in state.rooms.values():
        for _, amount in room.hoard.coins:
            dice.bounds(amount)
        for creature in room.visits.survivors:
            if creature.id in state.creatures or not 0 < creature.id <= state.last_ids.creature:
                yield f"{quoted(creature.name)}, in {quoted(room.title)}, has the wrong id"


def _creature_faults(state: Campaign, id: int, creature: Creature) -> Faults:
    if creature.id != id or not 0 < id <= state.last_ids.creature:
        yield "has the wrong id"
    if not creature.name.strip() or printable(creature.name) != creature.name:
        yield "cannot be a name"
    if creature.monster and creature.monster not in state.monsters:
        yield "has a stat block that is missing"
    rule = pools.rule_for(state.rules, creature)
    if tuple(pool.name for pool in creature.pools) != rule.damage_order:
        yield "does not have the pools of hit points that the rules give it"
    if not pools.settled_sizes(rule).keys() <= creature.health.sizes.keys():
        yield "lacks the size of a pool"
    for modifier in (modifier for effect in creature.effects for modifier in effect.modifiers):
        yield from Checker(state.rules).modifier(modifier, "has a condition whose modifier")
    names = [held.name for held in creature.features] + [held.name for held in creature.effects]
    if not all(map(str.strip, names)):
        yield "has an ability or a condition with no name"
