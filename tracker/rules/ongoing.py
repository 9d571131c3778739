"""What happens to a creature every round: ongoing damage, regeneration, dying, saves."""

from msgspec.structs import replace

from tracker.rules import damage, dying, features, healing, standing, status
from tracker.rules.campaign import Campaign, Hit, Question, Reminder
from tracker.rules.creature import Creature, Edge
from tracker.rules.draft import Draft


def needs_rounds(state: Campaign, creature: Creature) -> bool:
    """Whether rounds have to be counted for it outside a fight."""
    if creature.dead:
        return False
    if creature.status == "dying" or any(c.damage or c.healing for c in creature.conditions):
        return True
    return creature.hp < creature.max_hp and _regrows(state, creature)


def _regrows(state: Campaign, creature: Creature) -> bool:
    regrowth = standing.regeneration(state, creature)
    return bool(regrowth and (regrowth.from_zero or not creature.down))


def round_passes(draft: Draft, id: int) -> None:
    """Outside a fight, where only a dying character stops the clock."""
    _tick(draft, id)
    creature = draft[id]
    if creature.pc and (name := dying.roll_name(draft.rules, creature)):
        draft.ask(Question("dying", f"{creature.name} is dying: a {name} is due.", id))


def turn_starts(draft: Draft, id: int) -> None:
    features.turn_starts(draft, id)
    _tick(draft, id)
    creature = draft[id]
    if creature.pc and (name := dying.roll_name(draft.rules, creature)):
        _remind(draft, Reminder("death", name, draft.state.now, id))
        if draft.roller.typed:  # The player has rolled already.
            dying.roll(draft, id)
    offer_saves(draft, id, "start")


def offer_saves(draft: Draft, id: int, edge: Edge) -> None:
    for held in () if draft[id].dead else draft[id].conditions:
        if held.until == "save" and held.edge == edge:
            save = held.save
            what = f"{save.ability.title()} save, DC {save.dc}," if save else "save"
            text = f"{what} to end {held.name}"
            _remind(draft, Reminder("save", text, draft.state.now, id, save, held.name))


def _remind(draft: Draft, new: Reminder) -> None:
    for old in draft.state.reminders:
        if (old.kind, old.who, old.condition) == (new.kind, new.who, new.condition):
            draft.forget(old)
    draft.tell_of(draft[new.who or 0], f"{new.text} due.", False, "turn")
    draft.remind(new)


def _tick(draft: Draft, id: int) -> None:
    _regenerate(draft, draft[id])
    for held in draft[id].conditions:
        if held.damage and not draft[id].dead:
            amount = max(0, draft.roll(held.damage.dice).total)
            cause = "" if held.secret else f"{held.name}, "
            damage.hurt(draft, Hit(id, ((amount, held.damage.type),)), cause)
        if held.healing and not draft[id].dead and draft[id].hp < draft[id].max_hp:
            roll = draft.roll(held.healing)
            healing.heal(draft, id, roll.total, f"regains {roll}")
    if not draft[id].pc and dying.roll_name(draft.rules, draft[id]):
        dying.roll(draft, id)


def _regenerate(draft: Draft, creature: Creature) -> None:
    regrowth = standing.regeneration(draft.state, creature)
    if not regrowth or not _regrows(draft.state, creature):
        return
    if creature.scorched:
        after = replace(creature, scorched=False, status="dead" if creature.down else "up")
        status.settle_saying(draft, creature, after, "does not regenerate this turn.")
    elif creature.hp < creature.max_hp:
        healing.heal(draft, creature.id, regrowth.amount, f"regenerates {regrowth.amount}")
