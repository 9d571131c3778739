"""The whole state of a game. Times are seconds since the campaign began."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, TypeVar

from msgspec import Meta

from tracker.model.adventure import Ledger, Room
from tracker.model.calendar import Calendar
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.model.pending import AnyPending, Encounter, Pending, SaveDue
from tracker.model.ruleset import RestRule, RuleSet
from tracker.model.world import Band, Place, Table
from tracker.notation.durations import seconds
from tracker.notation.values import Activity, Count, Experience, Positive, RestKind, Seconds, Value

P = TypeVar("P", bound=Pending)
GOOD_DAY, INTERRUPTED_DAY = "G", "X"


class Dice(Value, frozen=True):
    seed: Annotated[int, Meta(ge=0)]
    thrown: Annotated[int, Meta(ge=0)] = 0


class LastIds(Value, frozen=True):
    creature: Annotated[int, Meta(ge=0)] = 0
    pending: Annotated[int, Meta(ge=0)] = 0
    effect: Annotated[int, Meta(ge=0)] = 0


class Combat(Value, frozen=True):
    began: Seconds
    round: Positive = 1
    active: int | None = None
    fresh: bool = False  # No turn that players could see has ended yet.
    begun: tuple[int, ...] = ()  # Those whose turns have started and not ended.
    ticked: tuple[int, ...] = ()  # Those who have had this round's start-of-turn rolls.
    resume_at: int | None = None  # Who follows the place that the active creature left; 0: nobody.
    # The kind and XP of each beaten foe that has left the table.
    fallen: tuple[tuple[str, Experience], ...] = ()
    morale_checks: int = 0
    spent_a_slot: tuple[int, ...] = ()  # In this turn, where the rules allow only one.
    lost_first_turn: tuple[int, ...] = ()
    striking_back: tuple[int, ...] = ()  # Felled by a side that tied with theirs, and yet to act.
    # Each turn that `back` has left, and its round.
    gone_back: tuple[tuple[int, Positive], ...] = ()
    # While a hidden creature is up, players see the turn as having passed it already.
    acted_unseen: tuple[int, ...] = ()  # Hidden creatures whose turns ended while it was fresh.
    started_early: tuple[int, ...] = ()  # Characters whose players have acted in the coming turn.
    ended_early: tuple[int, ...] = ()  # Characters whose players have ended the coming turn.
    saved_early: tuple[SaveDue, ...] = ()  # Made already, and yet to be called for by that turn.


class Wait(Value, frozen=True):
    """Time that the GM asked for and that has not all passed."""

    until: Seconds
    activity: Activity
    to_rest_end: bool = False
    everyone: bool = False  # Those in the middle of a rest take part too.
    by_turns: bool = False  # The party is exploring, and not just letting time go by.
    travelling: bool = False  # It is made of marches, evenings and nights.


class Clock(Value, frozen=True):
    now: Seconds = 0
    activity: Activity = "light"
    wait: Wait | None = None
    resting_since: Seconds = 0  # When the activity last became rest.
    journey_left: Seconds = 0  # It outlasts the wait, which a fight ends.


class Exploration(Value, frozen=True):
    place: str = "dungeon"
    ask_checks: bool = False
    since_check: Seconds = 0
    seconds_explored: Seconds = 0  # Since the last whole turn of rest.
    seconds_rested: Seconds = 0  # Without a break.
    marched_on: int | None = None  # The last day on which the party set out.
    days_marched: Count = 0  # In a row, up to that one.
    speed: int = 0  # The party's, as the GM last gave it.
    pursuers: Encounter | None = None  # They are heard of again at its `since`.


class Rest(Value, frozen=True):
    kind: RestKind
    began: Seconds  # For a rest of whole days, when the current day began.
    ends: Seconds  # Likewise.
    resters: tuple[int, ...]
    earners: tuple[int, ...]  # The resters who will get its benefit.
    unfed: tuple[int, ...] = ()
    strain: Seconds = 0
    days: str = ""  # A letter for each day, good or interrupted, since it last started.
    spoiled: bool = False  # Today is interrupted.
    sleepers: tuple[int, ...] | None = None  # Who will get tonight's rest, once it has begun.


class Light(Value, frozen=True):
    name: str
    kind: str
    left: Seconds  # When it was last lit or put out.
    ends: Seconds | None = None  # None while it is out.


class Timer(Value, frozen=True):
    name: str
    due: Seconds
    every: Seconds = 0
    supply: bool = False  # It quietly uses up one of the supply of this name.


class Deed(Value, frozen=True):
    """What one hit, healing or condition did to a creature, so that it alone can be retracted."""

    target: int
    number: int = 0
    pools: tuple[int, ...] = ()
    temp: int = 0
    nonlethal: int = 0
    failures: int = 0
    effect: int = 0


class State:
    """What can be asked both of a campaign and of a draft of its next state."""

    __slots__ = ()

    rules: RuleSet
    clock: Clock
    calendar: Calendar
    creatures: dict[int, Creature]
    order: tuple[int, ...]
    monsters: dict[str, Monster]
    combat: Combat | None
    pending: tuple[AnyPending, ...]
    rest: Rest | None
    watches: tuple[tuple[int, ...], ...]
    exploration: Exploration
    places: dict[str, Place]
    tables: dict[str, Table]
    prepared: dict[str, tuple[Band, ...]]
    lights: tuple[Light, ...]
    timers: tuple[Timer, ...]
    supplies: dict[str, Annotated[int, Meta(ge=0)]]
    rooms: dict[int, Room]
    room: int
    ledger: Ledger

    @property
    def now(self) -> int:
        return self.clock.now

    @property
    def moment(self) -> int:
        return self.calendar.origin + self.clock.now

    @property
    def round_length(self) -> int:
        return seconds(self.rules.game.round)

    @property
    def place(self) -> Place:
        return self.places[self.exploration.place]

    @property
    def here(self) -> Room | None:
        return self.rooms.get(self.room)

    @property
    def question(self) -> AnyPending | None:
        """What has stopped the clock, if anything has."""
        return self.pending[0] if self.pending and self.pending[0].stops_clock else None

    def first_pending(self, kind: type[P]) -> P | None:
        for item in self.pending:
            if isinstance(item, kind):
                return item
        return None

    @property
    def active(self) -> Creature | None:
        return self.creatures.get(self.combat.active or 0) if self.combat else None

    @property
    def place_after_turn(self) -> int:
        """Where in the order the search for the next creature begins."""
        combat, order = self.combat, self.order
        if combat and combat.resume_at is not None:
            return order.index(combat.resume_at) if combat.resume_at else len(order)
        return order.index(combat.active) + 1 if combat and combat.active else len(order)

    @property
    def in_order(self) -> list[Creature]:
        creatures = self.creatures
        return [creatures[id] for id in self.order]

    @property
    def party(self) -> list[Creature]:
        """The characters who are alive and not on the bench."""
        return [member for member in self.in_order if member.side == "pc" and member.takes_turns]

    @property
    def company(self) -> list[Creature]:
        """The party, with the retainers and companions who share its meals and its rests."""
        return [one for one in self.in_order if one.takes_turns and (one.pc or _is_companion(one))]

    def rule_of(self, rest: Rest) -> RestRule:
        return self.rules.rests.kinds[rest.kind]

    def present(self, ids: Iterable[int]) -> list[Creature]:
        """Those of `ids` who are still on the table and alive."""
        return [found for id in ids if (found := self.creatures.get(id)) and not found.dead]


class Campaign(Value, State, frozen=True):
    rules: RuleSet
    dice: Dice
    last_ids: LastIds = LastIds()
    clock: Clock = Clock()
    calendar: Calendar = Calendar()
    creatures: dict[int, Creature] = {}
    order: tuple[int, ...] = ()
    # Its own copy of each stat block that it uses, so the library can change freely.
    monsters: dict[str, Monster] = {}
    combat: Combat | None = None
    pending: tuple[AnyPending, ...] = ()
    rest: Rest | None = None
    watches: tuple[tuple[int, ...], ...] = ()  # The GM's own rota. Without one, it is dealt out.
    exploration: Exploration = Exploration()
    places: dict[str, Place] = {}
    tables: dict[str, Table] = {}
    prepared: dict[str, tuple[Band, ...]] = {}
    lights: tuple[Light, ...] = ()
    timers: tuple[Timer, ...] = ()
    supplies: dict[str, Annotated[int, Meta(ge=0)]] = {}
    deeds: tuple[Deed, ...] = ()  # The last few. A new one takes the oldest one's place.
    rooms: dict[int, Room] = {}
    room: int = 0  # The one that the party is in, if any.
    ledger: Ledger = Ledger()


def _is_companion(creature: Creature) -> bool:
    """Not one that is summoned, nor one that is hidden, whom the rations would give away."""
    summoned = any(effect.holds == "presence" for effect in creature.effects)
    return creature.side == "ally" and not (creature.hidden or creature.lair or summoned)


def id_among(monsters: Mapping[str, Monster], monster: Monster) -> str:
    """The id that a stat block has, or would get. Another version of one in use is numbered."""
    id, version = monster.id, 1
    while monsters.get(id, monster) != monster:
        version += 1
        id = f"{monster.id}#{version}"
    return id


def monsters_in_use(state: State) -> set[str]:
    bands = chain(
        *state.prepared.values(),
        *(row.bands for table in state.tables.values() for row in table.rows),
        *(item.bands for item in state.pending if isinstance(item, Encounter)),
        *(room.bands for room in state.rooms.values()),
        *(room.visits.bands for room in state.rooms.values() if room.visits.bands),
    )
    survivors = (creature for room in state.rooms.values() for creature in room.visits.survivors)
    creatures = [*state.creatures.values(), *survivors]
    of_creatures = {creature.monster for creature in creatures}
    of_creatures |= {c.true_form.monster for c in creatures if c.true_form}
    return (of_creatures | {band.monster for band in bands}) - {""}
