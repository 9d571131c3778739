"""The lines that one step's events come to. What players may read of each is decided here."""

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.dispatch import ByType
from tracker.model.events.base import Changed
from tracker.model.journal import Entry, EntryKind
from tracker.notation.values import RestKind
from tracker.rules.creatures import figures, status
from tracker.views.phrases.time import rest_title

# The wording of each type of event. Each function takes a story and the event.
narrates = ByType()


class Story:
    def __init__(self, before: Campaign, state: Campaign) -> None:
        self.before = before
        self.state = state  # After the step.
        self.now = before.now  # When the event being worded happened.
        self.entries: list[Entry] = []
        self.already_shown = 0  # So many of the entries are no news to a player.
        self.remarks: list[str] = []  # For whoever acted, and not for the journal.
        self.last_healed: tuple[int, int] | None = None  # Who, and when.
        self.actors: dict[int, None] = {}  # The ids of those who have attacked or cast.

    def tell(
        self,
        text: str,
        public: bool | str = False,
        kind: EntryKind = "event",
        announced: bool = False,
    ) -> None:
        """`public` is True if players may read it as it is, or else it is their text."""
        moment = self.state.calendar.origin + self.now
        self.entries.append(Entry(moment, text, _public(text, public), kind, announced))

    def tell_of(
        self, who: Creature, text: str, public: bool | str | None = None, kind: EntryKind = "event"
    ) -> None:
        """Unless told otherwise it is public only for a character, and never for the hidden."""
        shown = "" if who.appearance.hidden else _public(text, who.pc if public is None else public)
        self.tell(f"{who.name}: {text}", shown and f"{who.label}: {shown}", kind)

    def tell_change(self, change: Changed, text: str) -> None:
        """Players read a monster's new status, but not its figures."""
        news = self.news(change)
        if change.after.pc:
            public = None
        else:
            is_new = status.standing(change.after) != status.standing(change.before)
            public = news.strip().lower() if is_new else ""
        if text or news:
            self.tell_of(change.after, (text + news).strip(), public)

    def news(self, change: Changed) -> str:
        """A sentence, with a leading space, for a new status; empty if there is none."""
        rules = self.state.rules
        was, now = status.standing(change.before), status.standing(change.after)
        if now != was:
            return f" {'Back up' if now == 'up' else now.title()}."
        newly = figures.bloodied(rules, change.after) and not figures.bloodied(rules, change.before)
        return " Bloodied." if newly else ""

    def title(self, kind: RestKind) -> str:
        return rest_title(self.state, kind)


def _public(text: str, public: bool | str) -> str:
    return text if public is True else public or ""
