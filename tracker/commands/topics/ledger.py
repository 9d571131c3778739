"""XP, the party's purse, and evenings."""

import re
from collections import Counter

from tracker.commands.arguments import plain
from tracker.commands.arguments.creatures import any_targets
from tracker.commands.arguments.reading import Missing, Reading
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer, RecapWanted, evening_title
from tracker.errors import TrackerError
from tracker.model.adventure import Hoard, LedgerRules
from tracker.model.campaign import Campaign
from tracker.model.intents.adventure import (
    AwardXp,
    BeginEvening,
    Divide,
    Loot,
    PartWith,
    Pay,
    SetMilestones,
)
from tracker.model.intents.base import Ids
from tracker.model.treasure import COINS, Coin, Item
from tracker.notation import dice
from tracker.notation.names import pick
from tracker.notation.text import quoted, tidy, valid_name
from tracker.packs.ledger import ledger_rules
from tracker.rules.adventure import experience
from tracker.views.phrases.rooms import purse_text, xp_text

command = Topic("XP, treasure and evenings")


def _rules(context: Context) -> LedgerRules:
    return ledger_rules(context.state.rules.game.name)


def _among(state: Campaign, ids: Ids) -> Ids:
    """With nobody named, the party and its retainers, less its dead and its benched."""
    chosen = ids or tuple(member.id for member in experience.sharers(state))
    for creature in map(state.creatures.__getitem__, chosen):
        if creature.side == "foe":
            raise TrackerError(f"{creature.name} is not with the party.")
    if not chosen:
        raise TrackerError("There is no party. Add a character: add Rollo pc hp=20")
    return chosen


@command("xp", "Share an award of XP, or give it to each. Alone, it lists theirs.", "xp party 300")
def xp(
    context: Context,
    each: bool = plain.flag("each"),
    words: str = plain.phrase("[TARGETS] [AMOUNT]", lambda _: ("party",)),
) -> AwardXp | Answer:
    state = context.state
    if not words:
        lines = [f"{m.name}: {xp_text(state, m)[0]}." for m in experience.sharers(state)]
        counts = lines and not state.ledger.milestones
        return Answer(lines if counts else ["No XP is being counted."])
    names, _, amount = words.rpartition(" ")
    amount = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", amount)
    if not re.match(r"[0-9+-]|d[0-9]", amount):
        raise Missing("an amount")
    if not 0 < dice.bounds(amount)[1] <= dice.MAX_NUMBER:
        raise TrackerError("An award is from 1 to 1,000,000. To take XP away: set Rollo xp=-50")
    pieces = [piece.strip() for piece in names.split(",") if piece.strip()]
    ids = () if names.lower() in ("", "party") else context.resolve(pieces, living=True)
    return AwardXp(_among(state, ids), amount, _rules(context), each)


@command("milestones", "Stop counting XP, or with off count it again.", "milestones on")
def milestones(context: Context, way: str = plain.keyword("on", "off")) -> SetMilestones:
    return SetMilestones(way != "off")


@command(
    "loot",
    "Take the treasure that was just rolled, or this room's, or what you name.",
    "loot 84 gp, a silver ring worth 25 gp",
)
def loot(context: Context, text: str = plain.phrase("[COINS|ITEM]")) -> Loot:
    from tracker.packs.treasure import treasure_tables

    state, rules = context.state, _rules(context)
    if text:
        return Loot(rules, _hoard(text))
    if state.ledger.rolled or not state.here or not state.here.hoard:
        return Loot(rules)
    return Loot(rules, state.here.hoard, treasure_tables(state.rules.game.name), state.room)


def _hoard(text: str) -> Hoard:
    from tracker.content.worlds.valuables import priced, things_in

    if re.match(r"[-−]|[0-9,.]+$|[0-9]+\.[0-9]", text):
        raise TrackerError(f"Cannot read {quoted(text)}. Coins are whole, as in 84 gp. pay spends.")
    if not (hoard := Hoard.of(things_in(priced(tidy(text))))):
        raise Missing("coins or an item")
    return hoard


def _coins(text: str) -> dict[Coin, int]:
    hoard = _hoard(text)
    if hoard.items or not all(amount.isdecimal() for _, amount in hoard.coins):
        raise TrackerError(f"{quoted(text)} is not a sum of coins, such as 12 gp 5 sp.")
    coins: Counter[Coin] = Counter()
    for coin, amount in hoard.coins:
        coins[coin] += int(amount)
    if not coins.total():
        raise Missing("some coins")
    return {coin: coins[coin] for coin in COINS if coins[coin]}


@command("purse", "List the party's coins and items.")
def purse(context: Context) -> Answer:
    return Answer([f"Purse: {purse_text(context.state)}"])


@command("pay", "Spend coins from the purse, with change where it is needed.", "pay 12 gp 5 sp")
def pay(context: Context, text: str = plain.name("COINS", "some coins")) -> Pay:
    return Pay(_coins(text), _rules(context))


def _items(reading: Reading) -> list[str]:
    return [item.name for item in reading.state.ledger.items]


def _item(state: Campaign, name: str) -> Item:
    by_name = {item.name: item for item in reversed(state.ledger.items)}
    return by_name[pick(name, by_name, "item in the purse called")]


@command("sell", "Turn an item into coins: its worth, or the price given.", "sell ring for=20gp")
def sell(
    context: Context,
    name: str = plain.name("ITEM", "an item", _items),
    price: str | None = plain.option("for", "COINS"),
) -> PartWith:
    item = _item(context.state, name)
    if not price and not item.value:
        raise Missing("a price for that")
    return PartWith(item, _coins(price or f"{item.value} gp"))


@command("take", "Take an item out of the purse, to use it or keep it.", "take ring")
def take(context: Context, name: str = plain.name("ITEM", "an item", _items)) -> PartWith:
    return PartWith(_item(context.state, name))


@command("divide", "Share the purse's coins out. A retainer takes half a share.")
def divide(context: Context, ids: Ids = any_targets(living=True)) -> Divide:
    return Divide(_among(context.state, ids), _rules(context))


@command("recap", "The last evening in brief. With players, only what they may read.")
def recap(context: Context, for_players: bool = plain.flag("players")) -> RecapWanted:
    return RecapWanted((), for_players)


@command("evening", "Begin a new evening now. After a break of six hours, one begins by itself.")
def evening(context: Context, title: str = plain.phrase("[TITLE]")) -> BeginEvening:
    return BeginEvening(valid_name(title) if title else evening_title())
