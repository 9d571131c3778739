"""All that players may see. Their screens and printouts are made from this and nothing else."""

import re
from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from tracker.model.calendar import day_number, time_of_day
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.journal import Entry
from tracker.model.pending import DeathSaveDue, SaveDue
from tracker.notation.durations import TURN
from tracker.notation.patterns import pattern
from tracker.rules import engine
from tracker.rules.creatures import held
from tracker.rules.creatures.figures import without_secrets
from tracker.rules.exploration import lights
from tracker.views.figures import Figures, figures_of
from tracker.views.phrases.creatures import effect_name, health_word
from tracker.views.phrases.pending import dying_roll
from tracker.views.phrases.time import rest_title

_DC = pattern(r"\b(DC(?: is| of|:)?) ?[0-9]+", re.IGNORECASE)


class Seen(Struct, frozen=True):
    name: str
    status: str
    health: str
    conditions: tuple[str, ...]
    figures: Figures | None


class Reminder(Struct, frozen=True):
    name: str
    about: str


class Heard(Struct, frozen=True):
    aloud: tuple[tuple[str, ...], ...]  # Each thing that the GM has read out, in its paragraphs.
    rolls: tuple[str, ...]


class PlayersView(Struct, frozen=True):
    elapsed: int
    day: int
    date: str
    time: str
    turn: int
    night: bool
    round: int | None
    active: int | None  # These three are places in `creatures`.
    next: int | None
    own: int | None  # The character of the seat that it is for.
    creatures: tuple[Seen, ...]
    lights: tuple[tuple[str, int], ...]
    rest: str
    rest_kind: str
    supplies: tuple[tuple[str, int], ...]
    heard: tuple[str, ...]  # The last few things rolled or said in the open.
    effects: tuple[Reminder, ...]  # On the seat's own character.


def _own_name(state: Campaign, effect: Effect) -> str:
    """Only its bearer knows what a concentration is on."""
    return effect_name(state, effect) if effect.spell else effect.name


def _seen(state: Campaign, creature: Creature, is_own: bool) -> Seen:
    effects = (effect for effect in creature.effects if not effect.secret)
    shown = tuple(dict.fromkeys(_own_name(state, e) if is_own else e.name for e in effects))
    health = health_word(state.rules, creature)
    if not creature.pc:
        status = "dead" if creature.dead else "dying" if creature.down else "up"
        return Seen(creature.label, status, health, shown, None)
    figures = figures_of(state, without_secrets(creature))
    return Seen(creature.label, creature.status, health, shown, figures)


def _about(state: Campaign, part: held.Held) -> str:
    """The DC of a poison or a spell is the GM's. One in a condition of the game is in the book."""
    rules, about = state.rules, part.definition.about
    if part.name in rules.game.conditions and part.definition == rules.effects.get(part.name):
        return about
    return _DC.sub(r"\1 ?", about)


def _reminders(state: Campaign, creature: Creature) -> tuple[Reminder, ...]:
    """What each effect does, with all that it implies."""
    known = without_secrets(creature)
    has = [each for each in held.of(state.rules, known) if each.definition.about]
    found = {}
    for effect in known.effects:
        parts = [each for each in has if effect in each.given]
        parts.sort(key=lambda each: each.name != each.root)
        found[_own_name(state, effect)] = " ".join(_about(state, each) for each in parts)
    for each in has:
        if {"exhaustion", "down", "disabled", "staggered"} & set(each.definition.automatic):
            found.setdefault(f"{each.name} {each.count or ''}".strip(), each.definition.about)
    return tuple(Reminder(*pair) for pair in found.items())


def saves_due(shown: Campaign, seat: int) -> list[SaveDue | DeathSaveDue]:
    """Those that this player knows of, and that a die can settle."""
    effects = without_secrets(shown.creatures[seat]).effects

    def is_open(item: SaveDue) -> bool:
        has_number = item.save and (item.save.dc or shown.rules.mechanics.saves_are_targets)
        return bool(has_number) and any(map(item.is_for, effects))

    return [
        item
        for item in shown.pending
        if item.owner == seat
        and (isinstance(item, DeathSaveDue) or (isinstance(item, SaveDue) and is_open(item)))
    ]


def save_title(state: Campaign, item: SaveDue | DeathSaveDue) -> str:
    """Only a DC that follows from the player's own damage is theirs to know."""
    if isinstance(item, DeathSaveDue):
        return dying_roll(state).capitalize()
    assert item.save
    what = f"{item.save.ability.title()} save"
    if item.keeps:
        return f"{what}, DC {item.save.dc}, to keep concentration"
    return f"{what} to end {item.effect}"


def heard_in(announcements: Iterable[Entry]) -> Heard:
    aloud, rolls = [], []
    for entry in announcements:
        if entry.kind == "event":
            rolls.append(entry.public)
        else:
            aloud.append(tuple(filter(None, map(str.strip, entry.public.splitlines()))))
    return Heard(tuple(aloud), tuple(rolls))


def _following(state: Campaign) -> int | None:
    """Whom players will see take the next turn."""
    if not state.active:
        return None
    start = state.place_after_turn
    onward = (state.creatures[id] for id in chain(state.order[start:], state.order[:start]))
    found = next((other for other in onward if other.takes_turns and not other.hidden), None)
    return found.id if found and found is not state.active else None


def players_view(
    state: Campaign, heard: tuple[str, ...] = (), seat: int | None = None
) -> PlayersView:
    if state.active and state.active.hidden:
        state = engine.as_players_see(state).state
    visible = [c for c in state.in_order if not c.hidden and (c.pc or not c.benched)]
    places: dict[int | None, int] = {creature.id: place for place, creature in enumerate(visible)}
    return PlayersView(
        elapsed=state.now,
        day=day_number(state.moment),
        date=state.calendar.date(state.moment),
        time=time_of_day(state.moment),
        turn=state.now // TURN,
        night=state.calendar.is_night(state.moment),
        round=state.combat.round if state.combat else None,
        active=places.get(state.combat.active) if state.combat else None,
        next=places.get(_following(state)),
        own=places.get(seat),
        creatures=tuple(_seen(state, one, is_own=one.id == seat) for one in visible),
        lights=tuple(
            (light.name, lights.fuel_left(state, light)) for light in lights.burning(state)
        ),
        rest=rest_title(state, state.rest.kind) if state.rest else "",
        rest_kind=state.rest.kind if state.rest else "",
        supplies=tuple(state.supplies.items()),
        heard=heard,
        effects=_reminders(state, state.creatures[seat]) if seat and seat in places else (),
    )
