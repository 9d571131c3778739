"""Traits that the rules know by name."""

import re
from functools import cache

from msgspec.structs import replace

from tracker.model.action import Action
from tracker.notation.values import GameName
from tracker.packs import game_packs

_NUMBER = re.compile(r"[0-9]+(?:d[0-9]+)?")


def as_known(action: Action, game: GameName) -> Action:
    """A figure that the rules' own definition of the trait has is not unread."""
    if not action.unread or action.kind != "trait":
        return action
    held = _figures(game).get(action.name.lower().partition(" (")[0])
    if held is None:
        return action
    unread = (one for one in action.unread if not held.issuperset(_NUMBER.findall(one)))
    return replace(action, unread=tuple(unread))


@cache
def _figures(game: GameName) -> dict[str, set[str]]:
    effects = game_packs.layered(game, "traits")["effects"]
    return {name: set(_NUMBER.findall(str(effect))) for name, effect in effects.items()}
