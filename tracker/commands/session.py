"""Someone at an open campaign, and the one way in which their commands are run."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands import language
from tracker.commands.beginnings import open_bestiary
from tracker.commands.call import Call
from tracker.commands.progress import Progress
from tracker.rules import upkeep
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.errors import Refusal, TrackerError
from tracker.rules.journal import Entry
from tracker.rules.rolling import Blindfold, Roller, RollNeeded
from tracker.rules.text import counted, listed
from tracker.rules.world import World
from tracker.storage.store import Action, Change, Store

if TYPE_CHECKING:
    from tracker.library.bestiary import Bestiary
    from tracker.library.worlds import Finder


class Outcome(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    said: tuple[str, ...] = ()  # Answers that are not in the journal.
    target: int | None = None  # The last creature that it was aimed at.


class Preview(Struct, frozen=True):
    lines: tuple[str, ...]
    ok: bool = True


class Session:
    """With a `seat`, the id of a character, only that player's own commands are allowed."""

    def __init__(self, store: Store, who: str, seat: int | None = None) -> None:
        self.store = store
        self.who = who
        self.seat = seat
        self.progress = Progress()

    @property
    def state(self) -> Campaign:
        return self.store.state

    @cached_property
    def bestiary(self) -> "Bestiary":
        return open_bestiary()

    @property
    def trouble(self) -> str:
        """What is wrong with the files, short of refusing an action."""
        return self.store.backups.trouble

    def heard(self) -> tuple[str, ...]:
        return tuple(entry.public for entry in self.store.announcements(5))

    def finder(self, state: Campaign) -> "Finder":
        """Looks a monster up in the library, and among the creatures of the campaign's tables."""
        from tracker.library.worlds import finder

        return finder(self.bestiary, state.rules.game.name, World(state.places, state.tables))

    def character(self, state: Campaign) -> Creature | None:
        if self.seat is None:
            return None
        creature = state.creatures.get(self.seat)
        if not creature or not creature.pc:
            raise TrackerError("Your character is not at the table.")
        return creature

    def run(self, line: str, seen: Campaign | None = None) -> Outcome:
        """Carry a command out and save it. `seen` is the table that its author was looking at."""
        parsed = language.parse(line, self.seat is not None)
        if parsed.command.name in ("undo", "redo"):
            self._call(parsed, self.state, Blindfold).done()
            return self._travel(parsed.command.name, check=seen is not None)
        calls: list[Call] = []

        def act(state: Campaign) -> Change:
            if seen:
                self._check_current(parsed, seen, state)
            call = self._call(parsed, state, Roller)
            call.seen = seen or state
            is_open_roll = self.seat is not None and parsed.command.name == "roll"
            if is_open_roll:
                call.draft.roller = Roller(~state.seed, 1000 * self.store.count_announcements())
            with self.progress.stoppable():
                _carry_out(call)
            calls.append(call)
            entries = call.draft.entries
            if self.seat is not None and entries:
                entries[0] = replace(entries[0], text=f"{entries[0].text} [{self.who}]")
            return Change(state if is_open_roll else call.draft.finish(), entries, call.lastly)

        with self.progress.working():
            entries = tuple(self.store.commit(self.who, parsed.line, act).entries)
        if self.seat is not None:
            entries = tuple(replace(one, text=one.public) for one in entries if one.public)
        return Outcome(entries, tuple(calls[-1].said), calls[-1].aimed_at)

    def preview(self, line: str) -> Preview:
        """What a command would do, as far as its first unknown die."""
        try:
            parsed = language.parse(line, self.seat is not None)
            if self.seat is not None or parsed.command.uses_files:
                return Preview((parsed.command.about,))
            call = self._call(parsed, self.state, Blindfold)
            call.previewing = True
            try:
                _carry_out(call)
            except RollNeeded as needed:
                call.say(f"Rolls {needed.formula}.")
        except TrackerError as error:
            return Preview((str(error),), ok=False)
        lines = (*(entry.text for entry in call.draft.entries), *call.said)
        return Preview(lines or (parsed.command.about,))

    def _call(self, parsed: language.Parsed, state: Campaign, roller: type[Roller]) -> Call:
        draft = Draft(state, roller(state.seed, state.thrown, parsed.faces), parsed.force)
        return Call(self, parsed.command, parsed.line, parsed.words, draft)

    def _check_current(self, parsed: language.Parsed, seen: Campaign, state: Campaign) -> None:
        command = parsed.command
        if self.seat is not None:
            # Only the turn counts: to refuse for anything else would tell a player of it.
            if command.turn_bound and _turn(seen) != _turn(state):
                raise TrackerError("That turn is over, so nothing was done.")
            return
        unnamed = command.answers and all(word.plain in ("pass", "fail") for word in parsed.words)
        answered = unnamed and _due(seen) != _due(state)[: len(_due(seen))]
        if answered or (command.turn_bound and _moment(seen) != _moment(state)):
            now = f"It is now {state.active.name}'s turn" if state.active else "Look again"
            raise TrackerError(f"Someone else has moved the game on, so nothing was done. {now}.")

    def _travel(self, move: str, check: bool) -> Outcome:
        store = self.store

        def in_the_library(action: Action) -> None:
            if action.library_change:
                self.bestiary.own.mark(action.library_change, undone=move == "undo")

        travel = store.undo if move == "undo" else store.redo
        action = travel(store.revision if check else None, in_the_library)
        what = next((f" ({one.text})" for one in action.entries if one.kind != "miss"), "")
        verb = "Undid" if move == "undo" else "Redid"
        return Outcome(said=(f"{verb} {action.who}'s {action.command}{what}",))


def _turn(state: Campaign) -> object:
    combat = state.combat
    return combat and (combat.began, combat.round, combat.active)


def _moment(state: Campaign) -> object:
    return _turn(state), state.now, state.pending, state.offer


def _due(state: Campaign) -> tuple[object, ...]:
    return *state.questions, *state.reminders


def _carry_out(call: Call) -> None:
    draft = call.draft
    try:
        call.command.handler(call)
        call.done()
        upkeep.follow_up(draft)
    except Refusal as refusal:
        override = " Add force to override." if call.session.seat is None else ""
        raise Refusal(f"{refusal}{override}") from None
    # A preview does not run the clock, so it cannot tell which faces would be left over.
    if (spare := draft.roller.typed) and not call.previewing:
        faces = f"{counted(len(spare), 'face')} after rolled= ({listed(map(str, spare))})"
        if call.command.exact_dice:
            raise TrackerError(f"There was no die for {faces}. Nothing has changed.")
        call.say(f"Not needed: {faces}.")
