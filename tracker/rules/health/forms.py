"""Taking another creature's shape, and leaving it."""

from msgspec.structs import replace

from tracker.model.campaign import id_among
from tracker.model.creature import Creature, TrueForm
from tracker.model.definition import Definition
from tracker.model.effect import Effect
from tracker.model.events.health import FormChanged
from tracker.model.intents.health import TakeForm
from tracker.model.refusals import Cannot, Refused
from tracker.model.ruleset import RuleSet
from tracker.notation.durations import HOUR
from tracker.notation.values import Ability
from tracker.rules.creatures import classes, figures, pools, stat_blocks
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending, features, giving

_KEPT = ("perception", "dc")
_MIND: tuple[Ability, ...] = ("int", "wis", "cha")


def end(draft: Draft, id: int) -> None:
    ending.end(draft, [draft[id]], lambda effect: effect.holds == "form")


@handles
def take(draft: Draft, intent: TakeForm) -> None:
    if not intent.monster and not draft[intent.who].true_form:
        raise Refused(Cannot(draft[intent.who], "own form"))
    end(draft, intent.who)
    creature, monster, rules = draft[intent.who], intent.monster, draft.rules
    if not monster:
        return
    if creature.down:
        raise Refused(Cannot(creature, "down"))
    length = None if intent.by else _pay(draft, creature)
    creature = draft[intent.who]
    key = id_among(draft.monsters, monster)
    draft.monsters = draft.monsters | {key: monster}
    own, stats = creature.stats, stat_blocks.stats_of(rules, monster)
    stats = replace(stats, xp=own.xp, level=own.level)
    if intent.by is None:  # A shape that it takes for itself leaves its mind and its class.
        mind = {name: own.scores.get(name, 10) for name in _MIND}
        saves = {name: bonus for name, bonus in own.saves.items() if name in _MIND}
        stats = replace(
            stats,
            scores=stats.scores | mind,
            saves={n: b for n, b in stats.saves.items() if n not in _MIND} | saves,
            classes=own.classes,
            skills=_best_of(stats.skills, own.skills),
            figures=_best_of(stats.figures, {k: own.figures[k] for k in own.figures if k in _KEPT}),
        )
    true_form = TrueForm(own, creature.monster, creature.health, creature.actions, bool(intent.by))
    after = replace(creature, stats=stats, monster=key, actions=(), true_form=true_form)
    if rules.mechanics.form == "own-hp":
        after = after.with_health(replace(after.health, base_max=monster.hp))
        after = after.with_pools(pools.full(rules, after))
    elif rules.mechanics.form == "temp-hp":
        temp = monster.hp if intent.by else own.level
        if temp > after.health.temp:
            after = after.with_health(replace(after.health, temp=temp, temp_from=""))
    draft.update_with(after, FormChanged, monster.name)
    origin = next((e.origin for e in creature.effects if intent.by and e.by == intent.by), None)
    shape = Effect(f"{monster.name} form", by=intent.by, holds="form", origin=origin)
    if length and (brings := rules.mechanics.form_brings):
        own_shape = Definition(implies=brings, ended_by=rules.mechanics.form_ended_by)
        shape = replace(shape, definition=own_shape)
    giving.give(draft, creature.id, shape, length)
    if intent.by:  # The form takes the place of the mark that casting its spell left.
        ending.end(draft, [creature], lambda e: e.by == intent.by and e.is_spell)


def _pay(draft: Draft, creature: Creature) -> int | None:
    """Gives how long its own shape lasts. A use that was only just spent is not spent again."""
    rules, name = draft.rules, draft.rules.mechanics.form_spends
    if not (name and (feature := creature.feature(name))):
        return None
    if mark := creature.effect(name):
        draft.update(replace(creature, effects=tuple(e for e in creature.effects if e != mark)))
    else:
        features.spend(draft, creature.id, feature)
    level = classes.level_for(rules, creature, name)
    return HOUR * max(1, figures.figure(rules, creature, rules.mechanics.form_hours, count=level))


def _best_of(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    return first | {name: max(figure, first.get(name, figure)) for name, figure in second.items()}


def lives_on_temp_hp(rules: RuleSet, creature: Creature) -> bool:
    """Whether its form and its temporary HP end together, as when a spell gave both."""
    return rules.mechanics.form == "temp-hp" and bool(
        creature.true_form and creature.true_form.by_spell
    )


def revert(draft: Draft, creature: Creature) -> None:
    """The effect that held its form has ended."""
    true = creature.true_form
    if not true:
        return
    after = replace(
        creature,
        stats=replace(true.stats, xp=creature.stats.xp),
        monster=true.monster,
        actions=true.actions,
        true_form=None,
    )
    if draft.rules.mechanics.form == "own-hp" and not creature.dead:
        health = replace(after.health, base_max=true.health.base_max)
        after = after.with_health(health).with_pools(true.health.pools)
        after = after.with_pools(pools.resized(draft.rules, after))
    if lives_on_temp_hp(draft.rules, creature):
        after = after.with_health(replace(after.health, temp=0))
    draft.update_with(after, FormChanged, "")
    draft.drop_unused_monsters()
