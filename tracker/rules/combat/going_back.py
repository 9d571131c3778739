"""Moving the turn back, and forward again through the turns that were left."""

from msgspec.structs import replace

from tracker.model.events.fights import (
    TurnRevisited,
)
from tracker.model.intents.fights import GoBack
from tracker.model.refusals import NotNow, Refused
from tracker.rules.draft import Draft, handles


@handles
def go_back(draft: Draft, intent: GoBack) -> None:
    """Only the marker moves. Nothing ends or ticks a second time on the way forward again."""
    combat = draft.fight
    if not combat.active:
        raise Refused(NotNow("nobody is up"))
    place = draft.order.index(combat.active)
    this_round = [(id, combat.round) for id in draft.order[:place]]
    last_round = [(id, combat.round - 1) for id in draft.order[place:] if combat.round > 1]
    earlier = [pair for pair in (*last_round, *this_round) if draft[pair[0]].takes_turns]
    if not earlier:
        raise Refused(NotNow("first turn"))
    _revisit(draft, *earlier[-1], (*combat.gone_back, (combat.active, combat.round)))


def _revisit(draft: Draft, id: int, round: int, gone_back: tuple[tuple[int, int], ...]) -> None:
    draft.combat = replace(draft.fight, active=id, round=round, resume_at=None, gone_back=gone_back)
    draft.emit(TurnRevisited(draft[id], round))


def go_forward_again(draft: Draft) -> bool:
    """Whether there was a turn to return to, after `back`."""
    while (combat := draft.fight).gone_back:
        (id, round), rest = combat.gone_back[-1], combat.gone_back[:-1]
        if id in draft.creatures:
            _revisit(draft, id, round, rest)
            return True
        draft.combat = replace(combat, round=round, gone_back=rest)
    return False
