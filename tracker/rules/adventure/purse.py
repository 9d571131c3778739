"""The party's coins and items: taking, spending and dividing them."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tracker.model.adventure import Hoard, LedgerRules
from tracker.model.campaign import State
from tracker.model.events.adventure import Divided, Looted, Paid, PartedWith
from tracker.model.intents.adventure import Divide, FindTreasure, Loot, PartWith, Pay
from tracker.model.intents.time import RollTreasure
from tracker.model.refusals import NotNow, Refused
from tracker.model.treasure import COINS, Coin, Treasure, TreasureTables
from tracker.rules.adventure import experience, rooms
from tracker.rules.draft import Draft, handles
from tracker.rules.exploration import draws


def coins_of(state: State) -> dict[Coin, int]:
    return {coin: state.supplies[coin] for coin in COINS if state.supplies.get(coin)}


def in_coppers(rules: LedgerRules, coins: Mapping[Coin, int]) -> int:
    return sum(rules.coppers[coin] * count for coin, count in coins.items())


def _add(draft: Draft, coins: Mapping[Coin, int]) -> None:
    """A coin that runs out is no longer listed among the supplies."""
    held = draft.supplies | {coin: draft.supplies.get(coin, 0) + coins[coin] for coin in coins}
    draft.supplies = {name: left for name, left in held.items() if left or name not in coins}


@handles
def find(draft: Draft, intent: FindTreasure) -> None:
    draft.ledger = replace(draft.ledger, rolled=draws.roll_treasure(draft, intent.roll))


def _rolled(draft: Draft, hoard: Hoard, tables: TreasureTables | None) -> Treasure:
    typed = (
        draws.roll_treasure(draft, RollTreasure(hoard.types, tables))
        if hoard.types and tables
        else None
    )
    coins = Counter(typed.coins if typed else {})
    for coin, amount in hoard.coins:
        coins[coin] += max(0, draft.roll(amount).total)
    items = (*hoard.items, *(typed.items if typed else ()))
    return Treasure({coin: coins[coin] for coin in COINS if coins[coin]}, items)


@handles
def loot(draft: Draft, intent: Loot) -> None:
    if intent.room:
        if rooms.room_of(draft, intent.room).visits.looted:
            draft.refuse(NotNow("room looted"))
        rooms.remember(draft, intent.room, looted=True)
    if intent.hoard:
        treasure = _rolled(draft, intent.hoard, intent.tables)
    elif draft.ledger.rolled:
        treasure, draft.ledger = draft.ledger.rolled, replace(draft.ledger, rolled=None)
    else:
        raise Refused(NotNow("no treasure"))
    _add(draft, treasure.coins)
    draft.ledger = replace(draft.ledger, items=(*draft.ledger.items, *treasure.items))
    draft.emit(Looted(treasure))
    rules = intent.rules
    gold = in_coppers(rules, treasure.coins) // rules.coppers["gp"]
    gold += sum(item.value or 0 for item in treasure.items)
    experience.share_out(draft, rules, experience.sharers(draft), gold * rules.xp_for_gold, True)


@handles
def pay(draft: Draft, intent: Pay) -> None:
    """In the coins named as far as they go, and then from the smallest up, with change."""
    rules, held = intent.rules, Counter(coins_of(draft))
    if in_coppers(rules, intent.coins) > in_coppers(rules, held):
        raise Refused(NotNow("cannot afford"))
    spent = Counter(intent.coins) & held
    owed = in_coppers(rules, intent.coins) - in_coppers(rules, spent)
    for coin in reversed(COINS):
        count = min(held[coin] - spent[coin], -(-max(0, owed) // rules.coppers[coin]))
        spent[coin] += count
        owed -= count * rules.coppers[coin]
    change = -owed
    for coin in _CHANGE:
        count, change = divmod(change, rules.coppers[coin])
        spent[coin] -= count
    _add(draft, {coin: -count for coin, count in spent.items() if count})
    draft.emit(Paid(intent.coins))


_CHANGE: tuple[Coin, ...] = ("gp", "sp", "cp")


@handles
def part_with(draft: Draft, intent: PartWith) -> None:
    items = list(draft.ledger.items)
    if intent.item not in items:
        raise Refused(NotNow("dealt with"))
    items.remove(intent.item)
    draft.ledger = replace(draft.ledger, items=tuple(items))
    _add(draft, intent.price)
    draft.emit(PartedWith(intent.item, intent.price))


@handles
def divide(draft: Draft, intent: Divide) -> None:
    """Each kind of coin is shared by itself, and the odd ones stay in the purse."""
    among, held = draft.each(intent.targets), coins_of(draft)
    weights = [intent.rules.retainer_treasure if member.retainer else 100 for member in among]
    shares = [
        {coin: part for coin in held if (part := held[coin] * weight // sum(weights))}
        for weight in weights
    ]
    if not any(shares):
        raise Refused(NotNow("too little to share"))
    _add(draft, {coin: -sum(share.get(coin, 0) for share in shares) for coin in held})
    draft.emit(Divided(tuple(zip(among, shares, strict=True))))
