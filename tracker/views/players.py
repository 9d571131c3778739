"""All that players may see. Their screens and printouts are made from this and nothing else."""

from itertools import chain

from msgspec import Struct

from tracker.model.calendar import day_number, time_of_day
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.durations import TURN
from tracker.rules.creatures.figures import without_secrets
from tracker.rules.exploration import lights
from tracker.views.figures import Figures, figures_of
from tracker.views.phrases.creatures import health_word
from tracker.views.phrases.time import rest_title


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
    active: int | None  # These three are places in `creatures`.
    next: int | None
    own: int | None  # The character of the seat that it is for.
    creatures: tuple[Seen, ...]
    lights: tuple[tuple[str, int], ...]
    rest: str
    rest_kind: str
    supplies: tuple[tuple[str, int], ...]
    heard: tuple[str, ...]  # The last few things rolled or said in the open.


def _seen(state: Campaign, creature: Creature) -> Seen:
    shown = tuple(dict.fromkeys(effect.name for effect in creature.effects if not effect.secret))
    if not creature.pc:
        status = "dead" if creature.dead else "dying" if creature.down else "up"
        return Seen(creature.label, status, health_word(creature), shown, None)
    figures = figures_of(state, without_secrets(creature))
    return Seen(creature.label, creature.status, health_word(creature), shown, figures)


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
        from tracker.rules import engine  # Most views need none of the rules.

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
        creatures=tuple(_seen(state, creature) for creature in visible),
        lights=tuple(
            (light.name, lights.fuel_left(state, light)) for light in lights.burning(state)
        ),
        rest=rest_title(state, state.rest.kind) if state.rest else "",
        rest_kind=state.rest.kind if state.rest else "",
        supplies=tuple(state.supplies.items()),
        heard=heard,
    )
