"""What the library holds."""

from typing import Literal

from tracker.model.action import Spell
from tracker.model.monster import Monster
from tracker.notation.values import Value

Entry = Monster | Spell
Shelf = Literal["monsters", "spells"]
SHELVES: tuple[Shelf, ...] = ("monsters", "spells")
Key = tuple[Shelf, str, str]  # With a game, and a folded name.


class Listing(Value, frozen=True, array_like=True):
    """What a list shows of an entry, and can find it by."""

    name: str
    cr: str = ""  # A spell's level.
    type: str = ""  # A spell's school and classes.
    hp: int = 0
    ac: int | None = None
    also_called: tuple[str, ...] = ()
    environments: tuple[str, ...] = ()
    hit_dice: int = 0


def shelf_of(entry: Entry) -> Shelf:
    return "monsters" if isinstance(entry, Monster) else "spells"


def listing_of(entry: Entry) -> Listing:
    if isinstance(entry, Spell):
        kind = " ".join((entry.school, *entry.classes))
        return Listing(entry.name, str(entry.level), kind, also_called=entry.also_called)
    return Listing(
        entry.name,
        entry.cr,
        entry.type,
        entry.hp,
        entry.ac,
        entry.also_called,
        entry.environments,
        entry.level,
    )
