"""What an attack has to reach: AC, touch AC and the defence against manoeuvres."""

from tracker.model.action import Defended
from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.pending import Hit
from tracker.model.ruleset import DESCENDING_FROM, RuleSet
from tracker.rules.creatures import bonuses, figures, held, modifiers
from tracker.rules.creatures.modifiers import PLAIN, Circumstances


def ascending(rules: RuleSet, entered: int | None) -> int | None:
    """An AC as it is stored. A low one is turned, in a game where those are descending."""
    if entered is not None and entered < 10 and rules.game.low_ac_descends:
        return DESCENDING_FROM - entered
    return entered


def armour_class(
    state: State,
    creature: Creature,
    kind: Defended = "ac",
    now: Circumstances = PLAIN,
    flat_footed: bool = False,
) -> int | None:
    known = held.derived(state.rules, creature)
    if now is not PLAIN and known.profile.selectors.isdisjoint(("ac", kind)):
        now = PLAIN if modifiers.is_its_own(state, known, now) else now
    if now is not PLAIN:
        return _worked_out(state, creature, kind, now, flat_footed)
    from_the_table = held.from_the_table(state, creature) if known.minds_the_table else ()
    # Its profile does not know whether those depend on its hit points.
    memo: dict[object, int | None] = known.memo if from_the_table else known.memo_of_modifiers
    key = kind, flat_footed, from_the_table
    if key not in memo:
        memo[key] = _worked_out(state, creature, kind, now, flat_footed)
    return memo[key]


def _worked_out(
    state: State, creature: Creature, kind: Defended, now: Circumstances, flat_footed: bool
) -> int | None:
    rules, mechanics = state.rules, state.rules.mechanics
    base = _entered(rules, creature, kind)
    if base is None:
        return None
    applied = modifiers.to_roll(state, creature, ("ac", kind), now)
    if kind != "ac":
        applied = [
            each for each in applied if each.modifier.type not in mechanics.not_against_touch
        ]
    dex, moved = (
        figures.entered_modifier(rules, creature, "dex"),
        figures.shift(rules, creature, "dex"),
    )
    loses_dex = flat_footed or modifiers.named(applied, "no-dex")
    if mechanics.three_acs and loses_dex and not modifiers.named(applied, "keeps-dex"):
        applied = [each for each in applied if each.modifier.type not in mechanics.lost_with_dex]
        stats = creature.stats
        entered = stats.figures.get("flat-footed")
        base -= max(0, dex) if entered is None or stats.ac is None else stats.ac - entered
        moved = min(0, dex + moved) - min(0, dex)
    if kind == "cmd":
        moved += figures.shift(rules, creature, "str")
    return figures.modified(rules, base + moved, applied)


def _entered(rules: RuleSet, creature: Creature, kind: Defended) -> int | None:
    stats = creature.stats
    if kind in stats.figures:
        return stats.figures[kind]
    unarmoured = 10 + figures.entered_modifier(rules, creature, "dex")
    if kind == "cmd":
        strength = figures.entered_modifier(rules, creature, "str")
        return unarmoured + strength + bonuses.base_attack(rules, creature)
    if kind == "touch" and stats.ac is not None and rules.mechanics.three_acs:
        return min(stats.ac, unarmoured)
    return stats.ac


def ac_that_stops(state: State, hit: Hit, ac: int | None = None, change: int = 0) -> int | None:
    """The AC, if it has risen far enough since the roll, or if the one given is high enough."""
    roll = hit.roll
    if not roll or roll.face in (0, 20):
        return None
    now = armour_class(state, state.creatures[hit.target])
    if ac is None and now is not None and roll.needed is not None and roll.usual_ac is not None:
        ac = roll.needed + now - roll.usual_ac + change
    return ac if ac is not None and roll.total < ac else None
