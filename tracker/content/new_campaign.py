"""What a campaign starts with."""

from secrets import randbits

from tracker.content import rulesets
from tracker.content.monsters.bestiary import Bestiary
from tracker.content.monsters.catalog import Catalog
from tracker.content.worlds import loading
from tracker.model.campaign import Campaign, Dice
from tracker.storage import paths


def new_campaign(rules_name: str, seed: int | None = None) -> Campaign:
    rules = rulesets.load(rules_name, paths.rules_dir())
    world = loading.standard(Catalog(Bestiary(paths.library_path()), rules.game.name))
    return Campaign(
        rules,
        Dice(randbits(63) if seed is None else seed % 2**63),
        monsters=world.monsters,
        places=world.places,
        tables=world.tables,
        supplies=dict(rules.rests.supplies),
    )
