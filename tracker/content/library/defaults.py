"""The figures that a stat block may leave to be worked out, however it was written."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.model.monster import Monster
from tracker.notation.challenge import dex_modifier
from tracker.notation.values import GameName
from tracker.packs import game_packs


def usual_xp(game: GameName, rating: str) -> int:
    return game_packs.pack(game).xp_by_cr.get(rating, 0)


def usual_initiative(monster: Monster) -> int:
    return dex_modifier(monster.scores) if game_packs.pack(monster.game).initiative_from_dex else 0


def completed(monster: Monster, given: Collection[str], old: Monster | None = None) -> Monster:
    """The monster with the figures that are not among the `given` keys worked out.

    Where it is an edit of an `old` one, a figure that was set apart from the usual stays.
    """
    if "xp" not in given and (not old or old.xp == usual_xp(old.game, old.cr)):
        monster = replace(monster, xp=usual_xp(monster.game, monster.cr))
    if "bonus" not in given and (not old or old.initiative_bonus == usual_initiative(old)):
        monster = replace(monster, initiative_bonus=usual_initiative(monster))
    return monster
