"""Treasure, in words."""

from collections import Counter
from collections.abc import Sequence

from tracker.model.treasure import Item, Treasure


def treasure_text(treasure: Treasure) -> str:
    coins = ", ".join(f"{amount:,} {coin}" for coin, amount in treasure.coins.items())
    return f"{'; '.join(filter(None, (coins, items_text(treasure.items)))) or 'nothing'}."


def items_text(items: Sequence[Item]) -> str:
    valued: dict[str, list[int]] = {}
    for item in items:
        if item.value is not None:
            valued.setdefault(item.name, []).append(item.value)
    magic = Counter(item for item in items if item.value is None)
    parts = [
        *(_valuables(name, values) for name, values in valued.items()),
        *(_several(item, count) for item, count in magic.items()),
    ]
    return "; ".join(parts)


def _valuables(name: str, values: list[int]) -> str:
    if len(values) == 1:
        return f"{name} worth {values[0]:,} gp"
    by_value = sorted(Counter(values).items(), reverse=True)
    each = ", ".join(f"{count} at {value:,}" for value, count in by_value)
    return f"{name} x{len(values)} worth {sum(values):,} gp in all ({each})"


def _several(item: Item, count: int) -> str:
    return f"{item.name} x{count}" if count > 1 else item.name
