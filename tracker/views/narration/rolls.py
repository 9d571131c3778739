"""Attacks, saves and checks, and the outcomes that they leave."""

from tracker.model.creature import Creature
from tracker.model.events.fights import (
    ActionCued,
    ActionDefined,
    ActionTaken,
    AlreadyImmune,
    AttackRolled,
    ChanceRolled,
    Countered,
    Deflected,
    HitLeftOut,
    HitWithoutRoll,
    Lingering,
    NobodyAffected,
    Noticed,
    NotLifted,
    OptionsLeft,
    OutcomeApplied,
    OutcomeWaits,
    Reminded,
    ResistedTooLate,
    SaveRolled,
    SavesOverruled,
    SecondSlotSpent,
    SkillRolled,
    SpellCast,
    SpellResisted,
)
from tracker.model.events.health import StepSaid, StepTested
from tracker.model.journal import Offer
from tracker.model.pending import Outcome
from tracker.notation.text import listed
from tracker.rules.creatures import repertoire
from tracker.rules.effects import features
from tracker.views.cues import whose_turn
from tracker.views.narration.facts import keep_offer
from tracker.views.narration.story import Story, narrates
from tracker.views.phrases.actions import action_figures, action_text
from tracker.views.phrases.creatures import names_of
from tracker.views.phrases.outcomes import outcome_source, outcome_totals, unfit_warning
from tracker.views.phrases.rolls import ac_figure, parts_text, sums

_DEFENCES = {"ac": "AC", "touch": "touch AC", "cmd": "CMD"}


def _tell_action(story: Story, actor: Creature, name: str, text: str) -> None:
    story.actors[actor.id] = None
    story.tell_of(actor, text, False)
    action = repertoire.by_name(story.state, actor).get(name)
    if action and action.cue:
        keep_offer(story, Offer(actor.id, False, name))


@narrates
def _(story: Story, event: ActionDefined) -> None:
    action, figures = event.action, action_figures(event.action)
    text = f"{action.name} {figures}." if figures else f"no more {action.name}."
    story.tell_of(event.creature, text)


@narrates
def _(story: Story, event: ActionTaken) -> None:
    thrown = listed(f"{name.replace('_', ' ')} {total}" for name, total in event.thrown.items())
    text = f"{event.name}{f' ({thrown})' if thrown else ''}."
    _tell_action(story, event.creature, event.name, text)


@narrates
def _(story: Story, event: SpellCast) -> None:
    story.actors[event.creature.id] = None
    cast = f"casts {event.name}{f' at level {event.level}' if event.level else ''}."
    story.tell_of(event.creature, cast)


@narrates
def _(story: Story, event: Reminded) -> None:
    story.remarks.append(event.text)


@narrates
def _(story: Story, event: AlreadyImmune) -> None:
    story.tell(f"{event.creature.name}: immune to that {event.action} for the day.")


@narrates
def _(story: Story, event: SecondSlotSpent) -> None:
    text = "that is a second slot in one turn, and the rules allow one."
    story.tell_of(event.creature, text, False, "alert")


@narrates
def _(story: Story, event: NotLifted) -> None:
    lift, who = event.lift, event.creature

    def hardness(each: Lingering) -> str:
        if each.strength is None:
            return ""
        if lift.kind != "spell":
            return f" (DC {each.strength})"
        dc = f", DC {lift.dc_from + each.strength}" if lift.dc_from else ""
        return f" ({lift.by} {each.strength}{dc})"

    if not event.left:
        story.tell(f"{who.name}: no {lift.kind} to end. Clear any that you gave by hand.")
    for each in event.left:
        names = listed(dict.fromkeys(effect.name for effect in each.effects))
        story.tell(f"{who.name}: {each.name}{hardness(each)} remains. To end it, clear {names}.")


@narrates
def _(story: Story, event: Countered) -> None:
    if event.outcome:
        story.tell(f"{event.outcome.action} is countered.")
    else:
        story.tell("No spell is waiting. To counter one that has landed, undo it or clear it.")


@narrates
def _(story: Story, event: Deflected) -> None:
    if event.amount is None:
        story.tell("No hit is waiting. To deflect one that has landed, undo it first.")
    else:
        story.tell_of(event.creature, f"takes {event.amount} off the hit.", False)


@narrates
def _(story: Story, event: NobodyAffected) -> None:
    story.tell(f"{event.action} affects nobody.")


@narrates
def _(story: Story, event: ChanceRolled) -> None:
    result = "works" if event.face <= event.chance else "fails"
    text = f"{event.action} {result}: {event.face} against a chance of {event.chance}%."
    story.tell_of(event.creature, text, False)


@narrates
def _(story: Story, event: ActionCued) -> None:
    action, bearer = event.action, event.creature
    where = action.area or action.range
    if event.at:
        due = f", if {event.at.name} is in reach{f' ({where})' if where else ''}."
    else:
        due = f". {action_text(action)}"
    offer = Offer(
        bearer.id, True, action.name, event.at.id if event.at else 0, whose_turn(story.state)
    )
    story.cues[offer] = f"{bearer.name}: {action.name} is due{due}"


