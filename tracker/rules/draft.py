"""One action in the making. The campaign that it starts from is never touched."""

from typing import Any

from msgspec.structs import replace

from tracker.rules import stats
from tracker.rules.campaign import Campaign, Question, Reminder
from tracker.rules.creature import Creature
from tracker.rules.errors import Refusal
from tracker.rules.journal import Entry, EntryKind
from tracker.rules.rolling import Roll, Roller
from tracker.rules.ruleset import RuleSet


class Draft:
    def __init__(self, state: Campaign, roller: Roller, force: bool = False) -> None:
        self.state = state
        self.roller = roller
        self.force = force
        self.entries: list[Entry] = []
        # In a forecast nothing stops the clock, and checks multiply this instead of being rolled.
        self.undisturbed: float | None = None
        self._shared = state.creatures

    def finish(self) -> Campaign:
        return replace(self.state, thrown=self.roller.thrown)

    @property
    def rules(self) -> RuleSet:
        return self.state.rules

    def __getitem__(self, id: int) -> Creature:
        return self.state.creatures[id]

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def put(self, creature: Creature) -> Creature:
        if self.state.creatures is self._shared:
            self.set(creatures=dict(self._shared))
        self.state.creatures[creature.id] = creature
        return creature

    def change(self, id: int, **changes: Any) -> Creature:
        return self.put(replace(self[id], **changes))

    def roll(self, formula: str, creature: Creature | None = None, times: int = 1) -> Roll:
        return self.roller.roll(formula, stats.variables(self.rules, creature), times)

    def tell(self, text: str, public: bool | str = False, kind: EntryKind = "event") -> None:
        """Log something. `public` is True if players may read it as it is, or else their text."""
        self.entries.append(Entry(self.state.moment, text, _public(text, public), kind))

    def tell_of(
        self, who: Creature, text: str, public: bool | str | None = None, kind: EntryKind = "event"
    ) -> None:
        """Log something about a creature: unless told otherwise, public only for a character."""
        shown = "" if who.hidden else _public(text, who.pc if public is None else public)
        self.tell(f"{who.name}: {text}", shown and f"{who.public_name}: {shown}", kind)

    def announce(self, text: str, public: str, kind: EntryKind = "event") -> None:
        """Log something, and put it on the players' screens."""
        self.entries.append(Entry(self.state.moment, text, public, kind, announced=True))

    def refuse(self, reason: str) -> None:
        if not self.force:
            raise Refusal(reason)
        self.tell(f"Forced by the GM: {reason}")

    def ask(self, question: Question) -> None:
        """Stop the clock; or, in a fight, which nothing may block, leave a notice."""
        if self.state.combat:
            self.remind(Reminder("notice", question.text, self.state.now))
        elif self.undisturbed is None:
            self.set(questions=(*self.state.questions, question))

    def remind(self, reminder: Reminder) -> None:
        self.set(reminders=(*self.state.reminders, reminder))

    def drop_offer(self) -> None:
        if offer := self.state.offer:
            self.tell(f"Not applied: {offer.text}.")
            self.set(offer=None)

    def drop_reminders(self, now: int) -> None:
        """A reminder that has waited through a whole round is not wanted; it would only nag."""
        oldest = now - self.state.round_length
        self.set(reminders=tuple(one for one in self.state.reminders if one.at > oldest))

    def forget(self, reminder: Reminder) -> None:
        self.set(reminders=tuple(one for one in self.state.reminders if one is not reminder))


def _public(text: str, public: bool | str) -> str:
    return text if public is True else public or ""
