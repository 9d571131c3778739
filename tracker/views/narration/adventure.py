"""Rooms, XP and the purse. Of a room, players read only what the GM reads aloud."""

from tracker.model.events.adventure import (
    Award,
    DeadLeft,
    Divided,
    EveningBegan,
    Looted,
    MilestonesSet,
    NotBrought,
    Paid,
    PartedWith,
    PassageRead,
    RoomEntered,
    RoomStocked,
    RoomsWritten,
    StayedBehind,
    StillHere,
    TriggerRolled,
    XpAwarded,
)
from tracker.model.journal import Fact, evening_heading
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.views.narration.facts import keep_facts
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.rooms import coins_text, creatures_text, wounded
from tracker.views.phrases.treasure import items_text, treasure_text
from tracker.views.rooms import room_lines


@narrates
def _(story: Story, event: RoomsWritten) -> None:
    story.tell(event.summary)
    story.remarks += event.report


@narrates
def _(story: Story, event: RoomEntered) -> None:
    if not event.room or not story.state.here:
        story.tell("The party leaves the rooms behind.")
        return
    story.tell(f"{'Back in' if event.room.visits.visited else 'Room'} {event.room.title}.")
    keep_facts(story, Fact("room", event.room.title))
    story.remarks += room_lines(story.state, story.state.here)


@narrates
def _(story: Story, event: RoomStocked) -> None:
    story.tell(f"{event.room.title} has {creatures_text(story.state, event.room) or 'nobody'}.")


@narrates
def _(story: Story, event: StayedBehind) -> None:
    story.tell(f"Left in {event.room.title}: {wounded(event.creatures)}.")


@narrates
def _(story: Story, event: DeadLeft) -> None:
    story.tell(f"Left dead: {listed(foe.name for foe in event.creatures)}.")
    xp = sum(foe.stats.xp for foe in event.creatures if not foe.tallied)
    if xp and not story.state.ledger.milestones:
        story.remarks.append(f"They fell outside a fight. To give their XP: xp party {xp}")


@narrates
def _(story: Story, event: NotBrought) -> None:
    who = creatures_text(story.state, event.room)
    story.tell(f"This room's own have not come: {who}. To bring them: deploy", kind="alert")


@narrates
def _(story: Story, event: TriggerRolled) -> None:
    result = "sets the trap off" if event.face <= event.odds.chance else "does not set the trap off"
    story.tell_of(event.creature, f"{result} ({event.odds}: {event.face}).", False)


@narrates
def _(story: Story, event: StillHere) -> None:
    if event.on_the_table_already:
        story.remarks.append(f"On the table already: {wounded(event.creatures)}.")
        return
    seen = listed(creature.label for creature in event.creatures if not creature.hidden)
    story.tell(f"Still here: {wounded(event.creatures)}.", seen and f"Still here: {seen}.")


@narrates
def _(story: Story, event: PassageRead) -> None:
    story.tell(event.text, True, "note", announced=True)
    keep_facts(story, Fact("aloud"))
    if event.number < event.of:
        story.remarks.append(f"That was {event.number} of this room's {event.of} texts.")


def _award_text(award: Award) -> str:
    details = [
        f"{award.percent:+}%" if award.percent else "",
        f"{award.lost:,} more are past the limit" if award.lost else "",
    ]
    detail = ", ".join(filter(None, details))
    return f"+{award.gained:,}" + (f" ({detail})" if detail else "")


@narrates
def _(story: Story, event: XpAwarded) -> None:
    lead, awards = "XP for gold" if event.for_gold else "XP", event.awards
    names: dict[str, list[str]] = {}
    for award in awards:
        names.setdefault(_award_text(award), []).append(award.creature.name)
    # The figure would tell of foes that the players never saw, so it waits for the recap.
    story.tell(f"{lead}: {'; '.join(f'{text} to {listed(who)}' for text, who in names.items())}.")
    keep_facts(
        story,
        *(
            Fact("xp", a.creature.name, a.gained, "" if a.creature.hidden else a.creature.label)
            for a in awards
        ),
    )
    for award in awards:
        if award.reached:
            story.tell_of(award.creature, f"has the XP for level {award.reached}.", kind="alert")


@narrates
def _(story: Story, event: MilestonesSet) -> None:
    story.tell("Levels go by milestones." if event.milestones else "XP is counted.")


@narrates
def _(story: Story, event: Looted) -> None:
    """An item's name may say that it is cursed, or what it is worth."""
    coins, items = event.treasure.coins, event.treasure.items
    seen = listed(filter(None, (coins_text(coins), counted(len(items), "item") if items else "")))
    story.tell(f"Taken: {treasure_text(event.treasure)}", seen and f"Taken: {seen}.")
    keep_facts(
        story,
        *(Fact("coins", coin, count, coin) for coin, count in coins.items()),
        *(Fact("item", item.name) for item in items),
    )


@narrates
def _(story: Story, event: Paid) -> None:
    story.tell(f"Paid {coins_text(event.coins)}.", True)


@narrates
def _(story: Story, event: PartedWith) -> None:
    item, price = items_text([event.item]), coins_text(event.price)
    if price:
        story.tell(f"Sold for {price}: {item}.", f"Sold an item for {price}.")
    else:
        story.tell(f"Out of the purse: {item}.")


@narrates
def _(story: Story, event: Divided) -> None:
    for creature, coins in event.shares:
        story.tell_of(creature, f"takes a share of {coins_text(coins) or 'nothing'}.", True)


@narrates
def _(story: Story, event: EveningBegan) -> None:
    story.entries.append(evening_heading(story.state.moment, event.title))
