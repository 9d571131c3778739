"""Who stays awake during a night's rest."""

from collections import Counter

from tracker.model.campaign import State
from tracker.model.creature import Creature
from tracker.model.events.time import Watch, WatchesSet
from tracker.model.intents.time import SetWatches
from tracker.model.refusals import Cannot, NotNow, PastLimit, Refused
from tracker.model.ruleset import RestRule
from tracker.notation.durations import seconds
from tracker.notation.values import RestKind
from tracker.rules.draft import Draft, handles

Rota = tuple[tuple[Creature, ...], ...]


def rest_with_watches(state: State) -> RestKind:
    for kind, rule in state.rules.rests.kinds.items():
        if rule.watch:
            return kind
    raise Refused(NotNow("no watches"))


def _shift_count(rule: RestRule) -> int:
    return -(-seconds(rule.length) // seconds(rule.watch)) if rule.watch else 0


def _is_an_animal(state: State, creature: Creature) -> bool:
    monster = None if creature.pc else state.monsters.get(creature.monster)
    return bool(monster and monster.type.lower().split(" (")[0] in state.rules.game.animals)


def rota(state: State, kind: RestKind) -> Rota:
    """The GM's own, or else one shift each, dealt round. It is for the resters, or the party."""
    resters = state.present(state.rest.resters) if state.rest else state.company
    able = tuple(rester for rester in resters if not rester.down)
    count = _shift_count(state.rules.rests.kinds[kind])
    if not state.watches:
        guards = tuple(rester for rester in able if not _is_an_animal(state, rester))
        return tuple(guards[shift::count] for shift in range(count))
    shifts = (*state.watches, *[()] * count)[:count]
    return tuple(tuple(rester for rester in able if rester.id in shift) for shift in shifts)


@handles
def set_watches(draft: Draft, intent: SetWatches) -> None:
    kind = rest_with_watches(draft)
    if len(intent.shifts) > (most := _shift_count(draft.rules.rests.kinds[kind])):
        raise Refused(PastLimit("watches", most))
    shifts = Counter(id for shift in intent.shifts for id in shift)
    if twice := [id for id, count in shifts.items() if count > 1]:
        draft.refuse(Cannot(draft[twice[0]], "watches twice"))
    draft.watches = intent.shifts
    draft.emit(WatchesSet(kind, rota(draft, kind), in_the_open=False))


def current(state: State) -> Watch | None:
    """None, unless the party is bedded down."""
    rest, kinds = state.rest, state.rules.rests.kinds
    if not rest:
        return None
    days = kinds[rest.kind].days
    kind = days.night if days else rest.kind
    rule = kinds[kind]
    if not rule.watch or (days and rest.sleepers is None):
        return None
    # A check on the hour belongs to the watch that is just ending.
    slept = max(0, seconds(rule.length) - (rest.ends - state.now) - 1)
    shifts = rota(state, kind)
    others = (
        member for member in state.company if member.id not in rest.resters and not member.down
    )
    awake = (*shifts[min(slept // seconds(rule.watch), len(shifts) - 1)], *others)
    return Watch(
        awake, tuple(rester for rester in state.present(rest.resters) if rester not in awake)
    )
