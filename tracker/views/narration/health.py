"""Damage, healing and dying."""

from tracker.model.events.base import Changed
from tracker.model.events.health import (
    CameRound,
    Cured,
    Damaged,
    DamageRolled,
    DamageTaken,
    DeathSaveRolled,
    FailedSavesCleared,
    FormChanged,
    Healed,
    HealedByEffect,
    HealedByHitDie,
    HealedByRest,
    HealedByTime,
    LevelsLost,
    NonlethalHealed,
    Regenerated,
    RegenerationStopped,
    Retracted,
    ScoresRegained,
    StabiliseRolled,
    TemporaryHpEnded,
    TemporaryHpGiven,
    Tended,
    Unhurtable,
    WakingSet,
)
from tracker.notation.durations import seconds, span
from tracker.notation.text import listed
from tracker.notation.values import Ability
from tracker.rules.creatures import held
from tracker.rules.creatures.figures import score
from tracker.rules.health import healing
from tracker.rules.rests import hit_dice
from tracker.views.narration.facts import keep_a_drain
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import health_word, hp_change, hp_summary
from tracker.views.phrases.rolls import sums
from tracker.views.phrases.time import when

_AFTERMATHS = {"knocked out": "Knocked out", "massive": "Massive damage"}


@narrates
def _(story: Story, event: DamageRolled) -> None:
    story.tell(f"Damage: {event.roll}.")


def _way_through(part: DamageTaken) -> str:
    steps = [f"{part.rolled} {part.type or 'damage'}"]
    if part.after_save != part.rolled:
        steps.append(f"{part.after_save} after {'the save' if part.by_save else 'halving'}")
    if part.immune:
        steps.append("immune")
    if part.resisted:
        steps.append(f"{part.after_resistance} after resistance")
    if part.vulnerable:
        steps.append(f"{part.dealt} with vulnerability")
    return ", ".join(steps)


@narrates
def _(story: Story, event: Damaged) -> None:
    before, after = event.before, event.after
    source = f"{event.source.name}, " if event.source and not event.source.secret else ""
    damage = (
        source + "; ".join(map(_way_through, event.taken)) + (", critical" if event.crit else "")
    )
    results = []
    if after.health.temp != before.health.temp:
        results.append(f"Temporary {before.health.temp} → {after.health.temp}")
    if event.nonlethal:
        results.append(f"Nonlethal {before.health.nonlethal} → {after.health.nonlethal}")
    if after.hp != before.hp:
        results.append(hp_change(before, after))
    if event.aftermath:
        results.append(
            _AFTERMATHS.get(event.aftermath, f"Failed death saves: {after.health.failures}")
        )
    text = ". ".join([damage, *(results or [f"Still {after.hp}"])])
    was, now = (health_word(story.state.rules, creature) for creature in (before, after))
    seen = now != was and f"{now}."
    story.tell_of(after, f"{text}.{story.news(event)}", after.pc or seen)


@narrates
def _(story: Story, event: Unhurtable) -> None:
    text = "already dead." if event.creature.dead else "has no hit points."
    story.tell_of(event.creature, text, False)


def _hp_sentence(event: Changed) -> str:
    change = hp_change(event.before, event.after)
    return f"{change[0].upper()}{change[1:]}."


def _tell_healing(story: Story, event: Healed, why: str) -> None:
    story.last_healed = event.after.id, story.now
    text = f"{why}. {_hp_sentence(event)}"
    if (bar := healing.barred_by(story.state.rules, event.after)) and not bar.secret:
        text = f"{why}, but {held.cause(bar)} stops it. {_hp_sentence(event)}"
    was, now = event.before.health.nonlethal, event.after.health.nonlethal
    story.tell_change(event, f"{text} Nonlethal {was} → {now}." if was != now else text)


@narrates
def _(story: Story, event: Cured) -> None:
    if event.at_most is not None:
        _tell_healing(story, event, f"healed {event.roll.formula} at its highest: {event.at_most}")
    elif event.when_injured is None:
        _tell_healing(story, event, f"healed {event.roll}")
    else:
        why = f"healed {event.roll.formula}, injured, so each die counts 1: {event.when_injured}"
        _tell_healing(story, event, why)


@narrates
def _(story: Story, event: HealedByRest) -> None:
    _tell_healing(story, event, story.title(event.kind))


def _catches_up(story: Story, event: HealedByTime) -> bool:
    """Whether a pool follows the one that caps it, which has healed at this very moment."""
    if event.roll.faces or story.last_healed != (event.after.id, story.now):
        return False
    risen = (pool for pool in event.after.pools if pool not in event.before.pools)
    return all(story.state.rules.health.pools[pool.name].never_above for pool in risen)


