"""A refusal that the GM has overridden."""

from tracker.model.events.base import Forced
from tracker.views.narration.refusals import refusal_text
from tracker.views.narration.story import Story, narrates


@narrates
def _(story: Story, event: Forced) -> None:
    story.tell(f"Forced by the GM: {refusal_text(story.before, event.reason)}")
