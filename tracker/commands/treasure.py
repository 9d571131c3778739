"""Which treasure types some words mean: letters, or those of a monster."""

import re
from collections import Counter

from msgspec.structs import replace

from tracker.commands.arguments.reading import Missing
from tracker.commands.context import Context
from tracker.commands.targets import as_tag
from tracker.errors import TrackerError
from tracker.model.intents.time import RollTreasure
from tracker.model.monster import Monster
from tracker.model.treasure import Share, TreasureTables
from tracker.notation.dice import number
from tracker.notation.loot import pieces_of
from tracker.notation.text import listed, quoted

MOST_ROLLS = 500
_TIMES = r" ?[x×*] ?([0-9]+)"
_LETTERS = re.compile(rf"(?:[a-z](?:{_TIMES})?(?:[ ,+]+|$))+", re.IGNORECASE)
_OF_A_MONSTER = re.compile(
    r"(?:(?P<of>of) )?(?:(?P<first>[0-9]+) )?(?P<name>.+?)"
    r"(?: [x×*] ?(?P<last>[0-9]+))?(?P<lair> lair)?",
    re.IGNORECASE,
)
_IN_A_LAIR = re.compile(r" ?\((.*?)(?: in (?:a |its )?lair)?\)")


def to_roll(context: Context, words: str, tables: TreasureTables) -> RollTreasure:
    if not (found := _OF_A_MONSTER.fullmatch(words)):
        raise Missing("a treasure type")
    is_a_tag = words.upper() not in tables.types and bool(as_tag(context.state, words.upper()))
    if _LETTERS.fullmatch(words) and not is_a_tag:
        roll = RollTreasure(_by_letter(words.upper(), tables), tables)
    else:
        monsters = _monsters(context, found["name"], bool(found["of"]) or is_a_tag)
        if count := found["first"] or found["last"]:
            monsters = [(monster, _count(count)) for monster, _ in monsters]
        roll = _of_monsters(monsters, bool(found["lair"]), tables)
    if len(roll.types) > MOST_ROLLS:
        raise TrackerError(f"That is more than {MOST_ROLLS} rolls of treasure, the limit.")
    return roll


def _count(written: str) -> int:
    return number(written, "The count", 1, MOST_ROLLS)


def _by_letter(words: str, tables: TreasureTables) -> tuple[str, ...]:
    types: list[str] = []
    for letter, times in re.findall(rf"(?i)([A-Z])(?:{_TIMES})?", words):
        if letter not in tables.types:
            known = listed(tables.types, "or", most=40)
            raise TrackerError(f"There is no treasure type {quoted(letter)}. Try {known}.")
        types += [letter] * _count(times or "1")
    return tuple(types)


def _monsters(context: Context, name: str, on_the_table: bool) -> list[tuple[Monster, int]]:
    """Each kind and its number. A kind's name stands for all the foes of that kind, or for one."""
    state = context.state
    is_a_tag = on_the_table and as_tag(state, name.upper())
    kind = None if is_a_tag else context.library.bestiary.named(state.rules.game.name, name)
    creatures = [foe for foe in state.in_order if foe.foe and kind and foe.kind == kind.name]
    if kind and not (creatures or on_the_table):
        return [(kind, 1)]
    names = [as_tag(state, piece.upper()) or piece for piece in name.split(",")]
    try:
        creatures = creatures or [state.creatures[id] for id in context.resolve(names)]
    except TrackerError:
        if on_the_table:
            raise
        return [(context.catalog.find(name), 1)]
    counts = Counter(one.monster for one in creatures if one.monster in state.monsters)
    if not counts:
        raise TrackerError(f"{creatures[0].name} has no stat block, and so no treasure type.")
    return [(state.monsters[id], count) for id, count in counts.items()]


def _of_monsters(
    monsters: list[tuple[Monster, int]], in_lair: bool, tables: TreasureTables
) -> RollTreasure:
    """From `R+S`, `R (C in a lair)` or `E and 5,000 gp`."""
    types: list[str] = []
    for monster, count in monsters:
        lair = _IN_A_LAIR.search(monster.treasure)
        text = lair[1] if lair and in_lair else _IN_A_LAIR.sub("", monster.treasure)
        for letter in re.findall(r"\b[A-Z]\b", text):
            types += [letter] * (count if letter in tables.individual else letter in tables.types)
        for piece in pieces_of(text):
            if piece.coin:  # A fixed sum is rolled as a type of its own.
                share = Share(coins={piece.coin: piece.amount})  # type: ignore[dict-item]
                tables = replace(tables, types=tables.types | {piece.words: (share,)})
                types.append(piece.words)
    if not types:
        raise TrackerError(f"{listed(monster.name for monster, _ in monsters)}: no treasure type.")
    return RollTreasure(tuple(types), tables)
