"""Putting a changed creature back on the table, and what follows from its new status."""

from collections.abc import Callable

from tracker.rules import endings, recovery_counts, standing, stats
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import HOUR


def word(creature: Creature) -> str:
    return stats.knocked(creature) or creature.status


def settle(draft: Draft, before: Creature, after: Creature, say: Callable[[str], None]) -> None:
    """Put a changed creature on the table with its right status, and carry out what follows.

    `say` logs the change, given a sentence for any new status, ahead of those consequences.
    """
    game = draft.rules.game
    creature = draft.put(standing.judged(draft.state, before, after))
    creature = recovery_counts.drop_idle(draft, creature)
    if word(creature) != word(before):
        say(f" {'Back up' if word(creature) == 'up' else word(creature).title()}.")
    else:
        newly = stats.bloodied(draft.rules, creature) and not stats.bloodied(draft.rules, before)
        say(" Bloodied." if newly else "")
    if creature.status == "stable" and creature.wakes is None and game.death_saves:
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
