"""Rooms, the purse and XP, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tracker.model.adventure import Hoard, Room, Trap, in_reading_order
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.treasure import COINS, Coin, Treasure
from tracker.model.world import Band
from tracker.notation.damage import damage_text
from tracker.notation.saves import save_text
from tracker.notation.text import fold, listed
from tracker.rules.adventure import experience, purse, rooms
from tracker.rules.combat import difficulty
from tracker.views.phrases.creatures import difficulty_text, headcount
from tracker.views.phrases.steps import Voice, phrases, steps_text, with_results
from tracker.views.phrases.treasure import items_text, treasure_text


def handles(state: Campaign) -> dict[int, str]:
    """What to type for each room, in reading order: its key, or 2/4 for the 4 of a second level."""
    keyed = [(id, room) for id, room in in_reading_order(state.rooms) if room.key]
    counts = Counter(fold(room.key) for _, room in keyed)
    levels: dict[tuple[str, str], int] = {}
    found = {}
    for id, room in keyed:
        level = levels.setdefault((room.file, room.level), len(levels) + 1)
        found[id] = f"{level}/{room.key}" if counts[fold(room.key)] > 1 else room.key
    return found


def progress(state: Campaign, room: Room) -> list[str]:
    marks = {
        "visited": room.visits.visited,
        "cleared": rooms.is_cleared(state, room),
        "looted": room.visits.looted,
    }
    return [word for word, holds in marks.items() if holds]


def coins_text(coins: Mapping[Coin, int]) -> str:
    return ", ".join(f"{coins[coin]:,} {coin}" for coin in COINS if coins.get(coin))


def hoard_text(hoard: Hoard) -> str:
    coins = (f"{int(n):,} {coin}" if n.isdecimal() else f"{n} {coin}" for coin, n in hoard.coins)
    types = f"type {types_text(hoard.types)}" if hoard.types else ""
    return "; ".join(filter(None, (", ".join(coins), items_text(hoard.items), types)))


def trap_text(trap: Trap) -> str:
    against = " against touch" if trap.against == "touch" else ""
    attack = "" if trap.to_hit is None else f"{trap.to_hit:+} to hit{against}"
    save = save_text(trap.save) if trap.save else ""
    save = save if not trap.save or trap.save.dc else f"save against {save}"
    save += f" at {trap.save_bonus:+}" if trap.save_bonus else ""
    damage, failed = damage_text(trap.damage), steps_text(trap.on_failure, Voice())
    damage += (
        " damage" if trap.damage and not (trap.damage[-1].type or trap.damage[-1].save) else ""
    )
    trigger = f"{trap.trigger} to trigger" if trap.trigger else ""
    if trap.always_hits or not damage:
        save = "" if save in damage and not failed else with_results(save, failed, "")
        return phrases((trigger, attack, damage, save))
    return phrases((trigger, save, damage, failed))


def types_text(types: Iterable[str]) -> str:
    return listed(name if n == 1 else f"{name} x{n}" for name, n in Counter(types).items())


def wounded(creatures: Iterable[Creature]) -> str:
    return listed(f"{creature.name} {creature.hp}/{creature.max_hp}" for creature in creatures)


def creatures_text(state: Campaign, room: Room) -> str:
    """Those who are still to be met, with their difficulty, or those who are left."""
    if left := (*room.visits.survivors, *rooms.occupants(state, room)):
        return wounded(left)
    if room.visits.met or not room.creatures:
        return ""
    rating = difficulty_text(state, difficulty.of_bands(state, room.creatures))
    bands = listed(headcount(state, [band]) + _particulars(band) for band in room.creatures)
    return bands + (f" ({rating})" if rating else "")


def _particulars(band: Band) -> str:
    hp = f" (HP {', '.join(map(str, band.hit_points))})" if band.hit_points else ""
    return hp + (" (hidden)" if band.hidden else "")


def contents(state: Campaign, room: Room) -> Iterator[tuple[str, str]]:
    """What is in it now, each with its label."""
    if creatures := creatures_text(state, room):
        yield "Creatures", creatures
    if room.in_doubt and not room.visits.met:
        yield "Perhaps", listed(room.in_doubt)
    for number, trap in enumerate(room.traps, 1):
        yield f"Trap {number}" if len(room.traps) > 1 else "Trap", trap_text(trap)
    if room.hoard and not room.visits.looted:
        yield "Treasure", hoard_text(room.hoard)


def purse_text(state: Campaign) -> str:
    return treasure_text(Treasure(purse.coins_of(state), state.ledger.items))


def xp_text(state: Campaign, creature: Creature) -> tuple[str, bool]:
    """Its XP and its next level, and whether that has been reached. Empty if it earns none."""
    if state.ledger.milestones or not experience.has_a_share(creature):
        return "", False
    from tracker.packs.ledger import ledger_rules

    xp, level = creature.stats.xp, creature.stats.level + 1
    rules = ledger_rules(state.rules.game.name)
    needed = experience.needed_for(state, rules, creature, level)
    if xp < (begins := experience.needed_for(state, rules, creature, level - 1) or 0):
        return f"{xp:,} XP counted; level {level - 1} begins at {begins:,}", False
    if needed and xp >= needed:
        return f"{xp:,} XP, enough for level {level}", True
    return f"{xp:,} XP" + (f", level {level} at {needed:,}" if needed else ""), False
