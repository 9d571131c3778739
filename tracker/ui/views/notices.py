"""What is waiting for the GM: a question, damage to apply, reminders, a rest."""

from tracker.rules import attacks, checks, features, glance, hit_dice, rests
from tracker.rules.campaign import Campaign
from tracker.rules.durations import span
from tracker.ui.lines import Line, fit, paragraphs, plain

MOST_REMINDERS = 2


def can_spend(state: Campaign) -> bool:
    spenders = state.present(tuple(state.spending.spent)) if state.spending else []
    return any(hit_dice.left(one) and not hit_dice.obstacle(state, one) for one in spenders)


def wants_a_die(state: Campaign) -> bool:
    return bool(state.pending and state.pending.kind in ("check", "dying"))


def waiting(state: Campaign) -> str:
    """What Enter would do; empty if nothing."""
    if question := state.pending:
        return {"encounter": "", "check": "roll", "dying": "roll"}.get(question.kind, "go on")
    if state.offer:
        return "apply"
    if state.reminders:
        return "noted" if state.reminders[0].kind == "notice" else "roll"
    if state.combat:
        return ""
    if can_spend(state):
        return "Hit Dice"
    return "go on resting" if state.rest else "rest again" if state.broken else ""


def saves_matter(state: Campaign) -> bool:
    """Whether a save changes the damage that is waiting."""
    hits = state.offer.hits if state.offer else ()
    return any(effect != "all" for hit in hits for effect in hit.on_save)


def _resistances(state: Campaign) -> list[str]:
    hits = state.offer.hits if state.offer else ()
    failed = state.present(tuple(hit.target for hit in hits if not hit.saved))
    able = (one.name for one in failed if features.resistances_left(one))
    return [f"{name} has {features.LEGENDARY_RESISTANCE}: select it and use that." for name in able]


def rows(state: Campaign, width: int) -> list[Line]:
    loud: list[str] = []
    quiet: list[str] = []
    if question := state.pending:
        loud.append(f"{state.when(state.now)}  {question.text}")
        loud += checks.particulars(state, question.encounter) if question.encounter else []
    if state.offer:
        loud.append(f"{state.offer.text}: {attacks.outlook(state)}.")
        loud += _resistances(state) if saves_matter(state) else []
    loud += [glance.reminder(state, one) for one in state.reminders[:MOST_REMINDERS]]
    if (more := len(state.reminders) - MOST_REMINDERS) > 0:
        loud[-1] += f" (and {more} more)"
    if not loud and not state.combat:
        if can_spend(state):
            quiet.append("Hit Dice can be spent until the clock moves.")
        if state.rest:
            quiet.append(f"Paused: {rests.progress(state, state.rest)}.")
        elif broken := state.broken:
            title = rests.rule_of(state, broken).title
            quiet.append(f"The {title} was broken, with {span(broken.lost)} lost.")
    dying = (question and question.kind == "dying") or any(
        r.kind == "death" for r in state.reminders
    )
    style = "alarm" if dying else "notice"
    return [
        *(fit(line, width, style) for line in paragraphs(loud, width)),
        *(plain(text, "warn") for text in quiet),
    ]
