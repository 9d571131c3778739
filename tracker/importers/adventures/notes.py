"""Reading an adventure's note, and a room that the GM has written or edited."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.markdown import read_blocks
from tracker.content.monsters.catalog import Catalog
from tracker.content.worlds.loading import check_added
from tracker.content.worlds.table_notes import read_note_tables
from tracker.content.worlds.tables import Tables, pointing_at
from tracker.errors import TrackerError
from tracker.importers.adventures import merging, places
from tracker.importers.adventures.homebrewery import plain_markdown
from tracker.importers.adventures.rooms import ReadRoom, read_rooms
from tracker.importers.adventures.sections import Section, give_keys, sections_of
from tracker.importers.adventures.wandering import read_checks
from tracker.model.adventure import Room
from tracker.model.campaign import Campaign
from tracker.model.world import World
from tracker.notation.room_keys import key_and_name
from tracker.notation.text import MAX_NAME, fold, quoted, tidy
from tracker.storage.user_files import MEGABYTE, read_text

MOST_BYTES = 4 * MEGABYTE
MOST_ROOMS = 3000
_LEAST_PROSE = 400
_NO_KEYS = (
    "No heading starts with a key, as 4. Nest does, so all of it is notes. "
    "To make a room of each heading, load it again with the word numbered."
)
_FEW_KEYS = "Few headings have a key. To make a room of each, load it again with the word numbered."
SUFFIXES = (".md", ".markdown", ".txt")


class Adventure(Struct, frozen=True):
    name: str
    read: Sequence[ReadRoom]
    rooms: dict[int, Room | None]  # What changes in the campaign.
    world: World
    remarks: Sequence[str] = ()
    place: str = ""  # Where the party now is, if that changes.


def read_adventure(
    path: Path, catalog: Catalog, state: Campaign, numbered: bool = False
) -> Adventure | None:
    """None for a file of tables. With `numbered`, headings that have no key are given one."""
    if path.suffix.lower() not in SUFFIXES:
        return None
    text, name = read_text(path, MOST_BYTES), tidy(path.stem)[:MAX_NAME] or "adventure"
    with pointing_at(path.name):
        text = plain_markdown(text)
        blocks = read_blocks(text)
        sections = sections_of(blocks, text, name)
        if numbered:
            give_keys(sections)
        has_rooms = any(section.key for section in sections)
        if not has_rooms and not _is_prose(sections):
            return None
        if len(sections) > MOST_ROOMS:
            line = sections[MOST_ROOMS].line
            raise TrackerError(f"line {line}: more than {MOST_ROOMS:,} headings, the limit.")
        read = list(read_rooms(sections, name, catalog, state.rules))
        tables = read_note_tables(list(places.rolled_on(blocks)), "", catalog)
    rooms = [found.room for found in read]
    file = merging.filed_as(state.rooms, name, tidy(path.absolute().parent.name), rooms)
    tables = _named_apart(state, file, tables)
    levels = dict.fromkeys(room.level for room in rooms if room.key or not has_rooms)
    checks, unread = read_checks(sections)
    made, by_level = places.places_for(state, file, levels, tables.tables, checks)
    rooms = [replace(room, file=file, place=by_level.get(room.level, "")) for room in rooms]
    changes, remarks = merging.merged(state.rooms, file, rooms)
    world = check_added(state, World(made, tables.tables, catalog.monsters))
    first = next(iter(made), "")
    moves = first not in state.places and places.is_in_a_dungeon(state)
    moves = moves and (not state.here or state.here.file == file)
    remarks += [*_about_tables(tables), *unread]
    remarks += [] if has_rooms else [_NO_KEYS]
    if has_rooms and 10 * sum(bool(section.key) for section in sections) < len(sections):
        remarks.append(_FEW_KEYS)
    return Adventure(file, read, changes, world, remarks, first if moves else "")


def _is_prose(sections: Sequence[Section]) -> bool:
    """Whether it is an adventure's text, and no note of tables with a few words round them."""
    blocks = [block for section in sections for block in section.blocks]
    prose = sum(len(str(block)) for block in blocks if block.kind == "paragraph")
    return len(sections) > 2 and prose > max(_LEAST_PROSE, sum(len(s.text) for s in sections) / 2)


def _named_apart(state: Campaign, file: str, read: Tables) -> Tables:
    """Another place's table is not replaced for having the same name, as "wandering monsters"."""
    own = {room.place for room in state.rooms.values() if room.file == file} | {file.lower()}
    in_use = {place.day.table for key, place in state.places.items() if key not in own}
    tables = {}
    for key, table in read.tables.items():
        name = f"{file} {table.name}"[:MAX_NAME] if key in in_use else table.name
        tables[name.lower()] = replace(table, name=name)
    doubts = [doubt for doubt in read.doubts if not doubt.startswith("Passed over")]
    return Tables(tables, read.faults, doubts)


def _about_tables(read: Tables) -> Iterator[str]:
    for table in read.tables.values():
        yield f"Table {table.name}: {table.dice}, {len(table.rows)} rows."
    yield from (f"Not loaded. {fault}" for fault in read.faults)
    yield from read.doubts


def source_of(room: Room) -> str:
    """The room as the GM edits it, heading and all."""
    is_whole = key_and_name(room.name)[0] == room.key
    return f"## {room.name if is_whole else f'{room.key}. {room.name}'}\n\n{room.text}\n"


def read_edited(text: str, id: int, catalog: Catalog, state: Campaign) -> Adventure:
    """The room of this id as its text now has it, or with 0 a new one."""
    if len(text) > MOST_BYTES:
        raise TrackerError("That is too long for a room.")
    was, beside = state.rooms.get(id), state.rooms.get(id) or state.here or Room("", "")
    blocks = read_blocks(text)
    if not blocks or blocks[0].kind != "heading" or not str(blocks[0]):
        raise TrackerError("line 1: a room begins with its heading, such as ## 4. Nest")
    key, name = key_and_name(str(blocks[0]))
    if not key and (not was or was.key):
        raise TrackerError(f"line {blocks[0].line}: {quoted(name)} needs a key, as in 4. Nest")
    for other_id, other in state.rooms.items():
        is_beside = (other.file, other.level) == (beside.file, beside.level) or not other.file
        if key and other_id != id and is_beside and fold(other.key) == fold(key):
            raise TrackerError(f"line {blocks[0].line}: there is a room {other.title} already.")
    body = "\n".join(text.splitlines()[blocks[0].line :]).strip()
    section = Section(key, name[:MAX_NAME], blocks[0].line, beside.level, list(blocks[1:]), body)
    if was:  # Its text may name a stat block that is written elsewhere in its file.
        catalog.in_encounters |= catalog.by_name(was.bands)
    (read,) = read_rooms([section], beside.file, catalog, state.rules)
    room = replace(read.room, place=beside.place, position=beside.position)
    if was:
        unedited = merging.checksum(was) if was.unedited is None else was.unedited
        room = replace(merging.rewritten(was, room), unedited=unedited)
    else:
        id, room = max(state.rooms, default=0) + 1, replace(room, unedited=0)
    return Adventure(room.title, [read], {id: room}, World(monsters=catalog.monsters))
