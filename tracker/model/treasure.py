"""Treasure that has been rolled, and the tables that a game rolls it on."""

from typing import Literal

from tracker.notation.values import RolledDice, Value, Written

Coin = Literal["pp", "gp", "ep", "sp", "cp"]
COINS: tuple[Coin, ...] = ("pp", "gp", "ep", "sp", "cp")


class Item(Value, frozen=True):
    name: str
    value: int | None = None  # In gold pieces. A magic item has none.


class Treasure(Value, frozen=True):
    coins: dict[Coin, int] = {}
    items: tuple[Item, ...] = ()


class Share(Written, frozen=True):
    """One line of a treasure type: a chance in 100 of all that it lists."""

    chance: int = 100
    coins: dict[Coin, RolledDice] = {}
    gems: RolledDice | None = None
    jewellery: RolledDice | None = None
    magic: dict[str, RolledDice] = {}  # How many, by a kind of item or a group of kinds.


# Each result after the highest roll that gives it. The last of those is the die.
Results = tuple[tuple[int, str], ...]


class MagicTables(Written, frozen=True):
    from_level: int  # Of the party.
    kinds: Results
    items: dict[str, Results]  # By kind.


class TreasureTables(Written, frozen=True):
    gem_values: tuple[tuple[int, int], ...]  # As `Results`.
    jewellery_value: RolledDice
    groups: dict[str, tuple[str, ...]]  # The kinds of magic item in each.
    types: dict[str, tuple[Share, ...]]
    magic: dict[str, MagicTables]
    individual: tuple[str, ...] = ()  # The types that are rolled for each creature.
