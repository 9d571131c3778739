"""Up, disabled, dying, stable or dead: what a creature's hit points mean in this game."""

from collections.abc import Callable
from typing import Any

from tracker.rules import endings, pools, recovery_counts, stats
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature, Status
from tracker.rules.draft import Draft
from tracker.rules.durations import HOUR
from tracker.rules.monster import Regeneration


def regeneration(state: Campaign, creature: Creature) -> Regeneration | None:
    return state.blocks[creature.block].regeneration if creature.block else None


def _due_status(state: Campaign, creature: Creature) -> Status:
    rules, game = state.rules, state.rules.game
    if creature.lair:
        return "up"
    worn_out = game.exhaustion and creature.exhaustion >= game.exhaustion.kills
    failed = game.death_saves and creature.failures >= game.death_saves.failures
    if creature.dead or worn_out or failed or not creature.max_hp:
        return "dead"
    if not pools.emptied(rules, creature):
        return "up"
    if game.bleeding and creature.hp <= stats.figure(rules, creature, game.bleeding.dead_at):
        return "dead"
    if game.bleeding and not creature.hp:
        return "disabled"
    if creature.status == "stable":
        return "stable"
    regrows = (regrowth := regeneration(state, creature)) and regrowth.from_zero
    return "dying" if game.bleeding or (game.death_saves and creature.pc) or regrows else "dead"


def word(creature: Creature) -> str:
    return stats.knocked(creature) or creature.status


def settle(draft: Draft, before: Creature, after: Creature, say: Callable[[str], None]) -> None:
    """Put a changed creature on the table with its right status, and carry out what follows.

    `say` logs the change, given a sentence for any new status, ahead of those consequences.
    """
    game = draft.rules.game
    status = _due_status(draft.state, after)
    changes: dict[str, Any] = {"status": status}
    if status != before.status and status in ("up", "stable"):
        changes["successes"] = 0
        if not draft.rules.rests.lingering_failures:
            changes["failures"] = 0
    if status != "stable":
        changes["wakes"] = None
    draft.put(after)
    creature = recovery_counts.drop_idle(draft, draft.change(after.id, **changes))
    if word(creature) != word(before):
        say(f" {'Back up' if word(creature) == 'up' else word(creature).title()}.")
    else:
        newly = stats.bloodied(draft.rules, creature) and not stats.bloodied(draft.rules, before)
        say(" Bloodied." if newly else "")
    if status == "stable" and creature.wakes is None and game.death_saves:
        hours = max(1, draft.roll(game.death_saves.wakes_after_hours, creature).total)
        draft.change(creature.id, wakes=draft.state.now + hours * HOUR)
        wakes = draft.state.when(draft.state.now + hours * HOUR)
        draft.tell_of(creature, f"will have 1 HP at {wakes}.", public=False)
    if creature.down and creature.conditions:
        endings.lose_concentration(draft, creature.id)


def settle_saying(draft: Draft, before: Creature, after: Creature, text: str) -> None:
    """Settle with one line, of which players hear a monster's new status but not its figures."""

    def say(news: str) -> None:
        seen = None if after.pc else word(draft[after.id]) != word(before) and news.strip().lower()
        if text or news:
            draft.tell_of(after, (text + news).strip(), seen)

    settle(draft, before, after, say)
