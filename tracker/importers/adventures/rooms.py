"""From sections of Markdown to rooms, with their creatures, treasure and traps."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.content.monsters.catalog import Catalog
from tracker.content.passages import Passage, passages_of
from tracker.importers.adventures.creatures import Company, RoomFinder
from tracker.importers.adventures.sections import Section
from tracker.importers.adventures.traps import read_traps, unread_saves
from tracker.importers.adventures.treasure import read_treasure, split_off_treasure
from tracker.importers.reading.intake import ImportResult
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.adventure import Room
from tracker.model.ruleset import RuleSet
from tracker.packs.treasure import treasure_tables

_OF_CHANCE = re.compile(r"(?i)\b(?:wandering|random)\b|^\W*[0-9]*d[0-9]+\b(?: ·|$)|^roll\b.* · ")
# An AC and HP in the middle of a sentence make no stat block, so its reader is spared such rooms.
_MAY_HAVE_A_BLOCK = re.compile(
    r"statblock|\bhd\b|hit dice|thac[0o]|[0-9]\]"
    r"|(?:^|[\n|>\]])[^a-z\n]{0,40}(?:ac\b|ac[0-9]|armou?r class)"
)


class ReadRoom(Struct, frozen=True):
    room: Room
    line: int
    aloud: int = 0  # How many texts it has to read aloud.
    doubts: tuple[str, ...] = ()


def read_rooms(
    sections: Sequence[Section], file: str, catalog: Catalog, rules: RuleSet
) -> Iterator[ReadRoom]:
    """A stat block anywhere among the sections can be named in any of them."""
    written = [
        read_stat_blocks(section.text, "its stat block", catalog.bestiary, catalog.game)
        if _may_have_a_block(section.text.lower())
        else ImportResult()
        for section in sections
    ]
    finder = RoomFinder(catalog, (monster for found in written for monster in found.monsters))
    tables = treasure_tables(rules.game.name)
    for position, (section, blocks) in enumerate(zip(sections, written, strict=True)):
        heading = section.key, section.name, section.text, file, section.level, position
        if not section.key:
            yield ReadRoom(Room(*heading), section.line, 0, tuple(blocks.left_out))
            continue
        passages = list(passages_of(section.blocks))
        own = [passage for passage in passages if not passage.quote]
        treasure, others = split_off_treasure(own)
        certain = list(_without_random_tables(others))
        bands, perhaps, doubts = finder.in_room(section.key, certain, blocks.monsters)
        hoard, assumed = read_treasure(treasure, certain, Company(finder, bands), tables)
        traps, unread = read_traps(own, rules, section.name)
        doubts += () if any(trap.save for trap in traps) else unread_saves(own)
        yield ReadRoom(
            Room(*heading, bands=bands, hoard=hoard, traps=traps, perhaps=perhaps),
            section.line,
            max((passage.quote for passage in passages), default=0),
            (*blocks.left_out, *doubts, *unread, *assumed),
        )


def _may_have_a_block(text: str) -> bool:
    has_figures = any(word in text for word in ("hp", "hd", "hit ", "statblock"))
    return has_figures and bool(_MAY_HAVE_A_BLOCK.search(text))


def _without_random_tables(passages: Sequence[Passage]) -> Iterator[Passage]:
    """What may wander in is not there yet."""
    opener: Passage | None = None
    for passage in passages:
        is_listed = passage.kind in ("item", "row")
        if opener and not is_listed and (opener.kind != "heading" or passage.kind == "heading"):
            opener = None
        words = str(passage) if passage.kind in ("heading", "row") else passage.lead_in
        if not opener and _OF_CHANCE.search(words):
            opener = passage
        if not opener:
            yield passage
