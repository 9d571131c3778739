"""The one d20 roll, for attacks, saves, checks, death saves and initiative."""

from collections.abc import Sequence

from tracker.model.events.rolls import D20, Part
from tracker.model.intents.base import Manner
from tracker.notation import dice
from tracker.rules.creatures import figures, held, modifiers
from tracker.rules.creatures.modifiers import Applied
from tracker.rules.draft import Draft
from tracker.rules.effects import ending

USUAL = Manner()


def roll(draft: Draft, base: int, applied: Sequence[Applied], manner: Manner = USUAL) -> D20:
    """The d20, or two, and then any bonus and penalty dice."""
    if not applied and not manner.advantage and not manner.bonus:
        face = draft.roller.face(20)
        return D20(face, (face,), base)
    helped, hindered = (modifiers.named(applied, mode) for mode in ("advantage", "disadvantage"))
    said = manner.advantage
    has_advantage = bool(helped or said == "advantage") and not modifiers.named(
        applied, "no-advantage"
    )
    has_disadvantage = bool(hindered or said == "disadvantage")
    faces = [draft.roller.face(20) for _ in range(1 + (has_advantage != has_disadvantage))]
    parts = [part_of(draft, each) for each in figures.stacked(draft.rules, applied)]
    if manner.bonus:
        parts.append(Part("", manner.bonus))
    _use_up(draft, applied)
    return D20(
        max(faces) if has_advantage else min(faces),
        tuple(faces),
        base,
        tuple(part for part in parts if part.value or part.dice),
        helped if has_advantage else None,
        hindered if has_disadvantage else None,
    )


def _use_up(draft: Draft, applied: Sequence[Applied]) -> None:
    rules = draft.rules
    spent = {
        (each.bearer.id, each.name)
        for each in applied
        for effect in each.bearer.effects
        if held.name_of(rules, effect) == each.name
        and (definition := held.definition_for(rules, effect))
        and definition.used_up
    }
    for id, name in sorted(spent):
        going = [effect for effect in draft[id].effects if held.name_of(rules, effect) == name]
        ending.end(draft, [draft[id]], going.__contains__)


def part_of(draft: Draft, applied: Applied, times: int = 1) -> Part:
    formula = applied.modifier.value
    if not dice.is_rolled(formula):
        return Part(applied.name, figures.worth(draft.rules, applied))
    total = draft.roller.roll(formula, figures.variables_for(draft.rules, applied), times).total
    return Part(applied.name, total, formula.lstrip("+-"))
