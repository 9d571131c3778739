"""The turn order, attacks and saves."""

from collections import Counter

from tracker.model.creature import Creature
from tracker.model.events.fights import (
    D20,
    ActionTaken,
    AttackRolled,
    DiceRolled,
    Dropped,
    FellDue,
    FightBegan,
    FightEnded,
    FightHasBegun,
    InitiativeEntered,
    InitiativeRolled,
    MoraleRolled,
    MovedInOrder,
    NobodyToAct,
    Noted,
    OptionsLeft,
    OutcomeApplied,
    OutcomeWaits,
    ResistedTooLate,
    RestCanResume,
    SaveRolled,
    SavesOverruled,
    TurnBegan,
    TurnEndedEarly,
    TurnStartedEarly,
)
from tracker.model.pending import Encounter, Outcome, SaveDue, TimerRang
from tracker.notation.durations import span
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.rules.effects import features
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.pending import (
    encounter_text,
    outcome_source,
    outcome_totals,
    pending_text,
    reminder_text,
)


@narrates
def _(story: Story, event: FightBegan) -> None:
    story.tell("A fight begins.", True, "heading")


@narrates
def _(story: Story, event: FightHasBegun) -> None:
    story.remarks.append("The fight has begun.")


@narrates
def _(story: Story, event: FightEnded) -> None:
    length = f"{counted(event.rounds, 'round')} ({span(event.length)})"
    story.tell(f"The fight ends after {length}.", "The fight ends.", "heading")
    if event.beaten:
        kinds, xp = Counter(kind for kind, _ in event.beaten), sum(xp for _, xp in event.beaten)
        share = f", {xp // event.party_size:,} each" if event.party_size > 1 else ""
        names = listed(f"{count} × {kind}" for kind, count in kinds.items())
        story.tell(f"Defeated: {names}." + (f" {xp:,} XP{share}." if xp else ""))
    if event.standing:
        story.tell(f"Still on the table: {names_of(event.standing)}.")


@narrates
def _(story: Story, event: RestCanResume) -> None:
    title, lost = story.title(event.broken.rest), span(event.broken.lost)
    story.tell(f"The {title} lost {lost}. Start it again with resume.", kind="turn")


@narrates
def _(story: Story, event: InitiativeRolled) -> None:
    by_side = story.state.rules.game.by_side

    def name(group: tuple[Creature, ...]) -> str:
        if by_side:
            return "foes" if group[0].foe else "party"
        return group[0].name if len(group) == 1 else f"{group[0].kind} ×{len(group)}"

    scores = [score for score, _ in event.groups]
    tied = ", at the same time" if by_side and len(scores) == 2 and scores[0] == scores[1] else ""
    text = listed((f"{name(group)} {score}" for score, group in event.groups), most=12)
    story.tell(f"Initiative: {text}{tied}.")


@narrates
def _(story: Story, event: InitiativeEntered) -> None:
    story.tell_of(event.creature, f"initiative {event.score}.")


@narrates
def _(story: Story, event: MovedInOrder) -> None:
    side = "after" if event.after else "before"
    story.tell_of(event.creature, f"moves {side} {event.beside.name}.", False)


@narrates
def _(story: Story, event: TurnBegan) -> None:
    story.tell(f"Round {event.round}: {event.creature.name} is up.", kind="turn")


@narrates
def _(story: Story, event: TurnStartedEarly) -> None:
    story.already_shown = len(story.entries)


@narrates
def _(story: Story, event: TurnEndedEarly) -> None:
    story.tell_of(
        event.creature, "has ended the coming turn, so it will pass by itself.", False, "alert"
    )


@narrates
def _(story: Story, event: NobodyToAct) -> None:
    story.tell(f"Round {event.round}: nobody is left to act.", kind="turn")


@narrates
def _(story: Story, event: MoraleRolled) -> None:
    results = (
        f"{kind} ({score}) {'breaks' if event.roll.total > score else 'holds'}"
        for kind, score in event.scores.items()
    )
    story.tell(f"Morale {event.roll}: {listed(results)}.")


