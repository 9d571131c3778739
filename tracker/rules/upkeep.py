"""What follows every command: dropping what has become moot, and letting the clock run on."""

from msgspec.structs import replace

from tracker.rules import clock, fights, lights
from tracker.rules.campaign import Campaign, Question, Reminder
from tracker.rules.draft import Draft


def follow_up(draft: Draft) -> None:
    _drop_moot(draft)
    clock.run(draft)
    fights.watch_morale(draft)


def _still_open(state: Campaign, item: Question | Reminder) -> bool:
    if item.kind == "light":
        return not lights.burning(state)
    if item.who is None:
        return True
    creature = state.creatures.get(item.who)
    if not creature or creature.dead:
        return False
    if isinstance(item, Reminder) and item.condition:
        return creature.condition(item.condition) is not None
    return creature.status == "dying"


def _drop_moot(draft: Draft) -> None:
    state = draft.state
    if state.questions:
        draft.set(questions=tuple(one for one in state.questions if _still_open(state, one)))
    if state.reminders:
        draft.set(reminders=tuple(one for one in state.reminders if _still_open(state, one)))
    if offer := state.offer:
        hits = tuple(hit for hit in offer.hits if hit.target in state.creatures)
        draft.set(offer=replace(offer, hits=hits) if hits else None)
    if state.rest and not state.present(state.rest.resters):
        draft.tell("Nobody is left to finish the rest.")
        draft.set(rest=None, step=None)
