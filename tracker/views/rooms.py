"""A room, the list of rooms and the report of a load, as plain lines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.adventure import Room, in_reading_order
from tracker.model.campaign import Campaign
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.views.phrases.rooms import contents, creatures_text, handles, progress

if TYPE_CHECKING:
    from tracker.content.passages import Passage
    from tracker.importers.adventures.notes import Adventure


def bullet(passage: "Passage") -> str:
    """What stands before a passage in a list."""
    if passage.kind in ("heading", "aloud") or not passage.depth:
        return ""
    mark = f"{passage.label}." if passage.label else "-"
    return "  " * (passage.depth - 1) + (f"{mark} " if passage.kind == "item" else "  ")


def room_lines(state: Campaign, room: Room) -> Iterator[str]:
    from tracker.content.passages import passages_in

    for passage in passages_in(room.text):
        yield f"{'> ' if passage.quote else bullet(passage)}{passage}"
    yield from (f"[{label}: {text}]" for label, text in contents(state, room))


def listing(state: Campaign) -> Iterator[str]:
    typed, level = handles(state), ""
    for id, handle in typed.items():
        room = state.rooms[id]
        if room.level != level:
            level = room.level
            yield f"{level}:"
        marks = [*(["here"] if id == state.room else []), *progress(state, room)]
        words = (", ".join(marks), creatures_text(state, room))
        yield " | ".join(filter(None, (f"{handle} {room.name}", *words)))
    if notes := [room.name for _, room in in_reading_order(state.rooms) if not room.key]:
        yield f"Notes: {listed(notes, most=40)}."


def summary(adventure: "Adventure") -> str:
    keyed = sum(bool(found.room.key) for found in adventure.read)
    counts = {"room": keyed, "note": len(adventure.read) - keyed}
    counts["table"] = len(adventure.world.tables)
    return (
        f"Loaded {adventure.name}: {listed(counted(n, what) for what, n in counts.items() if n)}."
    )


def report(state: Campaign, adventure: "Adventure") -> Iterator[str]:
    """What was understood, room by room."""
    state = replace(state, monsters=adventure.world.monsters)
    for found in adventure.read:
        parts = [f"{label}: {text}." for label, text in contents(state, found.room)]
        parts += [f"{counted(found.aloud, 'text')} to read aloud."] if found.aloud else []
        if found.room.key:
            yield f"{found.room.title} | {' '.join(parts) or 'Only text.'}"
        elif found.doubts:
            yield f"{found.room.name}, line {found.line}:"
        yield from (f"  ? {doubt.rstrip('.')}." for doubt in found.doubts)
    yield from adventure.remarks
