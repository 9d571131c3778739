"""The rolls of a dying creature, and stabilising it."""

from msgspec.structs import replace

from tracker.rules import healing, pools, stats, status
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.errors import TrackerError
from tracker.rules.ruleset import Bleeding, DeathSaves, RuleSet


def roll_name(rules: RuleSet, creature: Creature) -> str:
    """What a dying creature rolls each round; empty if nothing."""
    if creature.status != "dying":
        return ""
    if rules.game.bleeding:
        return "check to stabilise"
    return "death save" if rules.game.death_saves and creature.pc else ""


def roll(draft: Draft, id: int) -> None:
    creature, game, state = draft[id], draft.rules.game, draft.state
    if not roll_name(draft.rules, creature):
        raise TrackerError(f"{creature.name} is {creature.status}, and has no death save to make.")
    draft.set(
        questions=tuple(one for one in state.questions if (one.kind, one.who) != ("dying", id)),
        reminders=tuple(one for one in state.reminders if (one.kind, one.who) != ("death", id)),
    )
    if game.bleeding:
        _bleed(draft, creature, game.bleeding)
    elif game.death_saves:
        _death_save(draft, creature, game.death_saves)


def _death_save(draft: Draft, creature: Creature, rule: DeathSaves) -> None:
    face = draft.roller.face(20)
    if face == 20:
        healing.heal(draft, creature.id, 1, "death save, a natural 20")
        return
    if face >= rule.dc:
        after = replace(creature, successes=creature.successes + 1)
        text = f"success {after.successes} of {rule.successes}"
        if after.successes >= rule.successes:
            after = replace(after, status="stable")
    else:
        failures = min(rule.failures, creature.failures + (2 if face == 1 else 1))
        after = replace(creature, failures=failures)
        text = f"failure {failures} of {rule.failures}"
    status.settle_saying(draft, creature, after, f"death save {face}, {text}.")


def _bleed(draft: Draft, creature: Creature, rule: Bleeding) -> None:
    face = draft.roller.face(20)
    bonus = stats.modifier(draft.rules, creature, "con") + creature.hp
    text = f"check to stabilise, {face}{bonus:+} against DC {rule.dc}."
    if face == 20 or face + bonus >= rule.dc:
        after = replace(creature, status="stable")
    else:
        after = replace(creature, pools=pools.take(draft.rules, creature, rule.loses)[0])
        text += f" {pools.changes(creature, after)}."
    status.settle_saying(draft, creature, after, text)


def stabilize(draft: Draft, id: int) -> None:
    creature = draft[id]
    if creature.status != "dying":
        raise TrackerError(f"{creature.name} is {creature.status}, not dying.")
    status.settle_saying(draft, creature, replace(creature, status="stable"), "tended.")


def restore(draft: Draft, id: int) -> None:
    creature = draft[id]
    draft.change(id, failures=0)
    had = creature.failures
    draft.tell_of(creature, f"failed death saves {had} → 0." if had else "no failed death saves.")
