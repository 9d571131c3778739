"""An adventure's rooms."""

from collections.abc import Iterable

from tracker.commands import rooms
from tracker.commands.arguments import plain
from tracker.commands.arguments.creatures import targets
from tracker.commands.arguments.manner import manner
from tracker.commands.arguments.reading import Missing, Reading
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer
from tracker.errors import TrackerError
from tracker.model.adventure import in_reading_order
from tracker.model.intents.adventure import EnterRoom, ReadAloud, SpringTrap, StockRoom, WriteRooms
from tracker.model.intents.base import Ids, Manner
from tracker.model.world import World
from tracker.notation.plurals import counted
from tracker.notation.text import fold, quoted
from tracker.views.phrases.rooms import handles
from tracker.views.rooms import listing, room_lines

command = Topic("Rooms")
MOST_FOUND = 40


def _keys(reading: Reading) -> Iterable[str]:
    return handles(reading.state).values()


@command("room", "Go to a room and show it, or with off leave. Alone, it lists them.", "room 4")
def room(context: Context, words: str = plain.phrase("[KEY|off]", _keys)) -> EnterRoom | Answer:
    if not words:
        return Answer(list(listing(context.state)) or [rooms.NO_ROOMS])
    return EnterRoom(0 if words.lower() == "off" else rooms.pick_room(context.state, words))


@command("look", "Read a room or a note without going there, or search them all.", "look nest")
def look(context: Context, words: str = plain.phrase("[KEY|WORDS]", _keys)) -> Answer:
    state = context.state
    if words and state.rooms and not rooms.fitting(state, words, notes=True):
        return Answer(_search(context, words))
    found = state.rooms[rooms.pick_room(state, words, notes=True)] if words else rooms.here(state)
    return Answer([found.title, *room_lines(state, found)])


def _search(context: Context, words: str) -> list[str]:
    from tracker.content.passages import passages_in

    wanted = fold(words)
    found = [room for _, room in in_reading_order(context.state.rooms) if wanted in fold(room.text)]
    if not found:
        raise TrackerError(f"No room or note has {quoted(words)}.")
    lines = [
        f"{room.title}: {next((p for p in passages_in(room.text) if wanted in fold(str(p))), '')}"
        for room in found[:MOST_FOUND]
    ]
    return lines + ([f"And {len(found) - MOST_FOUND:,} more."] if found[MOST_FOUND:] else [])


@command("aloud", "Send the room's next text to read aloud to the players, or its Nth.")
def aloud(context: Context, number: int | None = plain.count("[N]", "The text")) -> ReadAloud:
    from tracker.content.passages import passages_in, texts_to_read

    here = rooms.here(context.state)
    texts = texts_to_read(passages_in(here.text))
    if not texts or (number or 0) > len(texts):
        raise TrackerError(f"{here.title} has {counted(len(texts), 'text')} to read aloud.")
    number = number or (here.visits.told + 1 if here.visits.told < len(texts) else 1)
    return ReadAloud(context.state.room, texts[number - 1], number, len(texts))


@command("trap", "Spring the room's trap, or its Nth. What it does waits for apply.", "trap Rollo")
def trap(
    context: Context,
    ids: Ids = targets(living=True),
    how: Manner = manner(),
    number: int | None = plain.count("[N]", "The trap"),
) -> SpringTrap:
    here = rooms.here(context.state)
    if (number or 1) > len(here.traps):
        count = counted(len(here.traps), "trap")
        raise TrackerError(f"{here.title} has {count}. For any other: save Rollo dex 13 2d6")
    return SpringTrap(ids, here.traps[(number or 1) - 1], how)


@command(
    "stock",
    "Change the creatures that this room has, or with room= another.",
    "stock 3 goblins and a wolf",
    free_text=True,
)
def stock(context: Context, text: str = plain.text("[room=KEY] CREATURES|none")) -> StockRoom:
    from tracker.content.worlds.bands import read_bands

    state, catalog = context.state, context.catalog
    id = state.room
    if text.lower().startswith("room="):
        key, _, text = text[len("room=") :].partition(" ")
        id = rooms.pick_room(state, key)
    if not text:
        raise Missing("its creatures")
    catalog.in_encounters |= catalog.by_name((state.rooms.get(id) or rooms.here(state)).bands)
    bands = () if text.lower() in ("none", "off") else read_bands(text, catalog)
    return StockRoom(id, bands, catalog.monsters)


@command(
    "dig",
    "Make a room. After a bar comes its text, and each further bar starts a paragraph.",
    "dig 9. Old well | > Cold air rises. | 2 stirges | Treasure: 30 gp",
    free_text=True,
)
def dig(context: Context, text: str = plain.text("KEY NAME [| TEXT...]")) -> WriteRooms:
    if not text:
        raise Missing("a key and a name")
    heading, _, body = text.partition("|")
    key, _, name = heading.strip().partition(" ")
    return rooms.written(context, 0, f"## {key.rstrip('.:')}. {name}\n\n{_paragraphs(body)}")


def _paragraphs(text: str) -> str:
    return "\n\n".join(part.strip() for part in text.split("|"))


@command(
    "describe",
    "Add to this room's text, as you would in your notes.",
    "describe Treasure: 12 sp",
    free_text=True,
)
def describe(context: Context, text: str = plain.text("TEXT")) -> WriteRooms:
    from tracker.importers.adventures.notes import source_of

    if not text:
        raise Missing("some text")
    source = source_of(rooms.here(context.state))
    return rooms.written(context, context.state.room, f"{source}\n{_paragraphs(text)}")


@command("unload", "Forget a room, or with its file's name a whole adventure.", "unload 4")
def unload(context: Context, words: str = plain.name("KEY|NAME", "a room", _keys)) -> WriteRooms:
    state = context.state
    ids = [id for id, room in state.rooms.items() if fold(room.file) == fold(words)]
    ids = ids or [rooms.pick_room(state, words, notes=True)]
    what = state.rooms[ids[0]].title if len(ids) == 1 else state.rooms[ids[0]].file
    return WriteRooms(dict.fromkeys(ids), World(), f"Forgotten: {what}.")
