"""An adventure's rooms and notes, and what the party has earned."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Self

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.treasure import COINS, Coin, Item, Treasure
from tracker.model.world import Band, Odds
from tracker.notation.values import Ability, Count, Modifier, Positive, RolledDice, Value, Written

if TYPE_CHECKING:
    from tracker.notation.loot import Piece


class Trap(Action, frozen=True):
    """An action that nobody takes: an attack, a save, or only damage."""

    name: str = "Trap"
    always_hits: bool = False  # As after a hit, a save lessens only damage that names it.
    save_bonus: Modifier = 0
    trigger: Odds | None = None  # The chance that each who passes sets it off.


class Hoard(Value, frozen=True):
    """Treasure as it is written, with its dice not yet rolled."""

    coins: tuple[tuple[Coin, RolledDice], ...] = ()
    items: tuple[Item, ...] = ()
    types: tuple[str, ...] = ()  # Of the game's treasure tables.

    @classmethod
    def of(cls, pieces: Sequence["Piece"], types: Sequence[str] = ()) -> Self:
        coins = tuple((coin, p.amount) for coin in COINS for p in pieces if p.coin == coin)
        return cls(coins, tuple(Item(p.words, p.value) for p in pieces if not p.coin), tuple(types))

    def __bool__(self) -> bool:
        return bool(self.coins or self.items or self.types)


class Visits(Value, frozen=True):
    """What has happened in a room. Loading its file again keeps this."""

    visited: bool = False
    met: bool = False  # Its creatures have been brought to the table.
    looted: bool = False
    told: Count = 0  # How many of its passages have been read aloud.
    occupants: tuple[int, ...] = ()  # Those on the table who belong here.
    survivors: tuple[Creature, ...] = ()  # Those who stayed when the party left.
    bands: tuple[Band, ...] | None = None  # The GM's choice, in place of those in its text.


class Room(Value, frozen=True):
    """A heading and all under it. One without a key is a note, which can only be read."""

    key: str
    name: str
    text: str = ""  # Markdown, which is parsed only when it is shown.
    file: str = ""  # The name of the file that it came from, if it did.
    level: str = ""  # The heading that it stands under.
    position: Count = 0  # In its file.
    place: str = ""  # Whose encounter checks apply.
    bands: tuple[Band, ...] = ()
    hoard: Hoard = Hoard()
    traps: tuple[Trap, ...] = ()
    unedited: int | None = None  # The checksum of its file's text, once the GM has changed it here.
    visits: Visits = Visits()
    perhaps: tuple[str, ...] = ()  # Creatures that its text may mean, as `stock` takes them.

    @property
    def title(self) -> str:
        words = self.name.split()
        is_only_a_key = len(words) <= 2 and words[-1:] == [self.key]  # As "Area 12" is.
        return f"{self.key}. {self.name}" if self.key and not is_only_a_key else self.name

    @property
    def creatures(self) -> tuple[Band, ...]:
        return self.bands if self.visits.bands is None else self.visits.bands

    @property
    def in_doubt(self) -> tuple[str, ...]:
        """Until the GM has said who is here."""
        return self.perhaps if self.visits.bands is None else ()


def in_reading_order(rooms: Mapping[int, Room]) -> list[tuple[int, Room]]:
    """File by file, in the order in which they were first loaded."""
    files = list(dict.fromkeys(rooms[id].file for id in sorted(rooms)))
    return sorted(rooms.items(), key=lambda at: (files.index(at[1].file), at[1].position, at[0]))


class Ledger(Value, frozen=True):
    """The party's coins are supplies, and each character has their own XP."""

    milestones: bool = False  # Nobody is given XP.
    items: tuple[Item, ...] = ()
    rolled: Treasure | None = None  # By type, and not yet taken.


class Bonus(Written, frozen=True):
    percent: int
    scores: dict[Ability, Count]  # It needs all of these, or better.


class LedgerRules(Written, frozen=True):
    """A game's rules for XP and coins. Each pack's ledger.toml explains the keys."""

    coppers: dict[Coin, Positive]
    levels: tuple[int, ...] = ()
    xp_for_gold: Count = 0
    one_level_at_a_time: bool = False
    retainer_xp: Count = 100
    retainer_treasure: Count = 50
    prime_requisites: dict[str, Ability] = {}
    prime_percents: tuple[tuple[Count, int], ...] = ()
    bonuses: dict[str, tuple[Bonus, ...]] = {}
