"""Reactions, peaceful meetings, getting away, and the loyalty of followers."""

import re
from typing import Literal, cast

from tracker.commands.arguments import plain
from tracker.commands.arguments.creatures import any_targets, only
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.model.intents.time import CheckLoyalty, Evade, Meet, RollReaction
from tracker.model.monster import Monster
from tracker.model.world import Place
from tracker.rules.exploration import encounters

command = Topic("Meetings and followers")


@command("meet", "Bring the encounter to the table, and begin no fight.", "meet", "parley")
def meet(context: Context, count: int | None = plain.count("[N]", "The number appearing")) -> Meet:
    return Meet(count)


@command(
    "reaction",
    "Roll how someone takes to the party, with the Charisma of whoever speaks.",
    "reaction Rollo +1",
)
def reaction(
    context: Context,
    speakers: Ids = any_targets(living=True, usage="[WHO]"),
    bonus: int = plain.bonus(),
) -> RollReaction:
    return RollReaction(only(speakers) if speakers else None, bonus)


@command(
    "evade",
    "Try to get away from the encounter, in a game with rules for it. Speeds are feet a turn.",
    "evade speed=90",
)
def evade(
    context: Context,
    bait: str = plain.keyword("food", "treasure"),
    speed: int | None = plain.figure("speed", 1),
    theirs: int | None = plain.figure("theirs", 1),
    bonus: int = plain.bonus(),
) -> Evade:
    state = context.state
    rule, bands = state.rules.game.evasion, encounters.waiting(state).bands
    if bait and state.place.outdoors:
        raise TrackerError(f"Outdoors, give dropped {bait} as a better chance, as in: evade +25")
    if bonus and not (state.place.outdoors or state.place.afloat):
        raise TrackerError("Indoors there is no chance to add to. Try evade food.")
    usual = rule.usual_speed if rule else 0
    speeds = (_speed(state.monsters[band.monster], state.place) or usual for band in bands)
    return Evade(
        speed or state.exploration.speed or usual,
        theirs or max(speeds, default=0),
        bonus,
        cast(Literal["food", "treasure", ""], bait),
    )


def _speed(monster: Monster, place: Place) -> int:
    """Its best, of `90 ft. (30 ft.), fly 150 ft. (50 ft.)`. A swimmer's counts only afloat."""
    ways = re.findall(r"(?:^|, )([a-z ]*)([0-9]{1,6})", monster.speed.lower())
    usable = [feet for way, feet in ways if way.strip() in ("", "fly") or place.afloat]
    return max(map(int, usable or [feet for _, feet in ways]), default=0)


@command(
    "loyalty",
    "Roll the morale of retainers and companions, each alone: in peril, or after an adventure.",
    "loyalty Ogre -1",
)
def loyalty(
    context: Context, ids: Ids = any_targets(living=True), bonus: int = plain.bonus()
) -> CheckLoyalty:
    company = context.state.company
    ids = ids or tuple(one.id for one in company if (one.retainer or not one.pc) and not one.down)
    if not ids:
        raise TrackerError("The party has no followers. Add one: add Hob retainer hp=4 morale=8")
    return CheckLoyalty(ids, bonus)
