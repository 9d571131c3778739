"""Rolling initiative, and keeping the turn order sorted."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.effect import Duration, Point
from tracker.model.events.fights import InitiativeRolled
from tracker.model.events.rolls import D20
from tracker.model.intents.base import Manner
from tracker.notation import dice
from tracker.notation.patterns import pattern
from tracker.rules import d20
from tracker.rules.creatures import figures, modifiers
from tracker.rules.creatures.modifiers import Applied, Circumstances
from tracker.rules.draft import Draft
from tracker.rules.effects import ending

_D20 = pattern(r"1?d20 ?([-+].*)?")


def group_of(state: State, creature: Creature) -> object:
    """Creatures for which this is equal share a roll."""
    game = state.rules.game
    if game.by_side:
        fixed = _set_score(state, creature)
        return creature.foe if fixed is None else (creature.foe, fixed)
    if creature.pc or not game.groups:
        return creature.id
    changes = tuple(each.name for each in _modifiers(state, creature))
    return creature.kind, creature.foe, figures.initiative_bonus(state.rules, creature), changes


def _set_score(state: State, creature: Creature) -> int | None:
    """Of one who does not roll, as a zombie that always loses does not."""
    applied = modifiers.to_figure(state.rules, creature, "initiative")
    scores = (figures.worth(state.rules, each) for each in applied if each.modifier.mode == "set")
    return min(scores, default=None)


def _modifiers(state: State, creature: Creature) -> list[Applied]:
    selectors = ("initiative", *state.rules.mechanics.initiative_counts_as)
    tags = frozenset(["untrained"] if creature.stats.initiative_bonus is None else [])
    return modifiers.to_roll(state, creature, selectors, Circumstances(tags))


def _rolled(draft: Draft, creature: Creature, manner: Manner) -> tuple[int, D20 | None]:
    """The score, and the d20 roll if it was one."""
    if (score := _set_score(draft, creature)) is not None:
        return score, None
    formula, rules = draft.rules.game.initiative, draft.rules
    applied = [] if rules.game.by_side else _modifiers(draft, creature)
    rest = _D20.fullmatch(formula)
    if not rest or dice.is_rolled(rest[1] or "0"):
        parts = [d20.part_of(draft, each).value for each in figures.stacked(rules, applied)]
        return draft.roll(formula, creature).total + sum(parts) + manner.bonus, None
    roll = d20.roll(draft, figures.figure(rules, creature, rest[1] or "0"), applied, manner)
    return roll.total, roll


def roll(draft: Draft, creatures: Iterable[Creature], manner: Manner = d20.USUAL) -> None:
    """Roll for those of these creatures who have no score."""
    game = draft.rules.game
    groups: dict[object, list[Creature]] = {}
    for creature in creatures:
        if creature.initiative.score is None and creature.takes_turns:
            groups.setdefault(group_of(draft, creature), []).append(creature)
    known: dict[object, int] = {}
    if game.by_side and groups:
        groups = dict(sorted(groups.items(), key=lambda group: group[1][0].foe))
        for other in draft.in_order:
            if other.initiative.score is not None and not (other.initiative.fixed or other.dead):
                known[group_of(draft, other)] = other.initiative.score
    results, modified = [], []
    for key, group in groups.items():
        score, rolled = (known[key], None) if key in known else _rolled(draft, group[0], manner)
        if rolled and not rolled.is_plain:
            modified.append((group[0], rolled))
        results.append((score, tuple(draft.update(member.with_score(score)) for member in group)))
    if results:
        draft.emit(
            InitiativeRolled(tuple(sorted(results, key=lambda result: -result[0])), tuple(modified))
        )


def roll_for_all(draft: Draft) -> None:
    """Roll for whoever has no score, and put a new order together."""
    roll(draft, draft.in_order)
    if draft.rules.game.by_side:
        draft.order = tuple(sorted(draft.order, key=lambda id: draft[id].foe))
    sort(draft, breaking_ties=True)


def reroll(draft: Draft) -> None:
    for creature in draft.in_order:
        if not creature.initiative.fixed and not creature.dead:
            draft.update(creature.with_score(None))
    roll_for_all(draft)


def sort(draft: Draft, breaking_ties: bool = False) -> None:
    """A lair loses ties. Other ties stay as the GM had them, unless the game breaks new ones."""
    new_ties: set[int | None] = set()
    if breaking_ties and draft.rules.mechanics.ties_by_modifier:
        at_start = not draft.combat or not draft.combat.ticked
        ids = draft.order if at_start else draft.old_scores.keys() & draft.creatures.keys()
        new_ties = {draft[id].initiative.score for id in ids}

    def rank(id: int) -> tuple[bool, int, bool, int]:
        creature = draft.creatures[id]
        score = creature.initiative.score
        bonus = figures.initiative_bonus(draft.rules, creature) if score in new_ties else 0
        return score is None, -(score or 0), creature.lair, -bonus

    draft.order = tuple(sorted(draft.order, key=rank))
    draft.order_is_stale = False
    draft.old_scores.clear()


def leave_places(draft: Draft, leaving: Collection[int], gone: bool = False) -> None:
    """Before creatures move or go: durations stay at the point in the order where they began."""
    combat = draft.combat
    if not combat:
        return

    def score_of(creature: Creature) -> int | None:
        return draft.old_scores.get(creature.id, creature.initiative.score)

    heirs: dict[int, Point] = {}
    follower: Creature | None = None
    for creature in reversed(draft.in_order):
        if creature.id not in leaving:
            follower = creature
            continue
        tied = follower is not None and score_of(follower) == score_of(creature)
        score = None if draft.rules.rerolls else score_of(creature)
        heirs[creature.id] = Point(score, follower.id if follower and tied else None)
        if creature.id == (combat.resume_at or combat.active) and combat.resume_at != 0:
            draft.combat = replace(combat, resume_at=follower.id if follower else 0)
    here = draft.order.index(combat.active) if combat.active else 0
    still_to_act = set(draft.order[here + 1 :])

    def moved(duration: Duration) -> Duration:
        if duration.point and duration.point.who in heirs:
            duration = replace(duration, point=heirs[duration.point.who])
        if gone and duration.who in heirs:
            soon = duration.armed or duration.who in still_to_act
            ends, point = draft.now + (0 if soon else draft.round_length), heirs[duration.who]
            duration = replace(duration, until=None, who=None, ends=ends, point=point)
            duration = replace(duration, counted=ends - draft.round_length)
        return duration

    ending.amend_durations(draft, moved)
