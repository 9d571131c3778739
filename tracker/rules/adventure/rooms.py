"""Going from room to room, and who is found in each."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from tracker.model.adventure import Room
from tracker.model.campaign import State
from tracker.model.creature import Creature, Initiative
from tracker.model.events.adventure import (
    DeadLeft,
    NotBrought,
    PassageRead,
    RoomEntered,
    RoomStocked,
    RoomsWritten,
    StayedBehind,
    StillHere,
)
from tracker.model.events.roster import Deployed
from tracker.model.intents.adventure import DeployRoom, EnterRoom, ReadAloud, StockRoom, WriteRooms
from tracker.model.intents.time import GoToPlace
from tracker.model.refusals import NotNow, Refused
from tracker.rules.creatures import labels, pools
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, expiry
from tracker.rules.exploration import encounters
from tracker.rules.roster import arriving, leaving


def room_of(state: State, id: int) -> Room:
    if id not in state.rooms:
        raise Refused(NotNow("dealt with"))
    return state.rooms[id]


def remember(draft: Draft, id: int, **changes: Any) -> None:
    """Change the record of what has happened in a room."""
    room = room_of(draft, id)
    draft.rooms = draft.rooms | {id: replace(room, visits=replace(room.visits, **changes))}


def occupants(state: State, room: Room) -> list[Creature]:
    """Its creatures on the table. One that has changed sides goes with the party."""
    return [found for found in state.present(room.visits.occupants) if found.foe]


def is_cleared(state: State, room: Room) -> bool:
    left = (*room.visits.survivors, *occupants(state, room))
    return room.visits.met and all(creature.down or creature.tallied for creature in left)


@handles
def write(draft: Draft, intent: WriteRooms) -> None:
    draft.rooms = {id: room for id, room in (draft.rooms | intent.rooms).items() if room}
    if draft.room not in draft.rooms:
        draft.room = 0
    encounters.merge(draft, intent.world)
    draft.emit(RoomsWritten(intent.summary, intent.report))
    _go_to_place(draft, intent.place)


def _go_to_place(draft: Draft, place: str) -> None:
    if place in draft.places and place != draft.exploration.place:
        encounters.go_to(draft, GoToPlace(place))


@handles
def change_place(draft: Draft, intent: GoToPlace) -> None:
    """A room is in one place, so going to another leaves it."""
    if draft.here and intent.key not in (draft.exploration.place, draft.here.place):
        enter(draft, EnterRoom(0))
    encounters.go_to(draft, intent)


@handles
def enter(draft: Draft, intent: EnterRoom) -> None:
    old, new = draft.here, room_of(draft, intent.room) if intent.room else None
    if old is not new and not draft.combat:  # A fight moves with the party.
        leave_behind(draft, draft.room, occupants(draft, old) if old else ())
        _leave_the_dead(draft)
    if old is not new:  # Treasure that was rolled and left lying stays behind too.
        draft.ledger = replace(draft.ledger, rolled=None)
    draft.room = intent.room
    draft.emit(RoomEntered(new))
    if not new:
        return
    remember(draft, intent.room, visited=True)
    if not old or old.place != new.place:
        _go_to_place(draft, new.place)
    _bring_back(draft, intent.room)


def _leave_the_dead(draft: Draft) -> None:
    if dead := tuple(foe for foe in draft.in_order if foe.foe and foe.dead):
        draft.emit(DeadLeft(dead))
        leaving.clear_away(draft, {foe.id for foe in dead})


def leave_behind(draft: Draft, id: int, creatures: Sequence[Creature]) -> None:
    if not creatures:
        return
    ending.end(draft, creatures, lambda effect: effect.holds == "form" and effect.by is not None)
    creatures = draft.each(creature.id for creature in creatures)
    room, going = draft.rooms[id], {creature.id for creature in creatures}
    remember(
        draft,
        id,
        survivors=(*room.visits.survivors, *map(_on_its_own, creatures)),
        occupants=tuple(other for other in room.visits.occupants if other not in going),
    )
    draft.emit(StayedBehind(room, tuple(creatures)))
    leaving.clear_away(draft, going)


def _on_its_own(creature: Creature) -> Creature:
    """Without the effects that hang on anyone else's turn, hold or concentration."""
    kept = tuple(
        effect
        for effect in creature.effects
        if not (effect.by or effect.escape or effect.duration.who or effect.spell or effect.implied)
    )
    return replace(creature, effects=kept, initiative=Initiative())


