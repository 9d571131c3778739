"""What an intent would do, in words."""

from collections.abc import Sequence

from tracker.model.campaign import Campaign
from tracker.model.intents.base import Intent
from tracker.model.intents.health import DealDamage, Heal
from tracker.model.intents.time import BeginRest, PassTime
from tracker.rules.engine import Stepped
from tracker.views import outlooks
from tracker.views.narration.narrator import narrate
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.outcomes import untyped_warnings


def preview_lines(
    before: Campaign, intent: Intent, step: Stepped, about: Sequence[str] = ()
) -> list[str]:
    """`about` stands in where nothing can be said before its dice are thrown."""
    state = step.state
    if isinstance(intent, BeginRest) and state.rest and not step.needs:
        return outlooks.of_rest(state, state.rest)
    story = narrate(before, step)
    lines = [*(entry.text for entry in story.entries), *story.remarks]
    if isinstance(intent, DealDamage) and not all(part.type for part in intent.damage.parts):
        lines += untyped_warnings(before, intent.targets)[:3]
    if step.needs:
        if isinstance(intent, DealDamage | Heal):
            what = "damage to" if isinstance(intent, DealDamage) else "healing for"
            return [
                *lines,
                f"Rolls {step.needs} {what} {names_of(before.present(intent.targets))}.",
            ]
        return [*(lines or about), f"Its {'next' if lines else 'first'} roll is {step.needs}."]
    if isinstance(intent, PassTime) and state.clock.wait:
        says_until = intent.to_time_of_day and intent.activity != "rest"
        lines[-1] += outlooks.of_wait(state, state.clock.wait, says_until)
    return lines or list(about)
