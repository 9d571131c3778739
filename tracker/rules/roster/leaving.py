"""Taking creatures off the table, or out of play for a while."""

from msgspec.structs import replace

from tracker.model.effect import CONCENTRATING
from tracker.model.events.roster import BenchSet, Removed
from tracker.model.intents.roster import Remove, SetBenched
from tracker.model.refusals import Cannot, Refused
from tracker.rules.combat import morale, ordering, turns
from tracker.rules.creatures import held
from tracker.rules.draft import Draft, handles
from tracker.rules.effects import ending


@handles
def remove(draft: Draft, intent: Remove) -> None:
    creatures = draft.each(intent.targets)
    if combat := draft.combat:
        fallen = tuple((foe.kind, foe.stats.xp) for foe in morale.beaten(creatures))
        draft.combat = replace(combat, fallen=combat.fallen + fallen)
    draft.emit(Removed(tuple(creatures)))
    clear_away(draft, set(intent.targets))


def tidy_up(draft: Draft) -> None:
    """End the holds of those who have fallen, and take away those whose summoning has ended."""
    if draft.idle_casters:
        ending.release(draft, draft.idle_casters)
        draft.idle_casters = set()
    while draft.lapsed_sources or draft.dismissed:
        lapsed, draft.lapsed_sources = (
            draft.each(draft.lapsed_sources & draft.creatures.keys()),
            set(),
        )
        unable = {c.id for c in lapsed if c.down or held.incapacity(draft.rules, c)}
        if unable:
            ending.end_holds_of(draft, unable)
        gone, draft.dismissed = draft.dismissed & draft.creatures.keys(), set()
        if gone:
            draft.emit(Removed(tuple(draft.each(sorted(gone)))))
            clear_away(draft, gone)


def clear_away(draft: Draft, ids: set[int]) -> None:
    if not ids:
        return
    going = draft.each(sorted(ids))
    ending.end(draft, going, lambda effect: effect.name == CONCENTRATING)
    ending.end_holds_of(draft, ids, are_leaving=True)
    with ordering.leaving_the_fight(draft, ids):
        for id in ids:
            del draft.own_creatures()[id]
        draft.order = turns.without(draft.order, ids)
        draft.drop_unused_monsters()
        ending.release(draft, {e.by for creature in going for e in creature.effects if e.by})


@handles
def bench(draft: Draft, intent: SetBenched) -> None:
    """The benched sit out fights and the party's rests, and go on healing."""
    ids = [id for id in intent.targets if draft[id].benched != intent.benched]
    if not ids:
        raise Refused(Cannot(draft[intent.targets[0]], "bench unchanged"))
    with ordering.leaving_the_fight(draft, set(ids) if intent.benched else ()):
        for id in ids:
            draft.update_with(replace(draft[id].with_score(None), benched=intent.benched), BenchSet)
    draft.order_is_stale = True