@narrates
def _(story: Story, event: HealedByTime) -> None:
    rule, roll, after = event.rule, event.roll, event.after
    why = f"{span(seconds(rule.every))} {'of rest' if rule.during == 'rest' else 'has passed'}"
    if roll.faces:
        why += f", {roll}" + (
            f", raised to {event.raised_to}" if event.raised_to != roll.total else ""
        )
    _tell_healing(story, event, "catching up" if _catches_up(story, event) else why)
    if after.benched and after.hp >= after.max_hp:
        story.tell_of(after, "is whole again.", kind="alert")


@narrates
def _(story: Story, event: HealedByHitDie) -> None:
    healed = f"{event.face}{event.bonus:+} = {max(0, event.face + event.bonus)}"
    _tell_healing(
        story, event, f"Hit Die d{event.sides}, {healed}, {hit_dice.left(event.after)} left"
    )


@narrates
def _(story: Story, event: HealedByEffect) -> None:
    _tell_healing(story, event, f"regains {event.roll}")


@narrates
def _(story: Story, event: Regenerated) -> None:
    _tell_healing(story, event, f"regenerates {event.amount}")


@narrates
def _(story: Story, event: CameRound) -> None:
    _tell_healing(story, event, "death save, a natural 20" if event.natural_20 else "comes round")


@narrates
def _(story: Story, event: RegenerationStopped) -> None:
    story.tell_change(event, "does not regenerate this turn.")


@narrates
def _(story: Story, event: NonlethalHealed) -> None:
    was, now = event.before.health.nonlethal, event.after.health.nonlethal
    story.tell_change(event, f"nonlethal {was} → {now}.")


@narrates
def _(story: Story, event: TemporaryHpGiven) -> None:
    if event.kept_higher:
        text = f"keeps {event.creature.health.temp} temporary HP, the higher, not {event.roll}."
    else:
        text = f"{event.roll} temporary HP."
    story.tell_of(event.creature, text)


@narrates
def _(story: Story, event: TemporaryHpEnded) -> None:
    story.tell_of(event.after, "temporary HP end.")


@narrates
def _(story: Story, event: DeathSaveRolled) -> None:
    rule = story.state.rules.game.death_saves
    assert rule
    result, needed = ("success", rule.successes) if event.succeeded else ("failure", rule.failures)
    roll, outcome = event.roll, f"{result} {event.count} of {needed}.{story.news(event)}"
    figures = str(roll.face) if roll.is_plain else sums(roll)
    # Players read only the face, since a secret effect may be in the sum.
    story.tell_of(
        event.after, f"death save {figures}, {outcome}", f"death save {roll.face}, {outcome}"
    )


@narrates
def _(story: Story, event: StabiliseRolled) -> None:
    roll, before, after = event.roll, event.before, event.after
    result = f" {hp_change(before, after)}." if after.hp != before.hp else ""
    result += story.news(event)
    figures = (
        f"{sums(roll)} against DC {event.dc}"
        if roll
        else f"which fails ({listed(event.failed_by)})"
    )
    face = f", {roll.face}" if roll else ""
    public = (
        f"check to stabilise{face}.{result}"
        if after.pc
        else after.status != before.status and f"{after.status}."
    )
    story.tell_of(after, f"check to stabilise, {figures}.{result}", public)


@narrates
def _(story: Story, event: Tended) -> None:
    story.tell_change(event, "tended.")


@narrates
def _(story: Story, event: WakingSet) -> None:
    wakes = when(story.state, event.creature.health.wakes or 0, story.now)
    story.tell_of(event.creature, f"will have 1 HP at {wakes}.", False)


@narrates
def _(story: Story, event: FailedSavesCleared) -> None:
    had = event.before.health.failures
    text = f"failed death saves {had} → 0." if had else "no failed death saves."
    story.tell_of(event.after, "failed death saves clear." if event.by_rest else text)


@narrates
def _(story: Story, event: LevelsLost) -> None:
    before, after = event.before, event.after
    text = f"level {before.stats.level} → {after.stats.level}. Now {hp_summary(after)}"
    text += f" and {after.stats.xp:,} XP." if after.stats.xp != before.stats.xp else "."
    story.tell_change(event, "drained of its last level." if after.dead else text)
    keep_a_drain(story, event)


@narrates
def _(story: Story, event: ScoresRegained) -> None:
    def change(ability: Ability) -> str:
        old, new = (score(story.state.rules, c, ability) for c in (event.before, event.after))
        return f"{ability.title()} {old} → {new}"

    is_open = event.after.pc and not any(e.secret and e.losses for e in event.before.effects)
    story.tell_of(event.after, f"{listed(map(change, event.abilities))}.", is_open)


@narrates
def _(story: Story, event: FormChanged) -> None:
    shape = f"takes the form of {event.name}" if event.name else "is back in its own form"
    story.tell_of(
        event.after, f"{shape}, {hp_summary(event.after)}.", None if event.after.pc else False
    )


@narrates
def _(story: Story, event: Retracted) -> None:
    if event.what == "condition":
        story.tell_of(event.after, "a condition is retracted.", False)
    else:
        story.tell_change(event, f"{event.what} retracted. {_hp_sentence(event)}")
