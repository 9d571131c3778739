"""Someone at an open campaign, and the one way in which what they ask for is done and saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands import completion, language
from tracker.commands.context import Context, Library
from tracker.commands.requests import (
    Answer,
    LibraryChange,
    RecapWanted,
    Request,
    Travel,
    evening_title,
    moved_on,
)
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.base import Ids, Intent
from tracker.model.intents.fights import EndTurn, RollDice
from tracker.model.journal import Entry, evening_heading
from tracker.model.pending import Outcome
from tracker.model.refusals import Refused
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed
from tracker.rules import engine
from tracker.session import seats
from tracker.session.progress import Progress
from tracker.storage.store import Change, Store
from tracker.storage.tables import SavedAction
from tracker.views import journal, previews
from tracker.views.narration import narrator, refusals

HEARD = 5  # How many of the things rolled or said in the open stay on the players' screens.


class Reply(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    said: tuple[str, ...] = ()  # Answers that are not in the journal.
    target: int | None = None  # The last creature that it was aimed at.
    taken_back: int = 0  # How many entries an undo has taken out of the journal.


class Preview(Struct, frozen=True):
    lines: tuple[str, ...]
    ok: bool = True


class Session:
    """With a `seat`, the id of a character, only what `seats` permits is allowed."""

    def __init__(self, store: Store, who: str, seat: int | None = None) -> None:
        self.store = store
        self.who = who
        self.seat = seat
        self.library = Library()
        self.progress = Progress()
        self._library_change = 0  # The number of the one that the action under way has made.

    @property
    def state(self) -> Campaign:
        return self.store.state

    @property
    def trouble(self) -> str:
        """What is wrong with the files, short of refusing an action."""
        bestiary = self.library.opened
        return self.store.backups.trouble or (
            bestiary.trouble or bestiary.own.backups.trouble if bestiary else ""
        )

    def close(self) -> None:
        if self.library.opened:
            self.library.opened.own.backups.wait()
        self.store.close()

    def heard(self) -> tuple[str, ...]:
        return tuple(entry.public for entry in self.store.announcements(HEARD))

    def complete(self, text: str, given: Ids = ()) -> tuple[int, list[str]]:
        """Where the unfinished part of a line starts, and what could stand there."""
        if self.seat is not None:
            return 0, completion.command_names(text, seats.commands())
        return completion.after(Context(self.state, self.library), text, given)

    def read_for(self, creatures: Ids, line: str) -> Request:
        """A line that leaves out whom it is for, as a prompt over the selection does."""
        context = Context(self.state, self.library)
        context.tags_first = True
        with self._refusals_worded():
            return language.read(language.parse(line, names_given=True), context, creatures)

    def run(self, asked: str | Request, seen: Campaign | None = None) -> Reply:
        """Carry out a line or a request, and save it. `seen` is the table that its author saw."""
        parsed = self._parse(asked) if isinstance(asked, str) else asked
        if not isinstance(parsed, Request) and parsed.command.name in ("undo", "redo"):
            parsed = self._read(parsed, self.state, seen)
        if isinstance(parsed, Request) and isinstance(parsed.work, Travel):
            return self._travel(parsed.work, check=seen is not None)
        reply = Reply()

        def act(state: Campaign) -> Change:
            nonlocal parsed, reply
            with self.progress.stoppable():
                request = self._read(parsed, state, seen)
                if isinstance(request.work, LibraryChange):
                    parsed = request  # Its files are not read again if someone else acts meanwhile.
                change, reply = self._carry_out(request, state, seen)
            if self.store.after_a_break and (change.entries or change.state != state):
                change, reply = self._begin_evening(state, change, reply)
            return change

        self._library_change = 0
        try:
            with self.progress.working(), self._refusals_worded():
                self.store.commit(self.who, parsed.line, act)
        except TrackerError:
            if self._library_change:  # The two files cannot share a transaction.
                self.library.bestiary.own.mark(self._library_change, undone=True)
            raise
        return reply

    def _begin_evening(self, state: Campaign, change: Change, reply: Reply) -> tuple[Change, Reply]:
        if any(entry.begins_evening for entry in change.entries):
            return change, reply
        entries = (evening_heading(state.moment, evening_title()), *change.entries)
        shown = replace(reply, entries=entries) if self.seat is None else reply
        return replace(change, entries=entries), shown

    def preview(self, asked: str | Request) -> Preview:
        """What it would do, as far as its first unknown die."""
        try:
            parsed = self._parse(asked) if isinstance(asked, str) else asked
            about = (parsed.command.about,) if not isinstance(parsed, Request) else ()
            if self.seat is not None or (
                not isinstance(parsed, Request) and parsed.command.uses_files
            ):
                return Preview(about)
            with self._refusals_worded():
                request = self._read(parsed, self.state, None)
                if isinstance(work := request.work, Intent):
                    step = engine.preview(self.state, work, request.faces, request.force)
                    return Preview(tuple(previews.preview_lines(self.state, work, step, about)))
        except TrackerError as error:
            return Preview((str(error),), ok=False)
        return Preview(about if isinstance(work, Travel) else tuple(work.lines))

    @contextmanager
    def _refusals_worded(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            raise refusals.refusal_error(self.state, refused, may_force=self.seat is None) from None

    def _parse(self, line: str) -> "language.Parsed":
        return language.parse(line) if self.seat is None else seats.parse(line)

    def _read(
        self, parsed: "language.Parsed | Request", state: Campaign, seen: Campaign | None
    ) -> Request:
        if isinstance(parsed, Request):
            return parsed
        context = Context(state, self.library, seen)
        context.report_progress = self.progress.report
        if self.seat is not None:
            return seats.read(parsed, context, self.seat)
        request = language.read(parsed, context)
        if isinstance(request.work, RecapWanted):
            from tracker.session.evenings import last_evening

            return replace(request, work=Answer(last_evening(self.store, request.work.for_players)))
        return request

    def _carry_out(
        self, request: Request, state: Campaign, seen: Campaign | None
    ) -> tuple[Change, Reply]:
        work = (
            request.work
            if self.seat is None
            else seats.permitted(state, seen, self.seat, request.work)
        )
        if isinstance(work, Intent):
            return self._step(work, request, state, seen)
        assert not isinstance(work, Travel)
        change, reply = Change(state, ()), Reply()
        if isinstance(work, LibraryChange):
            if work.intent:
                change, reply = self._step(work.intent, request, state, seen)
            if work.saved or work.deleted:
                change = replace(change, change_library=partial(self._change_library, work))
        return change, replace(reply, said=(*reply.said, *work.lines))

    def _change_library(self, work: LibraryChange) -> int:
        self._library_change = self.library.bestiary.own.change(work.saved, work.deleted)
        return self._library_change

    def _step(
        self, intent: Intent, request: Request, state: Campaign, seen: Campaign | None
    ) -> tuple[Change, Reply]:
        dice = engine.own_dice(state, request.faces)
        if self.seat is None and seen and seen is not state:
            _check_still_meant(intent, request.subjects, seen, state)
        elif self.seat is not None and isinstance(intent, RollDice):
            dice = seats.dice_for_open_roll(state, self.store.count_announcements())
        step = engine.step(state, intent, dice, request.force, self.progress.report)
        story = narrator.narrate(state, step)
        entries, said = story.entries, [*story.remarks, *_spare_faces(dice.typed, request)]
        if self.seat is None:
            target = request.subjects[-1] if request.subjects else None
            return Change(step.state, entries), Reply(tuple(entries), tuple(said), target)
        # What follows the end of a turn depends on whether a hidden creature is next.
        news = [] if isinstance(request.work, EndTurn) else entries[story.already_shown :]
        shown = tuple(journal.for_players(news))
        if entries:
            entries[0] = replace(entries[0], text=f"{entries[0].text} [{self.who}]")
        return Change(step.state, entries), Reply(shown)

    def _travel(self, travel: Travel, check: bool) -> Reply:
        if self.seat is not None:
            raise TrackerError("Only the GM can do that.")
        undoing = travel.move == "undo"

        def in_the_library(action: SavedAction) -> None:
            if action.library_change:
                self.library.bestiary.own.mark(action.library_change, undone=undoing)

        move = self.store.undo if undoing else self.store.redo
        action = move(self.store.revision if check else None, in_the_library)
        told = (e for e in action.entries if e.kind != "miss" and not e.begins_evening)
        what = next((f" ({entry.text})" for entry in told), "")
        whose = "" if action.who == self.who else f"{possessive(action.who)} "
        return Reply(
            said=(f"{'Undid' if undoing else 'Redid'} {whose}{action.command}{what}",),
            taken_back=len(action.entries) if undoing else 0,
        )


def _check_still_meant(intent: Intent, subjects: Ids, seen: Campaign, state: Campaign) -> None:
    """Refuse what someone else's action has turned into something else."""

    def moment(table: Campaign) -> object:
        combat = table.combat and (table.combat.began, table.combat.round, table.combat.active)
        return combat, table.now, table.question, table.first_pending(Outcome)

    if intent.turn_bound and moment(seen) != moment(state):
        raise moved_on(state)
    for meant in filter(None, map(seen.creatures.get, subjects)):
        if not is_still_there(state, meant):
            raise TrackerError(f"{meant.name} has left the table, so nothing was done.")


def is_still_there(state: Campaign, creature: Creature) -> bool:
    """After an undo, a newcomer can have the same id."""
    return creature.id in state.creatures and state.creatures[creature.id].kind == creature.kind


def _spare_faces(spare: list[int], request: Request) -> list[str]:
    if not spare:
        return []
    faces = f"{counted(len(spare), 'face')} after rolled= ({listed(map(str, spare))})"
    if request.exact_dice:
        raise TrackerError(f"There was no die for {faces}. Nothing has changed.")
    return [f"Not needed: {faces}."]
