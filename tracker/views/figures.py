"""A creature's own numbers, as the GM sees anyone's and players see the party's."""

from msgspec import Struct

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature, Feature, HitDice, Pool
from tracker.rules.creatures import armour
from tracker.rules.creatures.figures import bloodied
from tracker.views.phrases.rolls import ac_figure


class Figures(Struct, frozen=True):
    hp: int
    max_hp: int
    temp_hp: int
    pools: tuple[Pool, ...]
    ac: int | None
    ac_text: str
    initiative: int | None
    bloodied: bool
    exhaustion: int
    successes: int
    failures: int
    hit_dice: tuple[HitDice, ...]
    features: tuple[Feature, ...]


def figures_of(state: Campaign, creature: Creature, with_ac: bool = True) -> Figures:
    health, ac = creature.health, armour.armour_class(state, creature) if with_ac else None
    return Figures(
        creature.hp,
        creature.max_hp,
        health.temp,
        health.pools,
        ac,
        "" if ac is None else ac_figure(state.rules, ac),
        creature.initiative.score,
        bloodied(state.rules, creature),
        health.exhaustion,
        health.successes,
        health.failures,
        creature.hit_dice,
        creature.features,
    )
