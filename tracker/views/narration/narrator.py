"""Wording a whole step."""

from tracker.model.campaign import Campaign
from tracker.model.events.base import Forced
from tracker.rules.engine import Step

# Importing a module files its wordings under the types of their events.
from tracker.views.narration import effects, fights, health, rests, roster, time  # noqa: F401
from tracker.views.narration.refusals import refusal_text
from tracker.views.narration.story import Story, words


def narrate(before: Campaign, step: Step) -> Story:
    story, wordings = Story(before, step.state), words.functions
    for story.now, event in step.events:
        wordings[type(event)](story, event)
    return story


@words
def _(story: Story, event: Forced) -> None:
    story.tell(f"Forced by the GM: {refusal_text(story.before, event.reason)}")
