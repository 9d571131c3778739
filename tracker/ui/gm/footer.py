"""Which keys the footer offers."""

from collections.abc import Callable, Iterator

from tracker.model.campaign import Campaign
from tracker.model.pending import Encounter, Outcome
from tracker.ui.gm.panes import notices
from tracker.ui.toolkit.controller import Hint

_SCENES = {
    "empty": "party add command palette quit",
    "encounter": "engage ignore reroll meet undo command",
    "fight": "next damage heal condition attack undo end add save command",
    "calm": "add fight turn rest damage heal undo light pass command",
}


def _in_rooms(state: Campaign) -> Iterator[tuple[str, str]]:
    """The actions that rooms offer just now, each with its word."""
    if state.rooms:
        yield "room", "rooms"
    if not (room := state.here):
        return
    if room.text.startswith(">") or "\n>" in room.text:
        yield "aloud", "aloud"
    if room.creatures and not room.visits.met:
        yield "fight", "fight"
    if room.traps:
        yield "trap", "trap"
    if room.hoard and not room.visits.looted:
        yield "loot", "loot"
    yield "this-room", "this room"


def hints(state: Campaign, key_of: Callable[[str], str], has_cues: bool) -> list[Hint]:
    first, found = notices.next_to_answer(state), []
    if verb := notices.verb_for_enter(state):
        found.append((key_of("answer"), verb))
    if has_cues:
        found.append((key_of("due"), "what is due"))
    if verb != "noted" and any(item.can_be_dismissed for item in state.pending):
        found.append((key_of("dismiss"), "skip"))
    if first and first.stops_clock and "light" in first.answers:
        found.append((key_of("light"), "light"))
    if state.rest and not state.question and not state.combat:
        found.append((key_of("rest"), "this rest"))
    if notices.saves_matter(state):
        found += [(key_of("save"), "who saved"), (key_of("use"), "use")]
    if state.first_pending(Outcome):
        found.append((key_of("adjust"), "adjust"))
    if isinstance(first, Encounter):
        scene = "encounter"
    else:
        scene = "fight" if state.combat else "calm" if state.order else "empty"
    if scene in ("calm", "empty"):
        found += [(key_of(action), word) for action, word in _in_rooms(state)]
    can_evade = scene == "encounter" and state.rules.game.evasion
    for name in (*_SCENES[scene].split(), *(["evade"] if can_evade else []), "help"):
        found.append(("0-9" if name == "damage" else key_of(name), name))
    return [hint for n, hint in enumerate(found) if hint[0] and hint[0] not in dict(found[:n])]
