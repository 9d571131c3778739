"""Changing the creatures that are on the table."""

from tracker.commands.arguments import edits, plain
from tracker.commands.arguments.creatures import targets
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.model.intents.base import Ids
from tracker.model.intents.roster import (
    EditCreatures,
    Edits,
    LevelUp,
    Remove,
    SetBenched,
    SetHidden,
    SplitPools,
)

command = Topic("Changing creatures")


@command(
    "set",
    "Change anything: the keys of add, and max, name, hd-left, exhaustion, drain, temp, failures.",
    "set Rollo hp=13 hd-left=2",
    "edit",
)
def set_(context: Context, ids: Ids = targets(), given: Edits = edits.all_edits()) -> EditCreatures:
    if not given.typed:
        raise Missing("a KEY=VALUE")
    return EditCreatures(ids, given)


@command("remove", "Take creatures off the table.", "remove foes", "rm")
def remove(context: Context, ids: Ids = targets()) -> Remove:
    return Remove(ids)


@command("hide", "Keep creatures off the players' screen.", "hide Ogre")
def hide(context: Context, ids: Ids = targets()) -> SetHidden:
    return SetHidden(ids, True)


@command("reveal", "Let the players see them.", "reveal Ogre")
def reveal(context: Context, ids: Ids = targets()) -> SetHidden:
    return SetHidden(ids, False)


@command("bench", "Sit out fights and rests, and go on healing.", "bench Rollo")
def bench(context: Context, ids: Ids = targets()) -> SetBenched:
    return SetBenched(ids, True)


@command("unbench", "Come back from the bench.", "unbench Rollo")
def unbench(context: Context, ids: Ids = targets()) -> SetBenched:
    return SetBenched(ids, False)


@command("split", "Give a monster the characters' pools, as for one that escapes.", "split Ogre")
def split(context: Context, ids: Ids = targets()) -> SplitPools:
    return SplitPools(ids)


def _hit_die() -> int | None:
    def read(reading: Reading) -> int | None:
        found = reading.matching(r"1?d([1-9][0-9]{0,2})")
        return int(found[1]) if found else None

    return declare("[dN]", read, Stage.ANYWHERE)


@command(
    "levelup",
    "Gain a level: roll the hit die with Con, or give the HP gained.",
    "levelup Rollo hp=9",
)
def levelup(
    context: Context,
    ids: Ids = targets(living=True),
    sides: int | None = _hit_die(),
    gain: int | None = plain.figure("hp", 0, 10_000),
) -> LevelUp:
    return LevelUp(ids, gain, sides)
