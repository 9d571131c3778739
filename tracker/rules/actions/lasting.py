"""What an action with a duration leaves behind: concentration, a follow-up, summoned creatures."""

from msgspec.structs import replace

from tracker.model.action import INDEFINITE, Action
from tracker.model.campaign import id_among
from tracker.model.creature import Creature
from tracker.model.definition import Definition, every_step
from tracker.model.effect import CONCENTRATING, SUMMONED, Effect, Origin
from tracker.model.intents.fights import Summoned
from tracker.model.pending import Outcome
from tracker.model.world import Band
from tracker.rules.actions import spelling_out
from tracker.rules.draft import Draft
from tracker.rules.effects import ending, giving
from tracker.rules.roster import arriving


def origin_of(actor: Creature, action: Action) -> Origin | None:
    """None unless it is a spell that lasts. What an instant one has done cannot be dispelled."""
    if not (action.caster_level and "spell" in action.qualities):
        return None
    for effect in actor.effects:
        if effect.grants and effect.grants.name == action.name:
            return effect.origin
    if not (action.lasts or action.concentration):
        return None
    return Origin(action.name, action.cast_at, action.caster_level, actor.id)


def begin(draft: Draft, id: int, action: Action, has_targets: bool, summoned: Summoned) -> None:
    if action.concentration:
        waiting = draft.first_pending(Outcome)
        if waiting and waiting.caster == id:  # It would land as a part of the new spell.
            draft.drop_outcome()
        ending.lose_concentration(draft, id)
    if action.concentration or action.lasts:
        _mark(draft, id, action, _stands_alone(draft, action, has_targets, summoned))
    for count, monster in summoned:
        key = id_among(draft.monsters, monster)
        draft.monsters = draft.monsters | {key: monster}
        actor = draft[id]
        by = id if action.concentration else None
        presence = Effect(SUMMONED, by=by, holds="presence", origin=origin_of(actor, action))
        for creature in arriving.bring(draft, [Band(key, count, actor.hidden, not actor.foe)]):
            # Beating what was summoned is part of beating whoever summoned it.
            draft.update(replace(creature, stats=replace(creature.stats, xp=0)))
            giving.give(draft, creature.id, presence, _length(draft, action))


def _stands_alone(draft: Draft, action: Action, has_targets: bool, summoned: Summoned) -> bool:
    """Whether it goes on whatever becomes of those whom it reaches now."""
    if action.repeats or action.later:
        return True
    steps = every_step(spelling_out.with_steps(draft.rules, action).steps)
    return not summoned and not (has_targets and any(step.give for step in steps))


def _mark(draft: Draft, id: int, action: Action, stands_alone: bool) -> None:
    grants = spelling_out.follow_up(draft.rules, action)
    origin = origin_of(draft[id], action) if stands_alone else None
    if action.concentration:
        mark = Effect(
            CONCENTRATING, implied=not stands_alone, spell=action.name, grants=grants, origin=origin
        )
        giving.give(draft, id, mark, _length(draft, action) if stands_alone else None)
    elif stands_alone:
        name, reminder = f"{action.name.lower()} in effect", Definition(about=action.about)
        mark = Effect(name, definition=reminder, grants=grants, origin=origin)
        giving.give(draft, id, mark, _length(draft, action))


def _length(draft: Draft, action: Action) -> int | None:
    return None if action.lasts == INDEFINITE else giving.length_of(draft, action.lasts)
