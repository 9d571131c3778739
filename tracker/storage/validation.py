"""What an export must satisfy beyond its types, in every state that undo or redo can reach."""

from collections.abc import Iterator, Sequence

from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.soundness import check_rules
from tracker.rules.text import printable, quoted
from tracker.storage import parts, patches
from tracker.storage.failures import Unreadable
from tracker.storage.tables import Action


def check_history(campaign: Campaign, done: Sequence[Action], undone: Sequence[Action]) -> None:
    _check_state(campaign, parts.split(campaign))
    back = [(action, action.before, action.after) for action in reversed(done)]
    forward = [(action, action.after, action.before) for action in undone]
    for steps in (back, forward):
        state = campaign
        for action, there, and_back in steps:
            reached, changed = patches.apply(state, there)
            _check_state(reached, changed)
            if patches.apply(reached, and_back)[0] != state:
                raise Unreadable(f"the action {quoted(action.command)} does not fit the campaign")
            state = reached


def _check_state(campaign: Campaign, changed: parts.Parts) -> None:
    if "rules" in changed:
        check_rules(campaign.rules, "its rules")
    for fault in _faults(campaign, changed):
        raise Unreadable(fault)


def _faults(campaign: Campaign, changed: parts.Parts) -> Iterator[str]:
    ordered = set(campaign.order)
    if not ordered <= campaign.creatures.keys():
        yield "the turn order names a creature that is missing"
    if len(ordered) < len(campaign.order):
        yield "the turn order names a creature twice"
    if campaign.combat and campaign.combat.active and not campaign.active:
        yield "it is the turn of a creature that is missing"
    if campaign.places and campaign.place not in campaign.places:
        yield f"the party is in {quoted(campaign.place)}, which is not one of its places"
    if any(days < 1 for _, days in campaign.calendar.months):
        yield "its calendar has a month with no days"
    for key in changed:
        field, _, id = key.partition("/")
        if field == "creatures" and (creature := campaign.creatures.get(int(id))):
            for fault in _creature_faults(campaign, int(id), creature):
                yield f"{quoted(creature.name)} {fault}"


def _creature_faults(campaign: Campaign, id: int, creature: Creature) -> Iterator[str]:
    if creature.id != id or not 0 < id <= campaign.last_id:
        yield "has the wrong id"
    if not creature.name or printable(creature.name) != creature.name:
        yield "cannot be a name"
    if not creature.pools:
        yield "has no hit points"
    if creature.block and creature.block not in campaign.blocks:
        yield "has a stat block that is missing"
