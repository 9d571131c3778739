"""Which room some words mean, and what a key or a line asks of it."""

from typing import TYPE_CHECKING

from tracker.commands.context import Context
from tracker.errors import TrackerError
from tracker.model.adventure import Room
from tracker.model.campaign import Campaign
from tracker.model.intents.adventure import WriteRooms
from tracker.notation.names import did_you_mean, matching
from tracker.notation.room_keys import key_and_name
from tracker.notation.text import fold, listed, quoted
from tracker.views.phrases.rooms import handles

if TYPE_CHECKING:
    from tracker.importers.adventures.notes import Adventure

NO_ROOMS = "There are no rooms. Read your notes with load FILE, or make one: dig 1. Gatehouse"


def here(state: Campaign) -> Room:
    if not state.here:
        raise TrackerError(
            "The party is in no room. Go to one: room 1" if state.rooms else NO_ROOMS
        )
    return state.here


def fitting(state: Campaign, words: str, notes: bool = False) -> list[int]:
    """By key, and failing that by name. Of one key on two levels, the party's own level wins."""
    typed = handles(state)
    wanted = fold(words).rstrip(".")
    key, name = key_and_name(words)
    keys = (wanted, fold(key)) if fold(name) == wanted else (wanted,)
    found = [id for id in typed if fold(typed[id]) == wanted or fold(state.rooms[id].key) in keys]
    if not found:
        ids = [*typed, *(id for id, room in state.rooms.items() if notes and not room.key)]
        by_title = [id for id in ids if fold(state.rooms[id].title) == wanted]
        names = () if wanted.isdecimal() else matching(words, (state.rooms[id].name for id in ids))
        found = by_title or [id for id in ids if state.rooms[id].name in names]
    if now := state.here:
        same_file = [id for id in found if state.rooms[id].file == now.file]
        return [id for id in same_file if state.rooms[id].level == now.level] or same_file or found
    return found


def pick_room(state: Campaign, words: str, notes: bool = False) -> int:
    if not state.rooms:
        raise TrackerError(NO_ROOMS)
    found = fitting(state, words, notes)
    if len(found) == 1:
        return found[0]
    if found:
        typed = handles(state)
        choices = (f"{typed.get(id, '')} {state.rooms[id].name}".strip() for id in found)
        raise TrackerError(f"{quoted(words)} could be {listed(choices, 'or')}.")
    hint = did_you_mean(words, (room.name for room in state.rooms.values() if room.key))
    raise TrackerError(f"There is no room {quoted(words)}.{hint or ' room lists them.'}")


def loaded(state: Campaign, adventure: "Adventure", summary: str = "") -> WriteRooms:
    from tracker.views import rooms

    report = tuple(rooms.report(state, adventure))
    summary = summary or rooms.summary(adventure)
    return WriteRooms(adventure.rooms, adventure.world, summary, report, adventure.place)


def written(context: Context, id: int, text: str) -> WriteRooms:
    """The room of this id, or with 0 a new one, from its Markdown."""
    from tracker.importers.adventures.notes import read_edited

    edited = read_edited(text, id, context.catalog, context.state)
    return loaded(context.state, edited, f"{'Rewritten' if id else 'New room'}: {edited.name}.")
