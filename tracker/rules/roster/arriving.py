"""Putting creatures on the table."""

from collections.abc import Iterable
from string import ascii_uppercase

from msgspec.structs import replace

from tracker.model.campaign import State, id_among
from tracker.model.creature import Appearance, Creature, Initiative, blank_creature
from tracker.model.effect import SUMMONED, Effect
from tracker.model.events.base import Changed
from tracker.model.events.roster import Arrived, Deployed, Prepared, SheetUpdated
from tracker.model.intents.roster import AddCreatures, AddLair, Deploy, ImportSheets, Prepare
from tracker.model.refusals import Cannot, NotNow, OutOfRange, PastLimit, Refused
from tracker.model.world import Band
from tracker.rules.creatures import labels, pools, sizes, stat_blocks, status
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import features, giving
from tracker.rules.health import characters
from tracker.rules.roster import editing

MAX_CREATURES = 2000


def check_room(state: State, count: int) -> None:
    if len(state.creatures) + count > MAX_CREATURES:
        raise Refused(PastLimit("creatures", MAX_CREATURES))


def from_monster(state: State, id: str) -> Creature:
    monster = state.monsters[id]
    stats = stat_blocks.stats_of(state.rules, monster)
    blank = blank_creature(monster.name, monster.hp)
    return replace(blank, monster=id, stats=stats, features=features.of_monster(monster))


def seat(draft: Draft, arrivals: list[Creature], hp_guessed: bool = False) -> list[Creature]:
    """Give creatures of one kind their ids, names, tags, labels and places."""
    check_room(draft, len(arrivals))
    present = draft.creatures.values()
    taken = {creature.tag for creature in present}
    tags = (tag for tag in ascii_uppercase if tag not in taken)
    names = labels.numbered(
        arrivals[0].kind, len(arrivals), (creature.name for creature in present)
    )
    numbered = enumerate(zip(arrivals, names, strict=True), draft.last_ids.creature + 1)
    seated = [replace(new, id=id, name=name, tag=next(tags, "")) for id, (new, name) in numbered]
    if not seated[0].hidden:
        seated = labels.labelled(draft, seated)
    draft.own_creatures().update((creature.id, creature) for creature in seated)
    draft.last_ids = replace(draft.last_ids, creature=seated[-1].id)
    draft.order = (*draft.order, *(creature.id for creature in seated))
    draft.order_is_stale = True
    draft.emit(Arrived(tuple(seated), hp_guessed))
    for creature in seated:
        if status.with_due_status(draft, creature, creature).status != creature.status:
            draft.update_with(creature, Changed)
    return seated


@handles
def add(draft: Draft, intent: AddCreatures) -> None:
    count, edits, model = (
        max(1, draft.roll(intent.count).total),
        intent.edits,
        blank_creature(intent.name),
    )
    check_room(draft, count)
    if intent.monster:
        id = id_among(draft.monsters, intent.monster)
        draft.monsters = draft.monsters | {id: intent.monster}
        model = from_monster(draft, id)
    model = replace(model, appearance=Appearance(intent.hidden)).with_score(edits.initiative)
    model = editing.with_stats(draft, model, editing.shifted(draft.rules, model, edits))
    arrivals = [_with_hit_points(draft, model, intent) for _ in range(count)]
    unknown = not intent.hp and not model.hit_dice
    if intent.by and draft[intent.by].down:
        raise Refused(Cannot(draft[intent.by], "cannot concentrate"))
    seated = seat(draft, arrivals, unknown and arrivals[0].max_hp == characters.STAND_IN_HP)
    for creature in seated if intent.by else ():
        giving.give(draft, creature.id, Effect(SUMMONED, by=intent.by, holds="presence"))


def _with_hit_points(draft: Draft, model: Creature, intent: AddCreatures) -> Creature:
    rules, current = draft.rules, intent.edits.hp
    model = sizes.with_sizes(rules, draft.roller, model)
    hp = max(1, draft.roll(intent.hp).total) if intent.hp else None
    if hp and intent.hp_is_maximum:
        made = characters.with_maximum(rules, model, hp)
    else:
        made = characters.made(draft, model, hp)
    if current is None:
        return made
    if current > made.max_hp:
        raise Refused(OutOfRange("hp", current, made.max_hp))
    return made.with_pools(pools.at(rules, made, current))


@handles
def add_lair(draft: Draft, intent: AddLair) -> None:
    turn = Initiative(intent.score, fixed=True)
    lair = replace(blank_creature(intent.name), lair=True, appearance=Appearance(hidden=True))
    seat(draft, [replace(lair, initiative=turn)])


@handles
def import_sheets(draft: Draft, intent: ImportSheets) -> None:
    party = {member.name.casefold(): member.id for member in draft.in_order if member.pc}
    for sheet in intent.sheets:
        if id := party.get(sheet.name.casefold()):
            after = characters.from_sheet(draft, draft[id], sheet)
            if after != draft[id]:
                draft.update_with(after, SheetUpdated)
        else:
            blank = replace(blank_creature(sheet.name), side="pc")
            seat(draft, [characters.from_sheet(draft, blank, sheet)])


@handles
def prepare(draft: Draft, intent: Prepare) -> None:
    if intent.bands:
        draft.prepared = draft.prepared | {intent.name: intent.bands}
    else:
        draft.prepared = {
            name: bands for name, bands in draft.prepared.items() if name != intent.name
        }
    draft.monsters = draft.monsters | intent.monsters
    draft.drop_unused_monsters()
    draft.emit(Prepared(intent.name, intent.bands))


@handles
def deploy(draft: Draft, intent: Deploy) -> None:
    if intent.name not in draft.prepared:
        raise Refused(NotNow("dealt with"))
    bring(draft, draft.prepared[intent.name])
    draft.emit(Deployed())


def bring(draft: Draft, bands: Iterable[Band]) -> list[Creature]:
    arrived = []
    for band in bands:
        count = max(1, draft.roll(band.count).total)
        check_room(draft, count)
        model = from_monster(draft, band.monster)
        model = replace(
            model, appearance=Appearance(band.hidden), side="ally" if band.ally else "foe"
        )
        own = [characters.with_maximum(draft.rules, model, hp) for hp in band.hit_points[:count]]
        arrived += seat(draft, own + [model] * (count - len(own)))
    return arrived
