"""Who is on the table: arriving, being named, and leaving."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from msgspec.structs import replace

from tracker.rules import endings, features, turns
from tracker.rules.campaign import Campaign
from tracker.rules.creature import CONCENTRATING, Creature, Pool
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Monster
from tracker.rules.text import listed
from tracker.rules.world import Band

MAX_CREATURES = 2000


def blank(name: str, hp: int) -> Creature:
    """A creature that is not on the table yet."""
    return Creature(0, name, hp, (Pool("hp", hp, hp),), kind=name)


def from_block(draft: Draft, monster: Monster) -> Creature:
    """The campaign keeps its own copy of the stat block, so the library can change freely."""
    blocks, key = draft.state.blocks, monster.name
    while blocks.get(key, monster) != monster:
        key += "+"
    if key not in blocks:
        draft.set(blocks=blocks | {key: monster})
    return replace(
        blank(monster.name, monster.hp),
        block=key,
        ac=monster.ac,
        bonus=monster.bonus,
        level=max(1, monster.level),
        xp=monster.xp,
        morale=monster.morale,
        scores=monster.scores,
        saves=monster.saves,
        defences=monster.defences,
        features=features.of_monster(monster),
    )


def check_room(state: Campaign, count: int) -> None:
    if len(state.creatures) + count > MAX_CREATURES:
        raise TrackerError(f"The table holds at most {MAX_CREATURES:,} creatures.")


def _names(state: Campaign, kind: str, count: int) -> list[str]:
    pattern = re.compile(re.escape(kind.casefold()) + r"(?: ([0-9]+))?")
    found = (pattern.fullmatch(one.name.casefold()) for one in state.creatures.values())
    last = max((int(match[1] or 1) for match in found if match), default=0)
    if not last and count == 1:
        return [kind]
    return [f"{kind} {last + number}" for number in range(1, count + 1)]


def seat(draft: Draft, arrivals: list[Creature]) -> list[Creature]:
    """Give creatures of one kind their names, tags and places. Follow it with `turns.reordered`."""
    state = draft.state
    check_room(state, len(arrivals))
    taken = {one.tag for one in state.creatures.values()}
    tags = (tag for tag in ascii_uppercase if tag not in taken)
    names = _names(state, arrivals[0].kind, len(arrivals))
    seated = [
        draft.put(replace(one, id=id, name=name, tag=next(tags, "")))
        for id, (one, name) in enumerate(zip(arrivals, names, strict=True), state.last_id + 1)
    ]
    draft.set(last_id=seated[-1].id, order=(*state.order, *(one.id for one in seated)))
    return seated


def announce(draft: Draft, seated: list[Creature], detail: str) -> None:
    first, last = seated[0], seated[-1]
    names = first.name if first is last else f"{first.name} to {last.name}"
    seen = first.public_name if first is last else f"{len(seated)} × {first.alias or first.kind}"
    verb = "joins" if first is last else "join"
    hidden = ", hidden" if first.hidden else ""
    draft.tell(f"{names} {verb}{hidden}: {detail}.", not first.hidden and f"{seen} {verb}.")


def deploy(draft: Draft, bands: Iterable[Band]) -> list[Creature]:
    arrived = []
    for band in bands:
        count = max(1, draft.roll(band.count).total)
        one = replace(from_block(draft, band.monster), hidden=band.hidden, ally=band.ally)
        seated = seat(draft, [one] * count)
        announce(draft, seated, f"{one.hp} HP" + (f", AC {one.ac}" if one.ac is not None else ""))
        arrived += seated
    turns.reordered(draft)
    return arrived


def beaten(creatures: Iterable[Creature]) -> list[Creature]:
    """The foes that are down, less those, such as captives, whose XP has been given already."""
    return [one for one in creatures if one.foe and one.down and not one.tallied]


def remove(draft: Draft, creatures: list[Creature]) -> None:
    if combat := draft.state.combat:
        fallen = tuple((one.kind, one.xp) for one in beaten(creatures))
        draft.set(combat=replace(combat, fallen=combat.fallen + fallen))
    seen = listed(one.public_name for one in creatures if not one.hidden)
    names = listed(one.name for one in creatures)
    draft.tell(f"Off the table: {names}.", seen and f"Off the table: {seen}.")
    clear_away(draft, {one.id for one in creatures})


def clear_away(draft: Draft, leaving: set[int]) -> None:
    if not leaving:
        return
    going = [draft[id] for id in sorted(leaving)]
    endings.end(draft, going, lambda held: held.name == CONCENTRATING)
    turns.leave(draft, leaving)
    state = draft.state
    creatures = {id: one for id, one in state.creatures.items() if id not in leaving}
    used = {one.block for one in creatures.values()}
    draft.set(
        creatures=creatures,
        order=tuple(id for id in state.order if id not in leaving),
        blocks={key: block for key, block in state.blocks.items() if key in used},
    )
    endings.release(draft, {held.by for one in going for held in one.conditions if held.by})
    turns.after_leaving(draft)


def bench(draft: Draft, creatures: list[Creature], benched: bool) -> None:
    """The benched sit out fights and the party's rests, and go on healing."""
    if all(one.benched == benched for one in creatures):
        raise TrackerError(
            f"{creatures[0].name} is {'already' if benched else 'not'} on the bench."
        )
    creatures = [one for one in creatures if one.benched != benched]
    if benched:
        turns.leave(draft, {one.id for one in creatures})
    for creature in creatures:
        draft.change(creature.id, benched=benched, initiative=None)
        draft.tell_of(creature, "goes to the bench." if benched else "is back from the bench.")
    turns.after_leaving(draft)
    turns.reordered(draft)