@narrates
def _(story: Story, event: AttackRolled) -> None:
    needed, defence = event.needed, _DEFENCES[event.against]
    against = (
        "an unknown AC" if needed is None else f"{defence} {ac_figure(story.state.rules, needed)}"
    )
    text = f"{event.action} at {event.target.name}: {sums(event.roll)} against {against}"
    if event.confirming_face:
        text += f", and {event.confirming_face}{event.roll.bonus:+} to confirm"
    if event.miss_chance:
        text += f", and {event.miss_chance[1]} against a miss chance of {event.miss_chance[0]}%"
    result = "critical hit" if event.crit else "hit" if event.hit else "miss"
    if event.damage:
        result += f", {_amounts(event.damage)}"
    if extras := parts_text(part for part in event.extras if part.value):
        result += f" (with{extras})"
    _tell_action(story, event.creature, event.action, f"{text}: {result}.")


@narrates
def _(story: Story, event: HitWithoutRoll) -> None:
    result = f"hit without a roll ({listed(event.causes)})" if event.causes else "hit"
    if event.damage:
        result += f", {_amounts(event.damage)}"
    text = f"{event.action} at {event.target.name}: {result}."
    _tell_action(story, event.creature, event.action, text)


def _amounts(damage: tuple[tuple[int, str], ...]) -> str:
    return " + ".join(f"{amount} {kind}".strip() for amount, kind in damage)


@narrates
def _(story: Story, event: SpellResisted) -> None:
    result = "the spell fails" if event.resisted else "the spell gets through"
    text = f"the caster rolls {sums(event.roll)} against SR {event.resistance}, and {result}."
    story.tell_of(event.creature, text, False)


@narrates
def _(story: Story, event: OptionsLeft) -> None:
    story.tell_of(event.creature, f"may also use {listed(event.names)}.", False)


@narrates
def _(story: Story, event: SaveRolled) -> None:
    creature, save, result = event.creature, event.save, "saved" if event.saved else "failed"
    if not event.saved and (left := features.resistances_left(creature)):
        result += f" ({features.LEGENDARY_RESISTANCE}: {left} left)"
    against = f"DC {event.needed}" if save.dc else f"its {event.needed}"
    rolled = sums(event.roll) if event.roll else f"without a roll ({listed(event.failed_by)})"
    text = f"{save.ability.title()} save {rolled} against {against}, {result}."
    if event.guessed and event.roll:
        text += f" Its {'bonus' if save.dc else 'number'} is a guess."
    story.tell_of(creature, text, False)


@narrates
def _(story: Story, event: SkillRolled) -> None:
    rolled = sums(event.roll) if event.roll else f"without a roll ({listed(event.failed_by)})"
    text = f"{event.skill.title()} {rolled}"
    if event.dc is not None:
        text += f" against {'a score of' if event.rolls_under else 'DC'} {event.dc}"
    if event.passed is not None:
        text += ", passed" if event.passed else ", failed"
    story.tell_of(event.creature, f"{text}.", False)


@narrates
def _(story: Story, event: Noticed) -> None:
    def names(scores: tuple[tuple[Creature, int], ...]) -> str:
        return listed((f"{creature.name} ({score})" for creature, score in scores), most=12)

    unaware = f" Unaware: {names(event.unaware)}." if event.unaware else ""
    story.tell(f"Noticed by {names(event.alert) or 'nobody'}.{unaware}")


@narrates
def _(story: Story, event: OutcomeWaits) -> None:
    if outcome := story.state.first_pending(Outcome):
        story.remarks += filter(None, [unfit_warning(story.state, outcome)])
        story.remarks.append(f"To apply: {outcome_totals(story.state, outcome)}.")


@narrates
def _(story: Story, event: SavesOverruled) -> None:
    story.tell(f"By the table's own dice, {names_of(event.saved) or 'nobody'} saved.")


@narrates
def _(story: Story, event: HitLeftOut) -> None:
    why = (
        "is skipped" if event.ac is None else f"misses AC {ac_figure(story.state.rules, event.ac)}"
    )
    story.tell_of(event.creature, f"hit {event.number} {why}.", False)


@narrates
def _(story: Story, event: OutcomeApplied) -> None:
    outcome = event.outcome
    if outcome.seen_attackers:
        seen = f"{listed(outcome.seen_attackers, most=3)}: {outcome.action}."
        story.tell(f"Applied: {outcome_source(outcome)}.", seen)


@narrates
def _(story: Story, event: ResistedTooLate) -> None:
    story.tell(
        "Damage that is already dealt stays. To halve it, undo back to the save.", kind="alert"
    )


@narrates
def _(story: Story, event: StepSaid) -> None:
    text = f"{event.text}, DC {event.dc}" if event.dc else event.text
    story.tell_of(event.creature, f"{event.name}: {text}", False, "alert")


@narrates
def _(story: Story, event: StepTested) -> None:
    result = "passed" if event.passed else "failed"
    story.tell_of(
        event.creature, f"{event.name}, {event.left} {event.sign} {event.right}, {result}.", False
    )
