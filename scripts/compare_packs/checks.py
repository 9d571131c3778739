"""Which pack is held against which source, and which of their differences are settled."""

import tomllib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scripts.compare_packs import comparison, pack
from scripts.compare_packs.figures import Entry
from scripts.compare_packs.sources import bx, foundry, pf1, srd
from tracker.notation.values import GameName

SETTLED = Path(__file__).with_name("settled")


class Check(NamedTuple):
    game: GameName
    name: str  # Its table in the game's file of settled differences.
    source: Callable[[Path], Iterable[Entry]]
    ours: Callable[[GameName], list[Entry]]
    is_whole: bool = True

    def differences(self, shared: Path) -> list[str]:
        theirs = list(self.source(shared))
        return list(comparison.differences(theirs, self.ours(self.game), self.is_whole))

    def settled(self) -> set[str]:
        """The file lists them under the reason why the pack is right."""
        tables = tomllib.loads((SETTLED / f"{self.game}.toml").read_text("utf-8"))
        return {line for lines in tables.get(self.name, {}).values() for line in lines}


def _foundry(game: GameName, version: str) -> tuple[Check, Check]:
    monsters, spells = (partial(read, srd=version) for read in (foundry.monsters, foundry.spells))
    return (
        Check(game, "foundry-monsters", monsters, pack.monsters, is_whole=False),
        Check(game, "foundry-spells", spells, pack.spells, is_whole=False),
    )


CHECKS = (
    Check("5e", "monsters", srd.monsters_2014, pack.monsters),
    Check("5e", "spells", srd.spells_2014, pack.spells),
    *_foundry("5e", "5.1"),
    Check("5e-2024", "monsters", srd.monsters_2024, pack.monsters),
    Check("5e-2024", "spells", srd.spells_2024, pack.spells),
    *_foundry("5e-2024", "5.2"),
    Check("pf1", "monsters", pf1.monsters, pack.monsters),
    Check("pf1", "spells", pf1.spells, pack.spells),
    Check("bx", "monsters", bx.monsters, pack.monsters),
    Check("bx", "spells", bx.spells, pack.spells),
)
