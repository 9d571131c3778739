"""The next state, while one intent is being carried out. The state before it is never touched."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Concatenate, NamedTuple, ParamSpec

from msgspec.structs import replace

from tracker.model.campaign import Campaign, Combat, Deed, State, Wait, monsters_in_use
from tracker.model.creature import Creature
from tracker.model.definition import Moment
from tracker.model.dispatch import ByType
from tracker.model.events.base import Changed, Event, Forced
from tracker.model.events.fights import Dropped
from tracker.model.pending import AnyPending, Outcome, Pending
from tracker.model.refusals import NotNow, PastLimit, Reason, Refused
from tracker.notation.dice import NO_VARIABLES, Roll
from tracker.rules.creatures import figures, held, labels, recoveries, sizes, status
from tracker.rules.creatures.modifiers import PLAIN, Circumstances
from tracker.rules.rolls.roller import Roller

# An event counts as ten units of work, and the clock's visit to one creature as one.
MAX_EVENTS = 50_000
_WORK_PER_EVENT = 10

Details = ParamSpec("Details")
TimedEvent = tuple[int, Event]  # When it happened, and what.

# The rules that carry out intents. Each takes a draft and the intent.
handles = ByType()


MOST_DEEDS = 20


class Reactions(NamedTuple):
    """The rules that follow from others. They are handed in, since they stand on all the rest."""

    react: Callable[["Draft", Changed], None]
    trigger: Callable[["Draft", int, Moment, Circumstances, Mapping[str, int]], dict[str, int]]


_FIELDS = attrgetter(*Campaign.__struct_fields__)


class Draft(State):
    # With so many attributes, Python finds them quickly only in slots.
    __slots__ = (
        *Campaign.__struct_fields__,
        *("_start", "_reactions", "_work", "roller", "force", "events", "report_progress"),
        *("no_encounter_chance", "players_saw_ahead", "order_is_stale", "old_scores"),
        *("lapsed_sources", "dismissed", "idle_casters", "trigger_depth"),
    )

    def __init__(
        self,
        state: Campaign,
        roller: Roller,
        reactions: Reactions,
        force: bool = False,
    ) -> None:
        self._start = state
        self._reactions = reactions
        self.roller = roller
        self.force = force
        self.events: list[TimedEvent] = []
        self.report_progress: Callable[[float], None] | None = None
        # In a forecast nothing stops the clock, and checks multiply this instead of being rolled.
        self.no_encounter_chance: float | None = None
        self.players_saw_ahead = False  # A hidden creature was up, so their screens had moved on.
        # What the turn order has still to catch up with.
        self.order_is_stale = False
        self.old_scores: dict[int, int | None] = {}
        # What the end of the step has to see to.
        self.lapsed_sources: set[int] = set()  # Those who can no longer hold anyone.
        self.dismissed: set[int] = set()
        self.idle_casters: set[int] = set()  # Those whose spell may have taken hold of nobody.
        self.trigger_depth = 0
        self._work = 0

        self.rules = state.rules
        self.dice = state.dice
        self.last_ids = state.last_ids
        self.clock = state.clock
        self.calendar = state.calendar
        self.creatures = state.creatures
        self.order = state.order
        self.monsters = state.monsters
        self.combat = state.combat
        self.pending = state.pending
        self.rest = state.rest
        self.watches = state.watches
        self.exploration = state.exploration
        self.places = state.places
        self.tables = state.tables
        self.prepared = state.prepared
        self.lights = state.lights
        self.timers = state.timers
        self.supplies = state.supplies
        self.deeds = state.deeds
        self.rooms = state.rooms
        self.room = state.room
        self.ledger = state.ledger

    def finish(self) -> Campaign:
        """The draft is not to be used after this."""
        dice, roller = self.dice, self.roller
        # Dice from elsewhere leave the campaign's own alone.
        if roller.seed == dice.seed:
            self.dice = replace(dice, thrown=roller.thrown)
        return Campaign(*_FIELDS(self))

    def __getitem__(self, id: int) -> Creature:
        try:
            return self.creatures[id]
        except KeyError:
            raise Refused(NotNow("gone")) from None

    @property
    def fight(self) -> Combat:
        """The one under way. Without one, whatever asked for it is refused."""
        if not self.combat:
            raise Refused(NotNow("no fight"))
        return self.combat

    @property
    def has_changed_lights(self) -> bool:
        return self.lights is not self._start.lights

    @property
    def has_changed_creatures(self) -> bool:
        return self.creatures is not self._start.creatures

    def own_creatures(self) -> dict[int, Creature]:
        """To write in. They are copied only then, as most turns change nobody."""
        if self.creatures is self._start.creatures:
            self.creatures = dict(self.creatures)
        return self.creatures

    def each(self, ids: Iterable[int]) -> list[Creature]:
        return [self[id] for id in ids]

    def roll(self, formula: str, creature: Creature | None = None, times: int = 1) -> Roll:
        variables = figures.variables(self.rules, creature) if creature else NO_VARIABLES
        return self.roller.roll(formula, variables, times)

    def emit(self, event: Event, at: int | None = None) -> None:
        self.spend_work(_WORK_PER_EVENT)
        self.events.append((self.clock.now if at is None else at, event))

    def spend_work(self, units: int) -> None:
        self._work += units
        if self._work > MAX_EVENTS * _WORK_PER_EVENT:
            raise Refused(PastLimit("work", MAX_EVENTS))

    def refuse(self, reason: Reason) -> None:
        """Refuse by the rules, unless the GM has overridden them."""
        if not self.force:
            raise Refused(reason, can_force=True)
        self.emit(Forced(reason))

    def update(self, creature: Creature) -> Creature:
        """Change a creature. Its pools, status, label and place in the order all follow."""
        before, after = self._put(creature)
        if after.health.status != before.health.status:
            self._announce(Changed(before, after))
        return after

    def update_with(
        self,
        creature: Creature,
        event: Callable[Concatenate[Creature, Creature, Details], Changed],
        *details: Details.args,
        **named: Details.kwargs,
    ) -> Creature:
        """The same, always reporting it, as an event of this type."""
        before, after = self._put(creature, judge=True)
        self._announce(event(before, after, *details, **named))
        return after

    def minds(self, id: int, moment: Moment) -> bool:
        """Whether a creature has any trigger for this moment."""
        return moment in held.derived(self.rules, self[id]).profile.moments

    def trigger(
        self,
        id: int,
        moment: Moment,
        now: Circumstances = PLAIN,
        variables: Mapping[str, int] = NO_VARIABLES,
    ) -> Mapping[str, int]:
        """Fire a creature's triggers for this moment, and give the variables that they leave."""
        if not self.minds(id, moment):
            return variables
        return self._reactions.trigger(self, id, moment, now, variables)

    def remember(self, deed: Deed) -> None:
        # Writing over the oldest keeps the saved difference small.
        number = max(map(attrgetter("number"), self.deeds), default=0) + 1
        place = (number - 1) % MOST_DEEDS
        self.deeds = (*self.deeds[:place], replace(deed, number=number), *self.deeds[place + 1 :])

    def _announce(self, event: Changed) -> None:
        self.emit(event)
        self._reactions.react(self, event)

    def _put(self, after: Creature, judge: bool = False) -> tuple[Creature, Creature]:
        before = self.creatures[after.id]
        # A rule that has set the pools itself has already allowed for their new sizes.
        if after.health.pools is before.health.pools and sizes.needs_refitting(
            self.rules, before, after
        ):
            after = sizes.refitted(self.rules, self.roller, before, after)
        if judge or after.health is not before.health or after.effects is not before.effects:
            after = recoveries.without_needless_waits(
                self.rules, status.with_due_status(self, before, after)
            )
        if after.appearance is not before.appearance or after.name != before.name:
            after = labels.relabelled(self, before, after)
        if after.initiative.score != before.initiative.score and after.benched == before.benched:
            self.old_scores.setdefault(after.id, before.initiative.score)
        if after.initiative.score is None and after.takes_turns:
            self.order_is_stale = True
        self.own_creatures()[after.id] = after
        return before, after

    def add_pending(self, item: AnyPending, stops_clock: bool = False) -> AnyPending:
        """Add to what is pending."""
        self.last_ids = replace(self.last_ids, pending=self.last_ids.pending + 1)
        item = replace(item, id=self.last_ids.pending, since=self.now, stops_clock=stops_clock)
        among_equals = bisect_left if isinstance(item, Outcome) else bisect_right
        place = among_equals(self.pending, item.rank, key=attrgetter("rank")) if self.pending else 0
        self.pending = (*self.pending[:place], item, *self.pending[place:])
        return item

    def ask(self, item: AnyPending) -> None:
        """Stop the clock for it; or, in a fight, which nothing may block, leave it in view."""
        if self.no_encounter_chance is None:
            self.add_pending(item, stops_clock=not self.combat)

    def amend_pending(self, item: AnyPending) -> None:
        self.pending = tuple(item if other.id == item.id else other for other in self.pending)

    def drop_pending(self, test: Callable[[AnyPending], bool]) -> None:
        if any(map(test, self.pending)):
            self.pending = tuple(item for item in self.pending if not test(item))

    def resolve(self, item: Pending) -> None:
        self.pending = tuple([other for other in self.pending if other.id != item.id])
        if isinstance(item, Outcome) and item.caster:
            self.idle_casters.add(item.caster)

    def pending_item(self, id: int) -> AnyPending:
        for item in self.pending:
            if item.id == id:
                return item
        raise Refused(NotNow("dealt with"))

    def drop_outcome(self) -> None:
        while self.pending and (outcome := self.first_pending(Outcome)):
            self.resolve(outcome)
            self.emit(Dropped(outcome))

    def drop_old_reminders(self) -> None:
        """A reminder that has waited through a whole round is not wanted; it would only nag."""
        oldest = self.now - self.round_length
        self.drop_pending(lambda item: item.is_reminder and item.since <= oldest)

    def set_wait(self, wait: Wait | None) -> None:
        self.clock = replace(self.clock, wait=wait)

    def drop_unused_monsters(self) -> None:
        used = monsters_in_use(self)
        if len(used) < len(self.monsters):
            self.monsters = {id: monster for id, monster in self.monsters.items() if id in used}
