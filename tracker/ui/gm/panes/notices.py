"""What is waiting for the GM, above the prompt."""

from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.pending import (
    AnyPending,
    BrokenRest,
    CheckDue,
    DeathSaveDue,
    Encounter,
    HitDiceToSpend,
    LastLightOut,
    MoraleDue,
    Outcome,
    SaveDue,
    TimerRang,
)
from tracker.rules.effects import features
from tracker.rules.rests import hit_dice, watches
from tracker.ui.toolkit.lines import Line, fit, paragraphs, plain
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.outcomes import outcome_rows
from tracker.views.phrases.pending import encounter_details, pending_text, reminder_text
from tracker.views.phrases.time import rest_progress, when

MOST_REMINDERS = 2
MOST_HITS = 11
MOST_HITS_READ = 100


def _is_worth_showing(state: Campaign, item: AnyPending) -> bool:
    if isinstance(item, HitDiceToSpend):
        return not state.combat and hit_dice.anyone_can_spend(state)
    return not (isinstance(item, BrokenRest) and state.combat)


def next_to_answer(state: Campaign) -> AnyPending | None:
    return next((item for item in state.pending if _is_worth_showing(state, item)), None)


def wants_a_die(item: AnyPending) -> bool:
    return isinstance(item, CheckDue | DeathSaveDue | SaveDue | MoraleDue)


def verb_for_enter(state: Campaign) -> str:
    """What Enter would do; empty if nothing."""
    item = next_to_answer(state)
    match item:
        case None:
            return "go on resting" if state.rest and not state.combat else ""
        case Outcome():
            return "apply"
        case TimerRang() | LastLightOut():
            return "go on" if item.stops_clock else "noted"
        case HitDiceToSpend():
            return "Hit Dice"
        case BrokenRest():
            return "rest again"
    return "roll" if wants_a_die(item) else ""


def saves_matter(state: Campaign) -> bool:
    """Whether a save changes the outcome that is waiting."""
    outcome = state.first_pending(Outcome)
    hits = outcome.hits if outcome else ()
    return any(hit.save_roll or set(hit.on_save) - {"all"} for hit in hits)


def _resistances(state: Campaign, outcome: Outcome) -> list[str]:
    failed = state.present(hit.target for hit in outcome.hits if not hit.saved)
    able = (creature.name for creature in failed if features.resistances_left(creature))
    return [f"{name} has {features.LEGENDARY_RESISTANCE}: select it and use that." for name in able]


def _hit_rows(state: Campaign, outcome: Outcome) -> list[str]:
    """In a long list, the critical hits are those that stay in view."""
    rows = outcome_rows(state, replace(outcome, hits=outcome.hits[:MOST_HITS_READ]))
    if len(rows) <= MOST_HITS:
        return rows
    by_interest = sorted(
        range(min(len(outcome.hits), MOST_HITS_READ)), key=lambda n: not outcome.hits[n].crit
    )
    shown = sorted(by_interest[: MOST_HITS - 1])
    return [*(rows[n] for n in shown), f"   and {len(outcome.hits) - len(shown)} more"]


def offer_to_reveal(creatures: list[Creature], key: str, width: int) -> list[Line]:
    verb, them = ("is", "it") if len(creatures) == 1 else ("are", "them")
    text = f"{names_of(creatures, most=3)} acted and {verb} still hidden: {key} reveals {them}."
    return paragraphs([text], width, "warn")


def rows(state: Campaign, width: int) -> list[Line]:
    loud: list[str] = []
    if question := state.question:
        loud.append(f"{when(state, state.now)}  {pending_text(state, question)}")
        if isinstance(question, Encounter):
            loud += encounter_details(question, watches.current(state))
    if outcome := state.first_pending(Outcome):
        loud.append(pending_text(state, outcome))
        loud += _hit_rows(state, outcome)
        if outcome.reminder and len(outcome.hits) < MOST_HITS // 2:
            loud.append(outcome.reminder)
        loud += _resistances(state, outcome) if saves_matter(state) else []
    reminders = [item for item in state.pending if item.is_reminder]
    loud += [reminder_text(state, item) for item in reminders[:MOST_REMINDERS]]
    if (more := len(reminders) - MOST_REMINDERS) > 0:
        loud[-1] += f" (and {more} more)"
    if loud:
        style = "alarm" if state.first_pending(DeathSaveDue) else "notice"
        return [fit(line, width, style) for line in paragraphs(loud, width)]
    quiet = [pending_text(state, item) for item in state.pending if _is_worth_showing(state, item)]
    if state.rest and not state.combat:
        quiet.append(f"Paused: {rest_progress(state, state.rest)}.")
    return [plain(text, "warn") for text in quiet]
