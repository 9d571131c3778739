"""Creatures that come, change and go."""

from tracker.model.creature import Creature
from tracker.model.events.base import Changed
from tracker.model.events.roster import (
    Arrived,
    BenchSet,
    Deployed,
    Edited,
    HiddenSet,
    LevelledUp,
    PoolsChanged,
    PoolsSplit,
    Prepared,
    Removed,
    RulesSwitched,
    SheetUpdated,
)
from tracker.model.journal import Offer
from tracker.model.ruleset import RuleSet
from tracker.notation.text import listed, quoted
from tracker.rules.combat import difficulty
from tracker.rules.creatures import labels
from tracker.views import outlooks
from tracker.views.narration.facts import keep_offer
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import (
    difficulty_text,
    hp_summary,
    labels_of,
    names_of,
    prepared_text,
)
from tracker.views.phrases.rolls import ac_figure

_PUBLIC_KEYS = {"hp", "max", "temp", "exhaustion", "hd-left", "level", "ac"}


@narrates
def _(story: Story, event: Arrived) -> None:
    first, last, count = event.creatures[0], event.creatures[-1], len(event.creatures)
    names = f"{first.name} joins" if count == 1 else f"{first.name} to {last.name} join"
    seen = f"{first.label} joins." if count == 1 else f"{count} × {labels.seen_as(first)} join."
    hidden = ", hidden" if first.hidden else ""
    story.tell(
        f"{names}{hidden}: {_first_figures(story.state.rules, event.creatures)}.",
        not first.hidden and seen,
    )
    if event.hp_guessed:
        story.remarks.append(
            f"No hit points were given. Change them with: set {quoted(first.name)} max="
        )


def _first_figures(rules: RuleSet, creatures: tuple[Creature, ...]) -> str:
    first, totals = creatures[0], sorted({creature.hp for creature in creatures})
    if first.lair:
        return f"initiative {first.initiative.score}"
    hp = f"{totals[0]} to {totals[-1]} HP" if len(totals) > 1 else f"{first.hp} HP"
    if len(creatures) == 1 and (len(first.pools) > 1 or first.hp != first.max_hp):
        hp = hp_summary(first)
    return hp if first.stats.ac is None else f"{hp}, AC {ac_figure(rules, first.stats.ac)}"


@narrates
def _(story: Story, event: Deployed) -> None:
    if rating := difficulty_text(story.state, difficulty.of_table(story.state)):
        story.remarks.append(f"For this party: {rating}.")


@narrates
def _(story: Story, event: Prepared) -> None:
    if event.bands:
        story.tell(f"Prepared {prepared_text(story.state, event.name, event.bands)}")
    else:
        story.tell(f"No longer prepared: {event.name}.")


@narrates
def _(story: Story, event: Changed) -> None:
    story.tell_change(event, "")


@narrates
def _(story: Story, event: Edited) -> None:
    before, after, news = event.before, event.after, story.news(event)
    typed = {key: f"{key}={value}" for key, value in event.edits.typed}
    result = (f" Now {hp_summary(after)}." if after.pools != before.pools else "") + news
    if before.pc:
        shown = " ".join(text for key, text in typed.items() if key in _PUBLIC_KEYS)
        public = f"{shown}.{result}" if shown else result.strip()
    else:
        public = news.strip().lower() if after.down != before.down else ""
    story.tell_of(before, f"{' '.join(typed.values())}.{result}", public)


@narrates
def _(story: Story, event: SheetUpdated) -> None:
    story.tell_change(event, f"updated, {hp_summary(event.after)}.")


@narrates
def _(story: Story, event: PoolsChanged) -> None:
    summary = hp_summary(event.after)
    story.tell_change(event, f"now {summary}." if summary != hp_summary(event.before) else "")


@narrates
def _(story: Story, event: PoolsSplit) -> None:
    story.tell_change(event, f"now {hp_summary(event.after)}.")


@narrates
def _(story: Story, event: LevelledUp) -> None:
    level = event.after.stats.level
    story.tell_change(event, f"level {level}, {event.gain} more HP. Now {hp_summary(event.after)}.")


@narrates
def _(story: Story, event: HiddenSet) -> None:
    creature = event.after
    if creature.hidden:
        story.tell_of(creature, "hidden from the players.")
        return
    known_as = f", as {creature.label}" if creature.label != creature.name else ""
    story.tell_of(creature, f"revealed{known_as}.", event.before.hidden and "appears.")
    keep_offer(story, Offer(creature.id, is_open=False))


@narrates
def _(story: Story, event: BenchSet) -> None:
    creature = event.after
    story.tell_of(creature, "goes to the bench." if creature.benched else "is back from the bench.")
    if creature.benched and (outlook := outlooks.full_recovery(story.state, creature)):
        story.remarks.append(f"{creature.name}: fully healed {outlook}.")


@narrates
def _(story: Story, event: Removed) -> None:
    seen = labels_of(event.creatures)
    story.tell(f"Off the table: {names_of(event.creatures)}.", seen and f"Off the table: {seen}.")


@narrates
def _(story: Story, event: RulesSwitched) -> None:
    if event.changed:
        story.tell(
            f"House rule: {listed(f'{key} = {value}' for key, value in event.changed)}.", True
        )
    else:
        story.tell(f"The rules are now {story.state.rules.name}.", True)
