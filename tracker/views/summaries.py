"""The few words that sum up a creature or the clock, each with how much it matters."""

from collections.abc import Iterable
from typing import Literal

from tracker.model.calendar import time_of_day
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.durations import TURN, time_left
from tracker.rules import supplies
from tracker.rules.creatures import status
from tracker.rules.effects import features
from tracker.rules.exploration import checks, lights, weariness
from tracker.views.figures import Figures, figures_of
from tracker.views.phrases.creatures import countdown, effect_name, with_like_effects_summed
from tracker.views.phrases.time import rest_progress
from tracker.views.players import PlayersView, Seen

Tone = Literal["text", "strong", "dim", "warn", "bad", "alarm", "effect"]
Mark = tuple[str, Tone]


def _figure_marks(standing: str, own: Figures, in_pane: bool = False) -> list[Mark]:
    if standing == "dead":
        return [("dead", "dim")]
    found: list[Mark] = []
    if standing == "dying":
        saves = f" {'✓' * own.successes}{'✗' * own.failures}".rstrip()
        found.append((f"DYING{saves}", "alarm"))
    elif standing != "up":
        found.append((standing, "bad"))
    elif own.bloodied:
        found.append(("Bloodied", "warn"))
    if own.failures and standing != "dying" and not in_pane:
        found.append(("✗" * own.failures, "bad"))
    if own.temp_hp:
        found.append((f"+{own.temp_hp} temp", "text"))
    if own.exhaustion:
        found.append((f"exhaustion {own.exhaustion}", "effect"))
    return found


def basis_of_marks(state: Campaign, creature: Creature) -> object:
    """All that its marks depend on besides the creature, for whoever remembers them."""
    ended = state.combat and creature.id in state.combat.ended_early
    return state.now, ended, supplies.days_unfed(state, creature)


def marks(state: Campaign, creature: Creature, in_pane: bool = False) -> list[Mark]:
    """A pane gives effects, old failures, legendary actions and the label lines of their own."""
    found = _figure_marks(creature.status, figures_of(state, creature, with_ac=False), in_pane)
    if not in_pane and not creature.hidden and creature.label != creature.name:
        found.insert(0, (f"as {creature.label}", "text"))
    if creature.dead:
        return found
    if knocked := status.knocked(creature):
        found.append((knocked, "bad"))
    if not in_pane:
        found += [
            (f"{effect_name(state, effect)} {countdown(state, effect.duration)}".rstrip(), "effect")
            for effect in with_like_effects_summed(state, creature).effects
        ]
    if days := supplies.days_unfed(state, creature):
        found.append((f"unfed {days}d", "warn"))
    legendary = creature.feature(features.LEGENDARY_ACTIONS) if state.combat else None
    if legendary and legendary.left and not in_pane:
        found.append((f"legendary {legendary.left}", "warn"))
    roles = {
        f"nonlethal {creature.health.nonlethal}": creature.health.nonlethal,
        "hidden": creature.hidden and not creature.lair,
        "bench": creature.benched,
        "ally": creature.side == "ally",
        "turn ended": state.combat and creature.id in state.combat.ended_early,
    }
    return found + [(word, "dim") for word, holds in roles.items() if holds]


def seen_marks(seen: Seen) -> list[Mark]:
    found = _figure_marks(seen.status, seen.figures) if seen.figures else []
    return found + [(name, "effect") for name in seen.conditions if seen.status != "dead"]


def _light(name: str, left: int) -> Mark:
    return f"{name} {time_left(left)}", "warn" if left <= TURN else "text"


def _stock(stock: Iterable[tuple[str, int]]) -> list[Mark]:
    return [(f"{name} {left}", "text" if left else "warn") for name, left in stock]


def headline(state: Campaign) -> list[Mark]:
    """The most wanted first, since a narrow screen cuts the rest."""
    found: list[Mark] = [
        (f"{state.calendar.date(state.moment)} {time_of_day(state.moment)}", "strong")
    ]
    if state.combat:
        found.append((f"Round {state.combat.round}", "strong"))
    if state.rest:
        found.append((rest_progress(state, state.rest), "effect"))
    wait = None if state.combat else checks.next_in(state)
    check = "" if wait is None else f", check in {time_left(wait)}"
    found.append((state.exploration.place + check, "text"))
    found += [_light(light.name, lights.fuel_left(state, light)) for light in lights.burning(state)]
    if owed := weariness.owed(state):
        found.append((owed, "warn"))
    return found + _stock(state.supplies.items())


def players_headline(view: PlayersView) -> list[Mark]:
    found: list[Mark] = [(f"{view.date} {view.time}", "strong")]
    if view.round:
        found.append((f"Round {view.round}", "strong"))
    if view.rest:
        found.append((view.rest, "effect"))
    return found + [_light(name, left) for name, left in view.lights] + _stock(view.supplies)
