"""All that players may see. Their screens and printouts are made from this and nothing else."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.rules import lights, rests, stats
from tracker.rules.calendar import day_number, time_of_day
from tracker.rules.campaign import Campaign, Shown
from tracker.rules.creature import Creature, Feature, HitDice, Pool
from tracker.rules.durations import TURN


class Figures(Struct, frozen=True):
    """A character's own numbers."""

    hp: int
    max_hp: int
    temp_hp: int
    pools: tuple[Pool, ...]
    ac: int | None
    initiative: int | None
    bloodied: bool
    exhaustion: int
    successes: int
    failures: int
    hit_dice: tuple[HitDice, ...]
    features: tuple[Feature, ...]


class Seen(Struct, frozen=True):
    name: str
    status: str
    health: str
    conditions: tuple[str, ...]
    figures: Figures | None


class PlayersView(Struct, frozen=True):
    elapsed: int
    day: int
    date: str
    time: str
    turn: int
    night: bool
    round: int | None
    active: int | None  # These two are places in `creatures`.
    next: int | None
    creatures: tuple[Seen, ...]
    lights: tuple[tuple[str, int], ...]
    rest: str
    rest_kind: str
    supplies: tuple[tuple[str, int], ...]
    heard: tuple[str, ...]


def health_word(creature: Creature) -> str:
    if creature.lair:
        return ""
    if creature.down:
        return "dead" if creature.dead else "down"
    if creature.hp >= creature.max_hp:
        return "unhurt"
    if 4 * creature.hp < creature.max_hp:
        return "near death"
    return "bloodied" if 2 * creature.hp < creature.max_hp else "hurt"


def figures_of(state: Campaign, one: Creature) -> Figures:
    return Figures(
        one.hp,
        one.max_hp,
        one.temp_hp,
        one.pools,
        one.ac,
        one.initiative,
        stats.bloodied(state.rules, one),
        one.exhaustion,
        one.successes,
        one.failures,
        one.hit_dice,
        one.features,
    )


def _seen(state: Campaign, one: Creature) -> Seen:
    conditions = tuple(dict.fromkeys(held.name for held in one.conditions if not held.secret))
    if not one.pc:
        status = "dead" if one.dead else "dying" if one.down else "up"
        return Seen(one.public_name, status, health_word(one), conditions, None)
    return Seen(one.public_name, one.status, health_word(one), conditions, figures_of(state, one))


def _shown(state: Campaign) -> Shown | None:
    """While a hidden creature acts, the turn, round and clock stay as players last saw them."""
    combat, active = state.combat, state.active
    if not combat or not active:
        return Shown(combat.round, state.now) if combat else None
    if not active.hidden:
        return Shown(combat.round, state.now, active.id)
    last = state.creatures.get(combat.shown.who or 0)
    if last and not last.hidden and not last.benched and not combat.fresh:
        return combat.shown
    # A list with no marker would give the hidden one away, so it rests on who comes next.
    who = next(_onward(state, state.order.index(active.id)), None)
    return Shown(combat.shown.round, combat.shown.now, who)


def _onward(state: Campaign, index: int) -> Iterator[int]:
    """Those whom players will see take a turn, from this place in the order round to it again."""
    table = state.table
    for one in table[index:] + table[:index]:
        if not (one.hidden or one.dead or one.benched):
            yield one.id


def _following(state: Campaign, who: int | None) -> int | None:
    if not state.combat or who is None:
        return None
    if (resume_at := state.combat.resume_at) is None or who != state.combat.active:
        index = state.order.index(who) + 1
    else:
        index = state.order.index(resume_at) if resume_at else 0
    return next(_onward(state, index), None)


def _visible(state: Campaign) -> list[Creature]:
    return [one for one in state.table if not one.hidden and (one.pc or not one.benched)]


def row_of(state: Campaign, id: int | None) -> int | None:
    """A creature's place in the view."""
    return next((row for row, one in enumerate(_visible(state)) if one.id == id), None)


def view(state: Campaign, heard: tuple[str, ...] = ()) -> PlayersView:
    visible = _visible(state)
    shown = _shown(state)
    places: dict[int | None, int] = {one.id: place for place, one in enumerate(visible)}
    who = shown.who if shown else None
    following = _following(state, who)
    now = shown.now if shown else state.now
    moment = state.calendar.origin + now
    return PlayersView(
        elapsed=now,
        day=day_number(moment),
        date=state.calendar.date(moment),
        time=time_of_day(moment),
        turn=now // TURN,
        night=state.calendar.is_night(moment),
        round=shown.round if shown else None,
        active=places.get(who),
        next=None if following == who else places.get(following),
        creatures=tuple(_seen(state, one) for one in visible),
        lights=tuple((x.name, min(x.left, (x.ends or 0) - now)) for x in lights.burning(state)),
        rest=rests.rule_of(state, state.rest).title if state.rest else "",
        rest_kind=state.rest.kind if state.rest else "",
        heard=heard,
        supplies=tuple(state.supplies.items()),
    )
