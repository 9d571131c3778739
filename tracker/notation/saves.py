"""Saves as people write them: `DC 13 dex half`, `con:13` or `wisdom 15`."""

import re
from collections.abc import Sequence

from tracker.errors import TrackerError
from tracker.notation.dice import number
from tracker.notation.names import pick
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted, tidy
from tracker.notation.values import Count, Written

FULL_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SHORT = {name: name[:3] for name in (*FULL_NAMES, "reflex")} | {"fortitude": "fort"}
_SAVE = pattern(
    r"(?:dc ?(?P<dc>[0-9]+) (?P<name>[a-z]+)"
    r"|(?P<name_first>[a-z]+)[ :]?(?:dc ?)?(?P<dc_last>[0-9]+))"
    r"(?:,? (?P<half>half))?"
)


class Save(Written, frozen=True):
    ability: str  # "dex" and the like, or another game's "fort", "ref" or "will".
    dc: Count = 0  # 0 is the target's own number, or else the spell DC of whoever acts.
    half: bool = False  # A success takes half the damage instead of none.


def save_name(word: str) -> str:
    return _SHORT.get(word.lower(), word.lower())


def read_save(text: str, known: Sequence[str] = (), needs_dc: bool = True) -> Save:
    """With the `known` saves of a game, it must be one of them, and may be abbreviated."""
    plain = tidy(text).lower()
    found = _SAVE.fullmatch(plain if needs_dc else re.sub(r"^([a-z]+)( half)?$", r"\1 0\2", plain))
    if not found:
        raise TrackerError(
            f'Cannot read the save {quoted(text)}. Give an ability and a DC, as con:13 or "DC 13 '
            'dex half".'
        )
    name = save_name(found["name"] or found["name_first"])
    if known:
        name = next((save for save in known if name.startswith(save)), "") or pick(
            name, known, "save"
        )
    return Save(name, number(found["dc"] or found["dc_last"], "A DC"), bool(found["half"]))


def save_text(save: Save) -> str:
    return f"DC {save.dc} {save.ability}{' half' if save.half else ''}".removeprefix("DC 0 ")
