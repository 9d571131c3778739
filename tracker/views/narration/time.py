"""The clock, lights, supplies, places and encounters."""

from tracker.model.calendar import time_of_day
from tracker.model.events.time import (
    CalendarSet,
    CheckRolled,
    ChecksSet,
    ClockSet,
    DayOfRestOwed,
    EncounterDrawn,
    EvasionTried,
    Ignored,
    JourneyEnded,
    JourneyHalted,
    LightChanged,
    LoyaltyRolled,
    OmenTold,
    PlaceEntered,
    ReactionRolled,
    RowDrawn,
    SupplyRanOut,
    SupplySet,
    TimePasses,
    TimerCancelled,
    TimerStarted,
    TreasureRolled,
    TurnOfRestOwed,
    WaitGivenUp,
    WorldLoaded,
)
from tracker.model.pending import CheckDue, Encounter
from tracker.notation.durations import TURN, span, time_left
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.pending import (
    encounter_details,
    encounter_text,
    evasion_text,
    pending_text,
)
from tracker.views.phrases.rooms import types_text
from tracker.views.phrases.time import place_odds, when
from tracker.views.phrases.treasure import treasure_text

_LIGHTS = {
    "lit": "Lit: {name}, for {left}.",
    "relit": "Lit again: {name}, with {left} left.",
    "put out": "Put out: {name}, with {left} left.",
    "low": "The {name} burns low: one turn left.",
    "refilled": "The {name} is refilled.",
    "burned out": "The {name} burns out.",
}


@narrates
def _(story: Story, event: TimePasses) -> None:
    asked = event.asked
    if asked.travelling:
        text = f"Travelling for {span(asked.length)}."
    elif asked.by_turns:
        text = f"Exploring for {counted(asked.length // TURN, 'turn')}."
    elif asked.activity == "rest":
        text = f"Resting for {span(asked.length)}."
    elif asked.to_time_of_day:
        end = when(story.state, story.now + asked.length, story.now)
        text = f"{asked.activity.title()} activity until {end}."
    else:
        text = f"{span(asked.length)} of {asked.activity} activity."
    story.tell(text, True, "time")


@narrates
def _(story: Story, event: JourneyEnded) -> None:
    story.tell("The journey ends.", True)


@narrates
def _(story: Story, event: JourneyHalted) -> None:
    story.remarks.append(f"The journey has {span(event.left)} to go: resume goes on with it.")


@narrates
def _(story: Story, event: WaitGivenUp) -> None:
    story.tell("The clock stays here: the time that was left does not pass.")


@narrates
def _(story: Story, event: SupplySet) -> None:
    if event.left is None:
        story.tell(f"No longer tracked: {event.name}.")
    else:
        rate = f", one used every {span(event.every)}" if event.every else ""
        story.tell(f"Supply: {event.name} {event.left}{rate}.", True)


@narrates
def _(story: Story, event: SupplyRanOut) -> None:
    story.tell(f"The party has run out of {event.name}.", True, "alert")


@narrates
def _(story: Story, event: LightChanged) -> None:
    text = _LIGHTS[event.change].format(name=event.name, left=time_left(event.left))
    story.tell(text, True, "alert" if event.change in ("low", "burned out") else "event")


@narrates
def _(story: Story, event: TimerStarted) -> None:
    timer = event.timer
    again = f", and then every {span(timer.every)}" if timer.every else ""
    story.tell(f"Timer set: {timer.name}, at {when(story.state, timer.due, story.now)}{again}.")


@narrates
def _(story: Story, event: TimerCancelled) -> None:
    story.tell(f"Timer off: {event.name}.")


@narrates
def _(story: Story, event: TurnOfRestOwed) -> None:
    weary = "The party is weary: -1 to hit and damage until it rests."
    story.tell(weary if event.weary else "A turn of rest is due.", True, "alert")


@narrates
def _(story: Story, event: DayOfRestOwed) -> None:
    weary = "The party is weary: -1 to hit and damage until it rests for a whole day."
    story.tell(weary if event.weary else "A day of rest is due after today's march.", True, "alert")


@narrates
def _(story: Story, event: ClockSet) -> None:
    state = story.state
    story.tell(f"It is {state.calendar.date(state.moment)}, {time_of_day(state.moment)}.", True)


@narrates
def _(story: Story, event: CalendarSet) -> None:
    calendar = story.state.calendar
    light = f"daylight from {time_of_day(calendar.dawn)} to {time_of_day(calendar.dusk)}"
    story.tell(f"Today is {calendar.date(story.state.moment)}, with {light}.", True)


@narrates
def _(story: Story, event: PlaceEntered) -> None:
    story.tell(f"Place, {event.place.name}: {place_odds(event.place)}")


@narrates
def _(story: Story, event: WorldLoaded) -> None:
    world = event.world
    if event.from_file:
        names = [
            *(f"place {key}" for key in world.places),
            *(f"table {key}" for key in world.tables),
        ]
        story.tell(f"Loaded {listed(names)}.")
    for table in world.tables.values():
        words = [row.rolls for row in table.rows if not row.bands and not row.table]
        when_rolled = "" if len(words) == len(table.rows) else f" on {listed(words, 'or')}"
        only = f" It gives text and no creatures{when_rolled}." if words else ""
        story.tell(f"Table {table.name}: {table.dice}, {counted(len(table.rows), 'row')}.{only}")
    for line in event.report:
        story.tell(line, kind="alert")


@narrates
def _(story: Story, event: ChecksSet) -> None:
    story.tell(f"{'The GM' if event.ask else 'The tracker'} rolls the encounter checks.")


@narrates
def _(story: Story, event: CheckRolled) -> None:
    result = "something comes" if event.hit else "nothing"
    text = f"Encounter check, {event.odds}: {event.face}, {result}."
    story.tell(text, kind="event" if event.hit else "miss")


@narrates
def _(story: Story, event: EncounterDrawn) -> None:
    details = encounter_details(event.encounter, event.watch)
    story.tell(" ".join([pending_text(story.state, event.encounter), *details]), kind="alert")


@narrates
def _(story: Story, event: RowDrawn) -> None:
    words = (
        part if isinstance(part, str) else f"{part.total:,} ({part.formula})"
        for part in event.words
    )
    story.tell(f"{event.table}, {event.total}: {''.join(words)}")


@narrates
def _(story: Story, event: TreasureRolled) -> None:
    story.tell(f"Treasure type {types_text(event.types)}: {treasure_text(event.treasure)}")


@narrates
def _(story: Story, event: OmenTold) -> None:
    story.tell(f"{event.text.rstrip('.')}.", True)


@narrates
def _(story: Story, event: Ignored) -> None:
    if isinstance(event.item, Encounter):
        story.tell(f"Let pass: {encounter_text(story.before, event.item)}.")
    else:
        story.tell("The check is skipped." if isinstance(event.item, CheckDue) else "Noted.")


@narrates
def _(story: Story, event: ReactionRolled) -> None:
    to = f" to {event.speaker.name}" if event.speaker else ""
    story.tell(f"Reaction{to}, {event.roll}: {event.reaction}.")


@narrates
def _(story: Story, event: LoyaltyRolled) -> None:
    verdict = "stays" if event.holds else "will not stay"
    story.tell_of(event.creature, f"loyalty {event.score}, {event.roll}: {verdict}.", False)


@narrates
def _(story: Story, event: EvasionTried) -> None:
    story.tell(evasion_text(event), kind="alert")
