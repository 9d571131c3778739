"""What is waiting, in words."""

from tracker.model.campaign import Campaign
from tracker.model.events.time import EvasionTried, Watch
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
from tracker.model.world import Odds
from tracker.notation.durations import span
from tracker.notation.text import listed
from tracker.views.phrases.creatures import headcount, names_of
from tracker.views.phrases.outcomes import outcome_source, outcome_totals
from tracker.views.phrases.time import rest_title

# By whether the party is surprised, and whether those whom it meets are.
_SURPRISES = {
    (False, False): "Nobody is surprised",
    (False, True): "They are surprised",
    (True, False): "The party is surprised",
    (True, True): "Both sides are surprised",
}


def encounter_text(state: Campaign, encounter: Encounter) -> str:
    return (encounter.omen or headcount(state, encounter.bands)).rstrip(".")


def encounter_details(encounter: Encounter, watch: Watch | None) -> list[str]:
    """What a GM needs to narrate it."""
    lines = []
    if encounter.chase:
        lines.append("They are in pursuit." if encounter.chase == "pursued" else "They catch up.")
    elif encounter.bands:
        surprise = _SURPRISES[encounter.party_surprised, encounter.foes_surprised]
        unit = "yards" if encounter.yards else "feet"
        lines.append(f"{encounter.distance} {unit} away, {encounter.reaction}. {surprise}.")
    if watch:
        awake, asleep = names_of(watch.awake) or "nobody", names_of(watch.asleep) or "nobody"
        lines.append(f"On watch: {awake}. Asleep: {asleep}.")
    if encounter.remark:
        lines.append(f"The table says: {encounter.remark.rstrip('.')}.")
    return lines


_EVASIONS = {
    "unseen": "The party slips away unseen.",
    "outran": "The party outruns them.",
    "lost them": "The party gets away.",
    "baited": "They stop for the {bait}, and the party gets away.",
    "chased": "They give chase. If they lose sight of the party or give up, answer with ignore.",
    "trailed": "They give chase, and the party flees for a day in a direction of your choosing.",
    "caught": "They give chase, and catch the party.",
}


def evasion_text(tried: EvasionTried) -> str:
    asked = tried.asked
    facts = [] if tried.result == "unseen" else [f"speed {asked.speed} against {asked.their_speed}"]
    facts += [
        f"{most}%: {face}" if die == 100 else f"{Odds(most, die)}: {face}"
        for die, face, most in tried.rolls
    ]
    return f"{', '.join(['Evasion', *facts])}. {_EVASIONS[tried.result].format(bait=asked.bait)}"


def dying_roll(state: Campaign) -> str:
    return "check to stabilise" if state.rules.game.bleeding else "death save"


def pending_text(state: Campaign, item: AnyPending) -> str:
    """Without its owner's name, unless it has stopped the clock."""
    match item:
        case Encounter():
            return f"Encounter: {encounter_text(state, item)}."
        case CheckDue(chance, die):
            return f"Encounter check: roll a d{die}, for {Odds(chance, die)}."
        case TimerRang(name, is_a_death=True):
            return f"{name} has died."
        case TimerRang(name):
            return f"Timer: {name}."
        case LastLightOut(name):
            return f"The {name} has burned out, and it was the last light."
        case DeathSaveDue(stops_clock=True):
            return (
                f"{state.creatures[item.owner or 0].name} is dying: a {dying_roll(state)} is due."
            )
        case DeathSaveDue():
            return dying_roll(state)
        case SaveDue(effect, save, keeps):
            what = f"{save.ability.title()} save" if save else "save"
            what += f", DC {save.dc}," if save and save.dc else ""
            return f"{what} to keep concentration" if keeps else f"{what} to end {effect}"
        case MoraleDue(half_down):
            return f"Morale check: {'half the foes are down' if half_down else 'first death'}"
        case Outcome():
            return f"{outcome_source(item)}: {outcome_totals(state, item)}."
        case HitDiceToSpend():
            return "Hit Dice can be spent until the clock moves."
        case BrokenRest():
            return f"The {rest_title(state, item.rest)} was broken, with {span(item.lost)} lost."


def reminder_text(state: Campaign, item: AnyPending) -> str:
    owner, text = state.creatures.get(item.owner or 0), pending_text(state, item)
    return f"{owner.name}: {text}" if owner and not item.stops_clock else text


def question_text(state: Campaign, question: AnyPending) -> str:
    own_die = ", with rolled= for your own die" if isinstance(question, CheckDue) else ""
    text = f"{pending_text(state, question)} Answer with {listed(question.answers, 'or')}{own_die}."
    if isinstance(question, Encounter) and question.bands:
        text += f" Without a fight: meet{' or evade' if state.rules.game.evasion else ''}."
    return text
