"""Bars and pips for hit points and uses, which the GM's screen and the players' share."""

from collections.abc import Sequence

from tracker.model.creature import Feature, HitDice, Pool
from tracker.rules.creatures.classes import SLOT
from tracker.ui.toolkit.lines import Line, bar, packed
from tracker.views.phrases.creatures import health_level

_STYLES = {"unhurt": "good", "hurt": "good", "bloodied": "warn", "near death": "bad"}


def health_style(hp: int, maximum: int) -> str:
    return _STYLES[health_level(hp, maximum)]


def pool_bars(pools: Sequence[Pool], width: int) -> Line:
    """One bar, with the pool that is lost last on the left."""
    total, line, left = sum(pool.max for pool in pools), list[tuple[str, str]](), width
    sized = [pool for pool in reversed(pools) if pool.max] or [pools[-1]]
    for number, pool in enumerate(sized, 1):
        after = len(sized) - number
        share = max(1, min(left - after, round(width * pool.max / (total or 1)))) if after else left
        style = health_style(pool.hp, pool.max) if number == 1 else "reserve"
        line += bar(pool.hp, pool.max, share, style)
        left -= share
    return tuple(line)


def pips(left: int, most: int) -> str:
    return "●" * left + "○" * (most - left) if most <= 8 else f"{left}/{most}"


def pool_rows(pools: Sequence[Pool], width: int) -> list[Line]:
    labels = ["HP" if len(pools) == 1 else pool.name.title() for pool in pools]
    column = max(map(len, labels))
    figures = max(len(f"{pool.hp}/{pool.max}") for pool in pools)
    size = max(3, min(24, width - column - figures - 4))
    return [
        (
            (f" {label:<{column}} ", "dim"),
            *bar(p.hp, p.max, size, health_style(p.hp, p.max) if p is pools[-1] else "reserve"),
            (f" {p.hp}/{p.max}", "strong"),
        )
        for label, p in zip(labels, pools, strict=True)
    ]


def _slot_items(slots: Sequence[Feature]) -> list[Line]:
    """`Slots 1●●○ 2●`, in pieces that may go on separate lines."""
    items: list[Line] = []
    for slot in slots:
        level, left = slot.name.partition(" ")[2], pips(slot.left, slot.max)
        label = f"{level}:" if left[:1].isdecimal() else level
        items.append(((f" {label}" if items else f" Slots {label}", "dim"), (left, "")))
    return items


def use_items(dice: Sequence[HitDice], uses: Sequence[Feature]) -> list[Line]:
    slots = sorted((use for use in uses if use.name.startswith(f"{SLOT} ")), key=lambda u: u.name)
    others = [use for use in uses if use not in slots]
    items = [(use.name, pips(use.left, use.max)) for use in others]
    items += [(f"Hit Dice d{size.sides}", pips(size.left, size.max)) for size in dice]
    return [*_slot_items(slots), *(((f" {name} ", "dim"), (left, "")) for name, left in items)]


def use_rows(dice: Sequence[HitDice], uses: Sequence[Feature], width: int) -> list[Line]:
    return packed(use_items(dice, uses), width)
