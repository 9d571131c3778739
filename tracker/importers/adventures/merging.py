"""Putting rooms that have been read in place of those that the campaign has."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from zlib import crc32

from msgspec.structs import replace

from tracker.model.adventure import Room
from tracker.notation.text import MAX_NAME, fold

_FEW = 3
# From the surest sign that two rooms are one to the least sure.
_SIGNS: tuple[Callable[[Room], object], ...] = (
    lambda room: (room.level, fold(room.key), fold(room.name)),
    lambda room: (fold(room.key), fold(room.name)),
    lambda room: fold(room.name),
    lambda room: (room.level, fold(room.key) or room.text),
    lambda room: fold(room.key) or room.text,
)


def checksum(room: Room) -> int:
    return crc32(f"{room.key} {room.name}\n{room.text}".encode(errors="replace"))


def filed_as(known: Mapping[int, Room], name: str, folder: str, rooms: Sequence[Room]) -> str:
    """The adventure that these rooms belong to, which need not have their file's name.

    A renamed copy has most of its rooms word for word. Another folder's notes.md shares no room.
    """
    keyed = [room for room in rooms if room.key]
    names = {room.name for room in keyed}
    old_names = {room.name for room in known.values() if room.key and room.file == name}
    if old_names and (names & old_names or min(len(names), len(old_names)) < _FEW):
        return name
    texts, sums = {(room.name, room.text) for room in keyed}, set(map(checksum, keyed))
    loaded = [room for room in known.values() if room.file and room.key]
    sizes = Counter(room.file for room in loaded)
    same = Counter(r.file for r in loaded if (r.name, r.text) in texts or r.unedited in sums)
    for file, count in same.most_common(1):
        if count > max(1, min(len(keyed), sizes[file]) / 2):
            return file
    return f"{folder} {name}".strip()[:MAX_NAME] if old_names else name


def merged(
    known: Mapping[int, Room], file: str, rooms: Sequence[Room]
) -> tuple[dict[int, Room | None], list[str]]:
    """The rooms by id, None for each that has gone, and what the GM should know of it."""
    old = {id: room for id, room in known.items() if room.file == file}
    ids = _matched(old, rooms)
    changes: dict[int, Room | None] = {}
    remarks, last = [], max(known, default=0)
    for at, room in enumerate(rooms):
        if at not in ids:
            last += 1
            changes[last] = room
            continue
        was = old[ids[at]]
        if was.unedited == checksum(room):
            changes[ids[at]] = replace(was, file=room.file, position=room.position)
            continue
        if was.unedited is not None and was.text != room.text:
            remarks.append(f"{room.title}: the file's text replaces the one that you edited here.")
        changes[ids[at]] = rewritten(was, room)
    for id, was in old.items():
        if id not in changes and (was.visits.visited or was.unedited is not None):
            remarks.append(f"{was.title} is no longer in the file, and is kept.")
        elif id not in changes:
            changes[id] = None
    return changes, remarks


def rewritten(was: Room, room: Room) -> Room:
    """The GM's own choice of creatures stands until the text names others."""
    visits = was.visits if was.bands == room.bands else replace(was.visits, bands=None)
    return replace(room, visits=visits)


def _matched(old: Mapping[int, Room], rooms: Sequence[Room]) -> dict[int, int]:
    """By each new room's place in the list, the id of the one that it was."""
    ids: dict[int, int] = {}
    free = dict(sorted(old.items(), key=lambda item: item[1].position))
    for sign in _SIGNS:
        waiting: dict[object, list[int]] = {}
        for id, room in free.items():
            waiting.setdefault(sign(room), []).append(id)
        for at, room in enumerate(rooms if free else ()):
            if at not in ids and (same := waiting.get(sign(room))):
                ids[at] = same.pop(0)
                del free[ids[at]]
    return ids
