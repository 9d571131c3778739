"""Rests, Hit Dice and meals."""

from tracker.model.events.time import (
    Ate,
    DayInterrupted,
    DayOfRestEnded,
    HitDiceBurned,
    HitDiceRegained,
    Mended,
    NightBroken,
    RestBarred,
    RestBegan,
    RestBroken,
    RestDeserted,
    RestEnded,
    RestGivenUp,
    RestSetBack,
    StaysExhausted,
    SupplyUsed,
    WatchesSet,
)
from tracker.notation.durations import span
from tracker.notation.text import listed
from tracker.rules.rests import hit_dice
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import hit_dice_summary, labels_of, names_of
from tracker.views.phrases.time import a_rest, bar_reason, by_when, days_done, watches_text


@narrates
def _(story: Story, event: RestBegan) -> None:
    def text(who: str) -> str:
        only = f" for {who}" if who and not event.whole_party else ""
        return f"{story.title(event.kind)} begins{only}."

    story.tell(text(names_of(event.resters)), text(labels_of(event.resters)), "heading")


@narrates
def _(story: Story, event: RestBarred) -> None:
    bar, reason = event.bar, bar_reason(story.state, event.bar)
    if event.instead_of:
        story.tell_of(event.creature, f"no {story.title(event.instead_of)}: {reason}.")
        return
    if bar.lifts:
        reason += f", and could begin one at {by_when(story.state, bar.lifts, story.now)}"
    story.tell_of(event.creature, f"no benefit: {reason}.")


@narrates
def _(story: Story, event: WatchesSet) -> None:
    story.tell(watches_text(story.state, event.kind, event.shifts), event.in_the_open)


@narrates
def _(story: Story, event: RestEnded) -> None:
    story.tell(f"{story.title(event.kind)} ends.", True, "heading")


@narrates
def _(story: Story, event: RestBroken) -> None:
    story.tell(f"The {story.title(event.kind)} is broken: {span(event.lost)} lost.", True, "alert")


@narrates
def _(story: Story, event: RestGivenUp) -> None:
    after = "" if event.after is None else f" after {span(event.after)}"
    counts = f", and counts as {a_rest(story.state, event.counts_as)}" if event.counts_as else ""
    story.tell(f"The {story.title(event.kind)} is given up{after}{counts}.", True)


@narrates
def _(story: Story, event: RestSetBack) -> None:
    longer = f", and will take {span(event.longer)} longer" if event.longer else ""
    story.tell(f"The {story.title(event.kind)} is interrupted{longer}.", True, "alert")
    if event.counts_as:
        story.tell(f"So far it counts as {a_rest(story.state, event.counts_as)}.", True)


@narrates
def _(story: Story, event: RestDeserted) -> None:
    story.tell("Nobody is left to finish the rest.")


@narrates
def _(story: Story, event: DayInterrupted) -> None:
    story.tell(f"This day of the {story.title(event.kind)} is interrupted.", True, "alert")


@narrates
def _(story: Story, event: NightBroken) -> None:
    story.tell(f"Tonight's {story.title(event.kind)} is broken.", True, "alert")


@narrates
def _(story: Story, event: DayOfRestEnded) -> None:
    title = story.title(event.rest.kind)
    if event.starts_over:
        story.tell(f"Too many interrupted days: the {title} starts over.", True, "alert")
    else:
        today = "a good" if event.good else "an interrupted"
        story.tell(f"{title}: {today} day, {days_done(story.state, event.rest)} done.", True)


@narrates
def _(story: Story, event: HitDiceRegained) -> None:
    was, now = hit_dice.left(event.before), hit_dice.left(event.after)
    story.tell_of(event.after, f"Hit Dice {was} → {now}.")


@narrates
def _(story: Story, event: HitDiceBurned) -> None:
    spent, left = ", ".join(f"d{sides}" for sides in event.sizes), hit_dice_summary(event.creature)
    story.tell_of(event.creature, f"spends {spent} without healing. Hit Dice: {left}.")


@narrates
def _(story: Story, event: SupplyUsed) -> None:
    story.tell_of(event.creature, f"uses the {event.name}, {event.left} left.")


@narrates
def _(story: Story, event: StaysExhausted) -> None:
    story.tell_of(
        event.creature, f"unfed, so exhaustion stays at {event.creature.health.exhaustion}."
    )


@narrates
def _(story: Story, event: Ate) -> None:
    stock = f"Left: {listed(f'{name} {left}' for name, left in event.stock.items())}."
    if event.alone:
        story.tell_of(event.alone, f"has today's meal. {stock}")
    elif event.hungry:
        seen = labels_of(event.hungry)
        public = f"No meal for {seen}. {stock}" if seen else stock
        story.tell(f"No meal for {names_of(event.hungry)}. {stock}", public, "alert")
    else:
        story.tell(f"The party eats. {stock}", True)


@narrates
def _(story: Story, event: Mended) -> None:
    gains = [(who, f"+{gain} HP, now {who.hp}/{who.max_hp}") for who, gain in event.gains]
    told = "; ".join(f"{who.name} {gain}" for who, gain in gains)
    seen = "; ".join(f"{who.label} {gain}" for who, gain in gains if who.pc and not who.hidden)
    story.tell(f"Healed: {told}.", seen and f"Healed: {seen}.")
