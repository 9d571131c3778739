"""What an intent would do, in words."""

from tracker.model.campaign import Campaign
from tracker.model.intents.base import Intent
from tracker.model.intents.time import BeginRest, PassTime
from tracker.rules.engine import Step
from tracker.views import outlooks
from tracker.views.narration.narrator import narrate


def preview_lines(before: Campaign, intent: Intent, step: Step) -> list[str]:
    state = step.state
    if isinstance(intent, BeginRest) and state.rest and not step.needs:
        return outlooks.of_rest(state, state.rest)
    story = narrate(before, step)
    lines = [*(entry.text for entry in story.entries), *story.remarks]
    if step.needs:
        return [*lines, f"Rolls {step.needs}."]
    if isinstance(intent, PassTime) and state.clock.wait:
        says_until = intent.to_time_of_day and intent.activity != "rest"
        lines[-1] += outlooks.of_wait(state, state.clock.wait, says_until)
    return lines
