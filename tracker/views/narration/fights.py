"""The turn order, attacks and saves."""

from collections import Counter

from tracker.model.creature import Creature
from tracker.model.events.fights import (
    DiceRolled,
    Dropped,
    FellDue,
    FightBegan,
    FightEnded,
    FightHasBegun,
    GaveUp,
    InitiativeEntered,
    InitiativeRolled,
    LegendaryActionsLeft,
    MoraleRolled,
    MovedInOrder,
    NobodyToAct,
    Noted,
    RestCanResume,
    TurnBegan,
    TurnEndedEarly,
    TurnLost,
    TurnRevisited,
    TurnStartedEarly,
)
from tracker.model.journal import Fact
from tracker.model.pending import Encounter, Outcome, SaveDue, TimerRang
from tracker.notation.durations import span
from tracker.notation.plurals import counted
from tracker.notation.text import listed
from tracker.views.narration.facts import keep_facts
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.outcomes import outcome_source
from tracker.views.phrases.pending import encounter_text, pending_text, reminder_text
from tracker.views.phrases.rolls import sums


@narrates
def _(story: Story, event: FightBegan) -> None:
    story.tell("A fight begins.", True, "heading")
    keep_facts(story, Fact("fight"))


@narrates
def _(story: Story, event: FightHasBegun) -> None:
    story.remarks.append("The fight has begun.")


def _tell_defeat(story: Story, beaten: tuple[tuple[str, int], ...], sharers: int = 1) -> None:
    kinds, xp = Counter(kind for kind, _ in beaten), sum(xp for _, xp in beaten)
    share = f", {xp // sharers:,} each" if sharers > 1 else ""
    names = listed(f"{count} × {kind}" for kind, count in kinds.items())
    is_counted = xp and not story.state.ledger.milestones
    story.tell(f"Defeated: {names}." + (f" {xp:,} XP{share}." if is_counted else ""))
    keep_facts(story, *(Fact("beaten", kind, count) for kind, count in kinds.items()))


@narrates
def _(story: Story, event: GaveUp) -> None:
    _tell_defeat(story, event.beaten)


@narrates
def _(story: Story, event: FightEnded) -> None:
    length = f"{counted(event.rounds, 'round')} ({span(event.length)})"
    story.tell(f"The fight ends after {length}.", "The fight ends.", "heading")
    if event.beaten:
        _tell_defeat(story, event.beaten, event.party_size)
    if event.standing:
        story.tell(f"Still on the table: {names_of(event.standing)}.")
        if any(foe.stats.xp and not foe.tallied for foe in event.standing):
            story.tell("If they are beaten too, type end fled or end yielded.")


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
    for creature, roll in event.modified:
        story.tell_of(creature, f"initiative {sums(roll)}.", False)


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
        f"{kind} ({score}) {'breaks' if event.breaks(kind) else 'holds'}"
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
        story.tell(f"Not applied: {outcome_source(item)}.", kind="alert")
    elif isinstance(item, Encounter):
        story.tell(f"Not brought to the table: {encounter_text(story.before, item)}.")
    else:
        story.tell(f"Dismissed: {reminder_text(story.before, item).rstrip('.')}.")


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


@narrates
def _(story: Story, event: TurnLost) -> None:
    story.tell_of(event.creature, f"loses its turn ({event.cause}).", False)


@narrates
def _(story: Story, event: TurnRevisited) -> None:
    story.tell(f"Round {event.round}: {event.creature.name} is up again.", kind="turn")


@narrates
def _(story: Story, event: LegendaryActionsLeft) -> None:
    story.remarks.append(
        f"{event.creature.name} has {counted(event.left, 'legendary action')} left."
    )
