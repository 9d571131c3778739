"""Marking a story's entries with what a recap or a screen takes from them."""

from msgspec.structs import replace

from tracker.model.events.base import Changed
from tracker.model.journal import Fact, Offer
from tracker.views.narration.story import Story


def keep_facts(story: Story, *facts: Fact) -> None:
    """They go with the entry that was told last."""
    if story.entries:
        last = story.entries[-1]
        story.entries[-1] = replace(last, facts=(*last.facts, *facts))


def keep_offer(story: Story, offer: Offer) -> None:
    """It goes with the entry that was told last."""
    story.entries[-1] = replace(story.entries[-1], offer=offer)


def keep_a_death(story: Story, change: Changed) -> None:
    who = change.after
    if who.dead != change.before.dead and (who.pc or who.retainer):
        amount = 1 if who.dead else -1  # A return to life cancels the death.
        keep_facts(story, Fact("fallen", who.name, amount, "" if who.hidden else who.label))


def keep_a_drain(story: Story, change: Changed) -> None:
    who, was = change.after, change.before.stats
    if (who.pc or who.retainer) and not who.dead:
        public = "" if who.hidden else who.label
        keep_facts(story, Fact("drained", who.name, was.level - who.stats.level, public))
        if who.stats.xp != was.xp:
            keep_facts(story, Fact("xp", who.name, who.stats.xp - was.xp, public))
