"""Defences that were read, but would never do anything in play."""

from functools import cache

from msgspec.structs import replace

from tracker.notation.damage import QUALITIES
from tracker.notation.defences import DAMAGE_TYPES, NO_DEFENCES, Defences
from tracker.notation.text import quoted
from tracker.notation.values import GameName
from tracker.packs import game_packs

_TYPES = (*DAMAGE_TYPES, "physical", "all")
_STEM = 5  # So many letters tell the conditions apart: "exhausted" is exhaustion.


def checked(defences: Defences, game: GameName, remarks: list[str]) -> Defences:
    """With each condition under the game's own name for it."""
    if defences is NO_DEFENCES:
        return defences
    for one in (*defences.resist, *defences.immune, *defences.vuln):
        if one.type not in _TYPES:
            remarks.append(f"{quoted(one.type.capitalize())} is no known damage type.")
        elif not set(one.only) <= set(QUALITIES):
            remarks.append(f"the defence {quoted(str(one))} is shown, and is for you to apply.")
    if not defences.conditions:
        return defences
    known, names = _conditions(game), []
    for name in defences.conditions:
        if name not in known and name.isalpha():
            name = next((one for one in known if one[:_STEM] == name[:_STEM]), name)
        if name.partition(" (")[0] not in known:
            remarks.append(f"{quoted(name.capitalize())} is no known condition.")
        names.append(name)
    return replace(defences, conditions=tuple(dict.fromkeys(names)))


@cache
def _conditions(game: GameName) -> dict[str, object]:
    effects: dict[str, object] = game_packs.layered(game, "conditions")["effects"]
    return effects
