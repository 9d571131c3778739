"""What is waiting for the GM, above the prompt."""

from collections.abc import Callable, Iterable
from itertools import islice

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
from tracker.views.cues import Cue
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.outcomes import outcome_rows, unfit_warning, untyped_warnings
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


def outcomes(state: Campaign) -> list[Outcome]:
    """A reaction stands ahead of what it answers, and the keys are for the first alone."""
    return [item for item in state.pending if isinstance(item, Outcome)]


def wants_a_die(item: AnyPending) -> bool:
    return isinstance(item, CheckDue | DeathSaveDue | SaveDue | MoraleDue)


def verb_for_enter(state: Campaign) -> str:
    """What Enter would do; empty if nothing."""
    item = next_to_answer(state)
    match item:
        case None:
            return "go on resting" if state.rest and not state.combat else ""
        case Outcome():
            return "apply 1st" if outcomes(state)[1:] else "apply"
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


def able_to_resist(state: Campaign) -> list[Creature]:
    hits = outcomes(state)[0].hits if saves_matter(state) else ()
    failed = state.present(hit.target for hit in hits if not hit.saved)
    return [creature for creature in failed if features.resistances_left(creature)]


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


def offer_to_take(cues: list[Cue], key: str, width: int) -> list[Line]:
    texts = [cue.text for cue in cues[:MOST_REMINDERS]]
    if (more := len(cues) - len(texts)) > 0:
        texts[-1] += f" (and {more} more)"
    if texts and key:
        texts[-1] += f" {key} takes {'one' if cues[1:] else 'it'}."
    return paragraphs(texts, width, "warn")


def _keys_for(creature: Creature, key: str) -> str:
    return f"{creature.tag}{key}" if creature.tag else f"select it, then {key}"


def how_to_counter(able: Iterable[tuple[Creature, str]], key_of: Callable[[str], str]) -> str:
    def way(creature: Creature, name: str) -> str:
        if creature.pc or not creature.monster:
            return f"{creature.name}, {_keys_for(creature, key_of('use'))} {name.lower()}"
        return f"{creature.name}, {_keys_for(creature, key_of('attack'))}"

    ways = [way(*each) for each in islice(able, MOST_REMINDERS)]
    return f"To counter it first: {'; '.join(ways)}." if ways else ""


def rows(state: Campaign, width: int, use_key: str, counters: str) -> list[Line]:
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
        loud += filter(None, [unfit_warning(state, outcome)])
        untyped = (hit.target for hit in outcome.hits if not all(kind for _, kind in hit.parts))
        loud += untyped_warnings(state, untyped)[:MOST_REMINDERS]
        loud += [
            f"{one.name} has {features.LEGENDARY_RESISTANCE}: {_keys_for(one, use_key)} offers it."
            for one in able_to_resist(state)
        ]
        loud += [counters] if counters else []
        loud += [f"Still waiting after that: {pending_text(state, o)}" for o in outcomes(state)[1:]]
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
