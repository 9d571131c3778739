"""What a campaign starts with."""

from typing import TYPE_CHECKING

from tracker.rules.campaign import Campaign
from tracker.rules.draft import Draft
from tracker.rules.values import GameName
from tracker.storage import paths

if TYPE_CHECKING:
    from tracker.library.bestiary import Bestiary


def open_bestiary() -> "Bestiary":
    from tracker.library.bestiary import Bestiary  # Most commands need no monsters.

    return Bestiary(paths.library_path())


def new_campaign(rules_name: str, seed: int | None = None) -> Campaign:
    from secrets import randbits

    from tracker.library import rulesets, worlds

    rules = rulesets.load(rules_name, paths.rules_dir())
    world = worlds.standard(rules.game.name, open_bestiary())
    return Campaign(
        rules,
        randbits(63) if seed is None else seed % 2**63,
        places=world.places,
        tables=world.tables,
        supplies=dict(rules.rests.supplies),
    )


def change_game(draft: Draft, game: GameName, bestiary: "Bestiary") -> None:
    """The standard places and tables become the new game's, unless the GM has changed them."""
    from tracker.library import worlds

    state = draft.state
    old, new = worlds.standard(state.rules.game.name, bestiary), worlds.standard(game, bestiary)
    places = {key: one for key, one in state.places.items() if one != old.places.get(key)}
    tables = {key: one for key, one in state.tables.items() if one != old.tables.get(key)}
    draft.set(places=state.places | new.places | places, tables=state.tables | new.tables | tables)