@narrates
def _(story: Story, event: FellDue) -> None:
    item, owner, text = event.item, event.owner, pending_text(story.state, event.item)
    if not owner:
        story.tell(text if isinstance(item, TimerRang) else f"{text}.", kind="alert")
    elif isinstance(item, SaveDue) and item.keeps:
        effect = owner.effect(item.effect)
        story.tell_of(owner, f"{text}.", owner.pc and not (effect and effect.secret), "alert")
    else:
        story.tell_of(owner, f"{text} due.", False, "turn")


@narrates
def _(story: Story, event: Dropped) -> None:
    item = event.item
    if isinstance(item, Outcome):
        story.tell(f"Not applied: {outcome_source(item)}.")
    elif isinstance(item, Encounter):
        story.tell(f"Not brought to the table: {encounter_text(story.before, item)}.")
    else:
        story.tell(f"Dismissed: {reminder_text(story.before, item).rstrip('.')}.")


@narrates
def _(story: Story, event: ActionTaken) -> None:
    story.tell_of(event.creature, f"{event.name}.", False)


def _sums(roll: D20) -> str:
    faces = ",".join(map(str, roll.faces))
    shown = f"{roll.advantage} ({faces}) {roll.face}" if roll.advantage else faces
    return f"{shown}{roll.bonus:+} = {roll.total}"


@narrates
def _(story: Story, event: AttackRolled) -> None:
    ac = event.target.stats.ac
    against = "an unknown AC" if ac is None else f"AC {ac}"
    if event.needed != ac:
        against += f" [{event.needed}]"
    text = f"{event.action} at {event.target.name}, {_sums(event.roll)} against {against}"
    if event.confirming_face:
        text += f", and {event.confirming_face}{event.roll.bonus:+} to confirm"
    result = "critical hit" if event.crit else "hit" if event.hit else "miss"
    if event.damage:
        result += ", " + " + ".join(f"{amount} {kind}".strip() for amount, kind in event.damage)
    story.tell_of(event.creature, f"{text}: {result}.", False)


@narrates
def _(story: Story, event: OptionsLeft) -> None:
    story.tell_of(event.creature, f"may also use {listed(event.names)}.", False)


@narrates
def _(story: Story, event: SaveRolled) -> None:
    creature, save, result = event.creature, event.save, "saved" if event.saved else "failed"
    if event.inflicts and not event.saved:
        immune = event.inflicts in creature.stats.defences.conditions
        result += f", but cannot be {event.inflicts}" if immune else f": give it {event.inflicts}"
    if not event.saved and (left := features.resistances_left(creature)):
        result += f" ({features.LEGENDARY_RESISTANCE}: {left} left)"
    text = f"{save.ability.title()} save {_sums(event.roll)} against DC {save.dc}, {result}."
    story.tell_of(creature, text, False)


@narrates
def _(story: Story, event: OutcomeWaits) -> None:
    if outcome := story.state.first_pending(Outcome):
        story.remarks.append(f"To apply: {outcome_totals(story.state, outcome)}.")


@narrates
def _(story: Story, event: SavesOverruled) -> None:
    story.tell(f"By the table's own dice, {names_of(event.saved) or 'nobody'} saved.")


@narrates
def _(story: Story, event: OutcomeApplied) -> None:
    outcome = event.outcome
    if outcome.seen_attackers:
        seen = f"{listed(outcome.seen_attackers, most=3)}'s {outcome.action} lands."
        story.tell(f"{outcome_source(outcome)} lands.", seen)


@narrates
def _(story: Story, event: ResistedTooLate) -> None:
    story.tell(
        "Damage that is already dealt stays. To halve it, undo back to the save.", kind="alert"
    )


@narrates
def _(story: Story, event: DiceRolled) -> None:
    if who := event.who:
        story.tell(
            f"{who.name} rolls {event.roll}.", f"{who.label} rolls {event.roll}.", announced=True
        )
    else:
        story.tell(f"Roll: {event.roll}.", event.in_the_open, announced=event.in_the_open)


@narrates
def _(story: Story, event: Noted) -> None:
    story.tell(event.text, event.in_the_open, "note", announced=event.in_the_open)
