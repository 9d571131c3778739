"""Rolls that ask no question: a row of any table, a place's daily draws, and treasure."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from tracker.errors import TrackerError
from tracker.model.calendar import until
from tracker.model.campaign import State
from tracker.model.events.time import RowDrawn, TreasureRolled
from tracker.model.intents.time import DrawRow, RollTreasure
from tracker.model.treasure import COINS, Coin, Item, Share, Treasure, TreasureTables
from tracker.model.world import Row, Table
from tracker.notation import dice
from tracker.notation.durations import DAY
from tracker.notation.patterns import pattern
from tracker.notation.ranges import dice_for_range
from tracker.rules.draft import Draft, handles
from tracker.rules.exploration import checks, encounters

T = TypeVar("T")

_THROW = r"[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]+)?"
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
# A dash with spaces round it opens a remark, as in "1d4 - 2 of them asleep".
_MORE = rf"(?:(?: ?[+*x×] ?|[-−–])(?:{_THROW}|{_NUMBER}))"
_DICE_IN_TEXT = pattern(
    rf"(?<!\w)(\({_THROW}{_MORE}+\){_MORE}+|{_THROW}{_MORE}*)(?![0-9])", re.IGNORECASE
)
# Only before what is counted, since "levels 1-3" and "5-7 AM" are not to be rolled.
_RANGE = pattern(
    r"(?<![\w,./–-])([0-9]{1,4})[-–]([0-9]{1,4})(?= ?(?:[pgesc]p|(?:[a-z]+ )?[a-z]+[a-rt-z]s)\b)"
)
_NUMBERS_THINGS = pattern(r"(?i)\b(?:levels?|rooms?|areas?|pages?|days|on(?: a)?|roll of) $")


@handles
def draw_row(draft: Draft, intent: DrawRow) -> None:
    encounters.bring(draft, intent.brings)
    _tell(draft, *checks.roll_on(draft, draft.tables[intent.table]))


def _tell(draft: Draft, table: Table, total: int, row: Row) -> None:
    draft.emit(RowDrawn(table.name, total, tuple(_with_dice_rolled(draft, row.text))))


def for_the_day(draft: Draft, tables: Sequence[str]) -> None:
    """Words go into the journal. Only creatures stop the clock."""
    for key in tables if draft.no_encounter_chance is None else ():
        table, total, row = checks.roll_on(draft, draft.tables[key])
        if row.bands and not draft.combat:
            checks.turn_up(draft, key, row)
        else:
            _tell(draft, table, total, row)


def due(state: State) -> list[int]:
    return [state.now + until(state.moment, state.calendar.dawn)] if state.place.daily else []


def fire(draft: Draft) -> None:
    if draft.moment % DAY == draft.calendar.dawn:
        for_the_day(draft, draft.place.daily)


def _with_dice_rolled(draft: Draft, text: str) -> Iterator[str | dice.Roll]:
    for at, part in enumerate(_DICE_IN_TEXT.split(_RANGE.sub(_as_dice, text))):
        formula = part.replace(",", "")
        yield draft.roll(formula) if at % 2 and _can_be_rolled(formula) else part


def _as_dice(found: re.Match[str]) -> str:
    low, high = int(found[1]), int(found[2])
    if low >= high or _NUMBERS_THINGS.search(found.string[: found.start()]):
        return found[0]
    formula = dice_for_range(low, high)
    return formula if _can_be_rolled(formula) else found[0]


def _can_be_rolled(formula: str) -> bool:
    try:
        dice.bounds(formula)
    except TrackerError:
        return False
    return True


@handles
def roll_treasure(draft: Draft, intent: RollTreasure) -> Treasure:
    coins: Counter[Coin] = Counter()
    items: list[Item] = []
    for share in (share for letter in intent.types for share in intent.tables.types[letter]):
        if share.chance == 100 or draft.roller.face(100) <= share.chance:
            coins.update({coin: draft.roll(amount).total for coin, amount in share.coins.items()})
            items += _items(draft, share, intent.tables)
    purse = {coin: coins[coin] for coin in COINS if coins[coin]}
    treasure = Treasure(purse, tuple(items))
    draft.emit(TreasureRolled(intent.types, treasure))
    return treasure


def _items(draft: Draft, share: Share, tables: TreasureTables) -> Iterator[Item]:
    def times(count: str | None) -> range:
        return range(draft.roll(count).total if count else 0)

    for _ in times(share.gems):
        yield Item("gem", _result(draft, tables.gem_values))
    for _ in times(share.jewellery):
        yield Item("jewellery", draft.roll(tables.jewellery_value).total)
    for wanted, count in share.magic.items():
        for _ in times(count):
            yield _magic_item(draft, tables.groups.get(wanted, (wanted,)), tables)


def _magic_item(draft: Draft, kinds: Sequence[str], tables: TreasureTables) -> Item:
    level = checks.party_level(draft)
    by_level = sorted(tables.magic.values(), key=lambda one: one.from_level)
    magic = next((one for one in reversed(by_level) if one.from_level <= level), by_level[0])
    kind = kinds[0] if len(kinds) == 1 else ""
    while kind not in kinds:
        kind = _result(draft, magic.kinds)
    parts = _with_dice_rolled(draft, _result(draft, magic.items[kind]))
    return Item("".join(part if isinstance(part, str) else str(part.total) for part in parts))


def _result(draft: Draft, results: Sequence[tuple[int, T]]) -> T:
    face = draft.roller.face(results[-1][0])
    return next(result for highest, result in results if face <= highest)
