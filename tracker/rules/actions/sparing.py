"""The day of immunity that some actions leave behind, as a dragon's Frightful Presence does."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature, Spared
from tracker.model.pending import Hit
from tracker.notation.durations import DAY
from tracker.rules.draft import Draft


def is_spared(state: State, source: Creature, action: str, target: Creature) -> bool:
    return any(
        (one.action, one.who) == (action, target.id) and one.until > state.now
        for one in source.spares
    )


def note(draft: Draft, hits: Iterable[Hit], have_landed: bool) -> None:
    """A save counts as soon as it is rolled, and again when it lands, as the GM may overrule it."""
    for hit in hits:
        if not hit.immunity or hit.attacker not in draft.creatures:
            continue
        (action, who), source = hit.immunity, draft[hit.attacker]
        kept = [
            one
            for one in source.spares
            if one.until > draft.now and (one.action, one.who) != (action, hit.target)
        ]
        if hit.saved or (have_landed and who == "all"):
            kept.append(Spared(action, hit.target, draft.now + DAY))
        draft.update(replace(source, spares=tuple(kept)))
