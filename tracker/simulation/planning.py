"""From a campaign to a job: the table to play on, and all that its fighters need of the library."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign, monsters_in_use
from tracker.model.creature import Creature
from tracker.model.intents.fights import EndFight
from tracker.model.intents.roster import Deploy, Remove, SwitchRules
from tracker.model.ruleset import RuleSet
from tracker.model.world import Band
from tracker.notation.text import fold
from tracker.rules import engine
from tracker.rules.creatures import held, repertoire, spells
from tracker.simulation import builds, options, setting_aside
from tracker.simulation.jobs import Assumptions, Job, Kit
from tracker.simulation.odds import dice_for

MOST_FIGHTS = 1_000_000
MOST_FIGHTERS = 200
_THIS_FIGHT = "this fight"


class Plan(Struct, frozen=True):
    job: Job
    built: tuple[str, ...]  # Characters who fight with a plain build.
    idle: tuple[str, ...]  # Those with neither attacks nor a class.
    without_ac: tuple[str, ...]
    unplayed: dict[str, tuple[str, ...]]  # By kind of creature.


def for_odds(
    state: Campaign,
    bestiary: Bestiary,
    bands: Sequence[Band],
    assumptions: Assumptions,
    seed: int,
    count: int,
) -> Plan:
    """With `bands`, for a fight with those in place of any foes on the table."""
    table = replace(setting_aside.in_safety(setting_aside.undisturbed(state)), tables={})
    fights = (_THIS_FIGHT,) if bands else ()
    if bands:
        table = _without_foes(replace(table, prepared={_THIS_FIGHT: tuple(bands)}))
    elif not any(foe.foe and foe.takes_turns and not foe.down for foe in table.in_order):
        raise TrackerError("There are no foes on the table. Add some, or name a prepared fight.")
    # Those of the encounter tables would only be looked through on every turn.
    used = monsters_in_use(table)
    table = replace(table, monsters={id: m for id, m in table.monsters.items() if id in used})
    return _plan(Job((table,), (), assumptions, seed, count, fights), bestiary)


def for_lab(
    state: Campaign,
    bestiary: Bestiary,
    rule_sets: Sequence[RuleSet],
    fights: dict[str, tuple[Band, ...]],
    assumptions: Assumptions,
    seed: int,
    count: int,
    days: int,
) -> Plan:
    """Without `fights`, for the foes on the table, or else for all that are prepared."""
    table = setting_aside.undisturbed(state)
    if not fights and (bands := _as_bands(table)):
        fights = {_THIS_FIGHT: bands}
    if not (fights := fights or table.prepared):
        raise TrackerError("The lab needs fights. Add foes, or prepare some: prepare a 4 goblins")
    table = _without_foes(replace(table, prepared=fights))
    tables = tuple(
        engine.step(table, SwitchRules(rules), dice_for(seed)).state for rules in rule_sets
    )
    return _plan(Job(tables, (), assumptions, seed, count, tuple(fights), days), bestiary)


def _as_bands(table: Campaign) -> tuple[Band, ...]:
    foes = [foe for foe in table.in_order if foe.foe and foe.takes_turns]
    if made_up := [foe.name for foe in foes if not foe.monster]:
        raise TrackerError(f"{made_up[0]} has no stat block. Name a prepared fight instead.")
    counts = Counter(foe.monster for foe in foes)
    return tuple(Band(monster, str(count)) for monster, count in counts.items())


def _without_foes(table: Campaign) -> Campaign:
    if table.combat:
        table = engine.step(table, EndFight(), dice_for(0)).state
    if foes := tuple(creature.id for creature in table.in_order if creature.side == "foe"):
        table = engine.step(table, Remove(foes), dice_for(0)).state
    return table


def _plan(job: Job, bestiary: Bestiary) -> Plan:
    first = job.tables[0]
    if not any(creature.side != "foe" and creature.takes_turns for creature in first.in_order):
        raise TrackerError("There is no party. Add a character: add Rollo pc hp=20 class=fighter")
    tables = tuple(
        replace(t, creatures={id: builds.built(t.rules, c) for id, c in t.creatures.items()})
        for t in job.tables
    )
    sample = tables[0]
    for name in job.fights:
        sample = engine.step(sample, Deploy(name), dice_for(0)).state
    fighters = [
        creature for creature in sample.in_order if creature.takes_turns and not creature.lair
    ]
    if len(fighters) > MOST_FIGHTERS * max(1, len(job.fights)):
        raise TrackerError(f"That is {len(fighters):,} fighters. The limit is {MOST_FIGHTERS}.")
    kits = tuple(_kit(table, bestiary) for table in tables)
    kit = kits[0]
    kinds = list({creature.kind: creature for creature in fighters}.values())
    playable = {creature.kind: options.of(sample, creature, kit) for creature in kinds}
    unplayed = {c.kind: tuple(_unplayed(sample, c, kit, playable[c.kind])) for c in kinds}
    return Plan(
        replace(job, tables=tables, kits=kits),
        tuple(
            c.name
            for c in first.in_order
            if c.takes_turns and not c.actions and builds.builds_for(first.rules, c)
        ),
        tuple(kind for kind, found in playable.items() if not found),
        tuple(creature.kind for creature in kinds if creature.stats.ac is None),
        {kind: names for kind, names in unplayed.items() if names},
    )


def _kit(table: Campaign, bestiary: Bestiary) -> Kit:
    game = builds.of_game(table.rules.game.name)
    prepared, openers = {}, {}
    for member in table.in_order:
        if own := builds.builds_for(table.rules, member):
            prepared[member.id] = tuple(name for build in own for name in build.spells)
            openers[member.id] = tuple(name for build in own for name in build.opens_with)
    names = {name for own_spells in prepared.values() for name in own_spells}
    names |= {entry.listed.name for m in table.monsters.values() for entry in spells.known_by(m)}
    found = {
        fold(name): bestiary.spells.named(table.rules.game.name, name) for name in sorted(names)
    }
    known = {name: spell for name, spell in found.items() if spell}
    return Kit(known, prepared, openers, game.with_an_ally, game.stands_from, game.after_a_hit)


def _unplayed(
    state: Campaign, creature: Creature, kit: Kit, playable: list[options.Option]
) -> Iterator[str]:
    """What it has that could change a fight, and that the fighters do not know how to use."""
    played = {fold(option.name) for option in playable}
    played |= {fold(name) for name in (*kit.with_an_ally, *kit.openers.get(creature.id, ()))}
    played |= {fold(option.spends) for option in playable}
    actions = [a for a in repertoire.all_actions(state, creature) if a.kind != "trait"]
    names = [action.name for action in actions]
    names += [entry.listed.name for entry in spells.known(state, creature) if not entry.via]
    names += [
        e.name.capitalize() for e in held.of(state.rules, creature) if e.definition.situational
    ]
    if creature.stats.classes:
        slots = [slot for _, slot in spells.slots(creature)]
        names += [feature.name for feature in creature.features if feature not in slots]
    yield from dict.fromkeys(name for name in names if fold(name) not in played)
