"""The library's monsters, with its spells beside them."""

from pathlib import Path

from tracker.content.library.shelves import Entries
from tracker.model.action import Spell
from tracker.model.monster import Monster
from tracker.storage.library import UserLibrary


class Bestiary(Entries[Monster]):
    def __init__(self, path: Path) -> None:
        super().__init__(UserLibrary(path), "monsters", Monster)
        self.spells = Entries(self.own, "spells", Spell)