def _bring_back(draft: Draft, id: int) -> None:
    visits = draft.rooms[id].visits
    if not visits.survivors:
        return
    arriving.check_room(draft, len(visits.survivors))
    for creature in visits.survivors:
        _seat_again(draft, creature)
    ids = tuple(creature.id for creature in visits.survivors)
    remember(draft, id, survivors=(), occupants=(*visits.occupants, *ids))
    draft.emit(StillHere(tuple(draft.each(ids))))
    expiry.by_the_clock(draft, draft.each(ids))


def _seat_again(draft: Draft, creature: Creature) -> None:
    """It keeps its name and tag, unless someone else has taken them."""
    names = {other.name.casefold() for other in draft.creatures.values()}
    tags = {other.tag for other in draft.creatures.values()}
    if creature.name.casefold() in names:
        kind = creature.kind if creature.name.startswith(creature.kind) else creature.name
        creature = replace(creature, name=labels.numbered(kind, 1, names)[0])
    if creature.tag in tags:
        creature = replace(creature, tag=next((t for t in ascii_uppercase if t not in tags), ""))
    wanted = pools.rule_for(draft.rules, creature).damage_order
    if tuple(pool.name for pool in creature.pools) != wanted:  # The rules have changed.
        creature = creature.with_health(replace(creature.health, split=False))
        creature = creature.with_pools(pools.at(draft.rules, creature, creature.hp))
    if not creature.hidden:
        (creature,) = labels.labelled(draft, [creature])
    draft.own_creatures()[creature.id] = creature
    draft.order, draft.order_is_stale = (*draft.order, creature.id), True


@handles
def stock(draft: Draft, intent: StockRoom) -> None:
    """New creatures make a cleared room dangerous again."""
    met = room_of(draft, intent.room).visits.met and not intent.bands
    remember(draft, intent.room, bands=intent.bands, met=met)
    draft.monsters = draft.monsters | intent.monsters
    draft.drop_unused_monsters()
    draft.emit(RoomStocked(draft.rooms[intent.room]))


@handles
def deploy(draft: Draft, intent: DeployRoom) -> None:
    room = room_of(draft, intent.room)
    if room.visits.survivors:
        _bring_back(draft, intent.room)
    elif room.visits.met and not draft.force and (present := occupants(draft, room)):
        draft.emit(StillHere(tuple(present), on_the_table_already=True))
    elif not room.creatures:
        raise Refused(NotNow("empty room"))
    else:
        if room.visits.met:
            draft.refuse(NotNow("room cleared"))
        arrived = tuple(creature.id for creature in arriving.bring(draft, room.creatures))
        remember(draft, intent.room, met=True, occupants=(*room.visits.occupants, *arrived))
        draft.emit(Deployed())


def deploy_for_a_fight(draft: Draft) -> None:
    """With nobody else to fight, a fight in a room is with its creatures."""
    room = draft.here
    if not room or room.visits.met:
        return
    has_foes = any(c.foe and c.takes_turns and not (c.down or c.tallied) for c in draft.in_order)
    if not room.creatures:
        if room.in_doubt and not has_foes:
            draft.refuse(NotNow("foes in doubt"))
    elif has_foes:
        draft.emit(NotBrought(room))
    else:
        deploy(draft, DeployRoom(draft.room))


def settle_survivors(draft: Draft) -> None:
    """After a fight, foes from other rooms go back there, and any others now belong here."""
    foes = {creature.id for creature in draft.in_order if creature.foe and not creature.dead}
    if not foes:
        return
    for id, room in draft.rooms.items():
        if id != draft.room and not foes.isdisjoint(room.visits.occupants):
            leave_behind(draft, id, [foe for foe in occupants(draft, room) if not foe.tallied])
    if draft.here:
        remember(draft, draft.room, occupants=tuple(sorted(foes & draft.creatures.keys())))


@handles
def read_aloud(draft: Draft, intent: ReadAloud) -> None:
    remember(draft, intent.room, told=intent.number)
    draft.emit(PassageRead(intent.text, intent.number, intent.of))
