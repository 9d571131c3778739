"""Refusing effects, triggers and classes that would go wrong in play."""

from collections.abc import Iterable, Iterator

from tracker.errors import TrackerError
from tracker.model.creature import blank_creature
from tracker.model.definition import NARROWED, SELECTORS, Definition, RollModifier
from tracker.model.monster import Action
from tracker.model.ruleset import RuleSet
from tracker.model.steps import Step, every_step
from tracker.notation import comparisons, dice, durations
from tracker.notation.defences import read_defences
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, printable, quoted
from tracker.notation.values import ABILITIES, STEP_VARIABLES
from tracker.rules.creatures import bonuses, figures

Faults = Iterator[str]
_FIXED = ("ac", "max-hp", "cmd", "passive", *ABILITIES)  # Figures, to which no dice can add.


def effect_faults(rules: RuleSet) -> Faults:
    checker = Checker(rules)
    for name, definition in rules.effects.items():
        if not name.strip() or name != printable(name).lower():
            yield f"effects has the name {quoted(name)}, but a name must be in small letters."
        yield from checker.definition(definition, f"effects.{name}")
    for number, action in enumerate(rules.mechanics.actions, 1):
        yield from checker.action(action, f"mechanics.actions[{number}]")
    yield from checker.formula(rules.mechanics.spell_dc or "", "mechanics.spell-dc", ["casting"])
    for name, known in rules.classes.items():
        for label, feature in known.features.items():
            key = f"classes.{name}.features.{label}"
            if isinstance(feature.uses, str):
                yield from checker.formula(feature.uses, f"{key}.uses", ["count"])
            elif not feature.uses:
                yield f"{key}.uses is empty, but must have a figure for level 1."
            if feature.action:
                yield from checker.action(feature.action, f"{key}.action")
        if not all(known.saves.values()):
            yield f"classes.{name}.saves has an empty list, but each must have a figure for level 1."
    for skill in rules.mechanics.noticed_by.values():
        yield from _one_of(skill, rules.mechanics.skills, "a skill in mechanics.noticed-by")


def _one_of(word: str, allowed: Iterable[str], key: str) -> Faults:
    if word not in (choices := list(allowed)):
        hint = did_you_mean(word, choices)
        yield f"{key} is {quoted(word)}, but must be {listed(choices, 'or', most=40)}.{hint}"


class Checker:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.figures = dict(figures.variables(rules, blank_creature("")))
        self.counters = [name.replace(" ", "_") for name, d in rules.effects.items() if d.counter]

    def formula(self, text: str, key: str, more: Iterable[str] = ()) -> Faults:
        try:
            if text:
                more = [*more, *(n for n in dice.names(dice.parse(text)) if n.startswith("is_"))]
                dice.bounds(text, self.figures | dict.fromkeys(more, 1))
        except TrackerError as error:
            yield f"{key}: {error}"

    def length(self, text: str, key: str) -> Faults:
        try:
            if rolled := durations.rolled_length(text):
                dice.bounds(rolled[0])
            elif text:
                durations.seconds(text)
        except TrackerError as error:
            yield f"{key}: {error}"

    def definition(self, definition: Definition, key: str) -> Faults:
        for other in (*definition.implies, *filter(None, [definition.again])):
            if other not in self.rules.effects:
                hint = did_you_mean(other, self.rules.effects)
                yield f"{key} leads to {quoted(other)}, which is not one of the effects.{hint}"
        yield from self.length(definition.lasts, f"{key}.lasts")
        for label in ("resist", "immune", "vuln"):
            try:
                read_defences(getattr(definition, label))
            except TrackerError as error:
                yield f"{key}.{label}: {error}"
        for number, modifier in enumerate(definition.modifiers, 1):
            yield from self.modifier(modifier, f"{key}.modifiers[{number}]")
        steps = [step for trigger in definition.triggers for step in trigger.do]
        for number, trigger in enumerate(definition.triggers, 1):
            where = f"{key}.triggers[{number}]"
            if (trigger.on == "time") != bool(trigger.every):
                yield f'{where} must have every, such as "1d", if it is on "time", and otherwise not.'
            try:
                if trigger.every and durations.seconds(trigger.every) < durations.MINUTE:
                    yield f'{where}.every must be at least 1m. For each round, use on = "turn-start".'
            except TrackerError as error:
                yield f"{where}.every: {error}"
            yield from self.steps(trigger.do, f"{where}.do", _set_by(steps))

    def modifier(self, modifier: RollModifier, key: str) -> Faults:
        narrowings = {
            "save": bonuses.save_names(self.rules),
            "check": ABILITIES,
            "skill": self.rules.mechanics.skills,
            "passive": self.rules.mechanics.skills,
        }
        for selector in modifier.to:
            head, _, narrowed = selector.partition(".")
            yield from _one_of(head, NARROWED if narrowed else SELECTORS, f"{key}.to")
            if narrowed and head in narrowings:
                yield from _one_of(narrowed, narrowings[head], f"{key}.to, after {head}.,")
        yield from self.formula(modifier.value or "?", f"{key}.value", ["count"])
        if dice.is_rolled(modifier.value) and any(selector in _FIXED for selector in modifier.to):
            yield f"{key}.value must be a formula without dice, since it changes a figure."

    def action(self, action: Action, key: str) -> Faults:
        known = [*action.rolls, *_set_by((*action.on_hit, *action.on_failure))]
        for name, formula in action.rolls.items():
            yield from self.formula(formula, f"{key}.rolls.{name}")
        yield from self.steps(action.on_hit, f"{key}.on-hit", known)
        yield from self.steps(action.on_failure, f"{key}.on-failure", known)

    def steps(self, steps: Iterable[Step], key: str, known: list[str]) -> Faults:
        names = [*STEP_VARIABLES, *self.counters, *known]
        for number, step in enumerate(steps, 1):
            where = f"{key}[{number}]"
            formulas = {
                **{
                    label: getattr(step, label)
                    for label in ("stay_at", "damage", "heal", "temp", "count", "drain", "dc")
                },
                **{f"let.{name}": formula for name, formula in step.let.items()},
                **{f"lose.{name}": formula for name, formula in step.lose.items()},
            }
            try:
                if step.test:
                    left, _, right = comparisons.read(step.test)
                    formulas["test"] = f"({left})-({right})"
                dice.bounds(step.each_round or "0")
            except TrackerError as error:
                yield f"{where}: {error}"
            for label, formula in formulas.items():
                yield from self.formula(formula, f"{where}.{label.replace('_', '-')}", names)
            yield from self.length(step.lasts, f"{where}.lasts")
            if step.save:
                yield from _one_of(step.save, bonuses.save_names(self.rules), f"{where}.save")
            if (step.passed or step.failed) and bool(step.test) == bool(step.save):
                yield f"{where} has passed or failed, so it must have either test or save."
            for label, inner in (
                ("one-of", step.one_of),
                ("passed", step.passed),
                ("failed", step.failed),
            ):
                yield from self.steps(inner, f"{where}.{label}", known)


def _set_by(steps: Iterable[Step]) -> list[str]:
    return [name for step in every_step(steps) for name in step.let]
