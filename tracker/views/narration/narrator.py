"""Wording a whole step."""

from collections.abc import Callable
from functools import cache

from tracker import lazy
from tracker.model.campaign import Campaign
from tracker.model.events.base import Changed, Event
from tracker.model.journal import Offer
from tracker.rules.engine import Stepped
from tracker.views.narration.facts import keep_a_death, keep_offer
from tracker.views.narration.story import Story, narrates

# Importing one files its wordings under the types of their events. The commonest come first.
_TOPICS = (
    "health",
    "fights",
    "effects",
    "rolls",
    "roster",
    "time",
    "rests",
    "adventure",
    "seats",
    "overriding",
)


def narrate(before: Campaign, step: Stepped) -> Story:
    story = Story(before, step.state)
    for story.now, event in step.events:
        wording_of(type(event))(story, event)
        if isinstance(event, Changed):
            keep_a_death(story, event)
    for actor in step.state.present(story.actors):
        if actor.hidden and not actor.lair:
            story.tell_of(actor, "still hidden from the players.", False, "turn")
            keep_offer(story, Offer(actor.id))
    story.now = step.state.now
    for offer, text in story.cues.items():
        story.tell(text, kind="turn")
        keep_offer(story, offer)
    return story


@cache
def wording_of(kind: type[Event]) -> Callable[[Story, Event], None]:
    """Topics are imported only until it is found, which keeps `tracker do` short."""
    for topic in _TOPICS:
        if kind not in narrates.functions:
            lazy.load(f"tracker.views.narration.{topic}")
    return narrates.functions[kind]
