"""The few words that sum up a creature or the clock, each with how much it matters."""

from typing import Literal

from tracker.rules import checks, conditions, features, lights, rests, stats, supplies, timers
from tracker.rules.calendar import time_of_day
from tracker.rules.campaign import Campaign, Reminder
from tracker.rules.creature import Creature
from tracker.rules.durations import TURN, time_left
from tracker.rules.players import Figures, PlayersView, Seen, figures_of

Tone = Literal["text", "strong", "dim", "warn", "bad", "alarm", "effect"]
Mark = tuple[str, Tone]


def _figure_marks(status: str, one: Figures, in_pane: bool = False) -> list[Mark]:
    if status == "dead":
        return [("dead", "dim")]
    found: list[Mark] = []
    if status == "dying":
        saves = f" {'✓' * one.successes}{'✗' * one.failures}".rstrip()
        found.append((f"DYING{saves}", "alarm"))
    elif status != "up":
        found.append((status, "bad"))
    elif one.bloodied:
        found.append(("Bloodied", "warn"))
    if one.failures and status != "dying" and not in_pane:
        found.append(("✗" * one.failures, "bad"))
    if one.temp_hp:
        found.append((f"+{one.temp_hp} temp", "text"))
    if one.exhaustion:
        found.append((f"exhaustion {one.exhaustion}", "effect"))
    return found


def marks(state: Campaign, creature: Creature, in_pane: bool = False) -> list[Mark]:
    """A pane gives conditions, old failures and legendary actions lines of their own."""
    found = _figure_marks(creature.status, figures_of(state, creature), in_pane)
    if creature.dead:
        return found
    if knocked := stats.knocked(creature):
        found.append((knocked, "bad"))
    for held in () if in_pane else creature.conditions:
        found.append((f"{held.name} {conditions.remaining(state, held)}".rstrip(), "effect"))
    if days := supplies.days_unfed(state, creature):
        found.append((f"unfed {days}d", "warn"))
    legendary = features.named(creature, features.LEGENDARY_ACTIONS) if state.combat else None
    if legendary and legendary.left and not in_pane:
        found.append((f"legendary {legendary.left}", "warn"))
    roles = {
        f"nonlethal {creature.nonlethal}": creature.nonlethal,
        "hidden": creature.hidden and not creature.lair,
        "bench": creature.benched,
        "ally": creature.ally,
    }
    return found + [(word, "dim") for word, holds in roles.items() if holds]


def seen_marks(one: Seen) -> list[Mark]:
    found = _figure_marks(one.status, one.figures) if one.figures else []
    return found + [(name, "effect") for name in one.conditions if one.status != "dead"]


def pool_words(creature: Creature) -> list[str]:
    several = creature.pools if len(creature.pools) > 1 else ()
    return [f"{pool.name.title()} {pool.hp}/{pool.max}" for pool in several]


def reminder(state: Campaign, due: Reminder) -> str:
    who = state.creatures.get(due.who or 0)
    return f"{who.name}: {due.text}" if who else due.text


def _light(name: str, left: int) -> Mark:
    return f"{name} {time_left(left)}", "warn" if left <= TURN else "text"


def headline(state: Campaign) -> list[Mark]:
    """The most wanted first, since a narrow screen cuts the rest."""
    found: list[Mark] = [
        (f"{state.calendar.date(state.moment)} {time_of_day(state.moment)}", "strong")
    ]
    if state.combat:
        found.append((f"Round {state.combat.round}", "strong"))
    if state.rest:
        found.append((rests.progress(state, state.rest), "effect"))
    wait = None if state.combat else checks.next_in(state)
    found.append((state.place + ("" if wait is None else f", check in {time_left(wait)}"), "text"))
    found += [_light(one.name, lights.fuel_left(state, one)) for one in lights.burning(state)]
    if owed := timers.owes_rest(state):
        found.append((owed, "warn"))
    return found + [(f"{name} {n}", "text" if n else "warn") for name, n in state.supplies.items()]


def players_headline(view: PlayersView) -> list[Mark]:
    found: list[Mark] = [(f"{view.date} {view.time}", "strong")]
    if view.round:
        found.append((f"Round {view.round}", "strong"))
    if view.rest:
        found.append((view.rest, "effect"))
    found += [_light(name, left) for name, left in view.lights]
    return found + [(f"{name} {n}", "text" if n else "warn") for name, n in view.supplies]
