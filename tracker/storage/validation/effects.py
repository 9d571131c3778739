"""Refusing effects, actions and their steps that would go wrong in play."""

import re
from collections.abc import Iterable

from tracker.errors import TrackerError
from tracker.model.action import INDEFINITE, Action
from tracker.model.definition import (
    Definition,
    Step,
    Trigger,
    every_step,
)
from tracker.notation import comparisons, durations
from tracker.notation.defences import read_defences
from tracker.notation.names import did_you_mean
from tracker.notation.text import quoted
from tracker.notation.values import STEP_VARIABLES
from tracker.storage.validation.formulas import Faults, circumstances, one_of
from tracker.storage.validation.modifiers import ModifierChecker

MAX_WEIGHT = 1000  # Of a whole table.
_AMOUNTS = (
    *("stay_at", "damage", "revive", "heal", "temp", "deflect"),
    *("count", "drain", "dc", "uses"),
)
_OF_AN_EFFECT = ("effect", "count", "each_round", "lasts", "until", "save_ends", "escape")


class Checker(ModifierChecker):
    def definition(self, definition: Definition, key: str) -> Faults:
        leads = [("implies", other) for other in definition.implies]
        for label, other in leads + ([("again", definition.again)] if definition.again else []):
            if other not in self.rules.effects:
                hint = did_you_mean(other, self.rules.effects)
                yield f"{key}.{label} names {quoted(other)}, which is not one of the effects.{hint}"
        yield from self.length(definition.lasts, f"{key}.lasts")
        for label in ("resist", "immune", "vuln"):
            try:
                read_defences(getattr(definition, label))
            except TrackerError as error:
                yield f"{key}.{label}: {error}"
        for name in (*definition.immune_to, *definition.immune_to_spells):
            if name != name.lower():
                yield f"{key}.immune-to has {quoted(name)}, but a name must be in small letters."
        for number, modifier in enumerate(definition.modifiers, 1):
            yield from self.modifier(modifier, f"{key}.modifiers[{number}]")
            yield from self.idle_modifier(modifier, f"{key}.modifiers[{number}]")
        for number, trigger in enumerate(definition.triggers, 1):
            yield from self.trigger(trigger, f"{key}.triggers[{number}]")

    def trigger(self, trigger: Trigger, key: str) -> Faults:
        if (trigger.on == "time") != bool(trigger.every):
            yield f'{key} must have every, such as "1d", if it is on "time", and otherwise not.'
        if trigger.resting and trigger.on != "time":
            yield f'{key}.resting works only on "time".'
        try:
            if trigger.every and durations.seconds(trigger.every) < durations.MINUTE:
                yield f'{key}.every must be at least 1m. For each round, use on = "turn-start".'
        except TrackerError as error:
            yield f"{key}.every: {error}"
        if trigger.on != "falling" and any(step.stay_at for step in every_step(trigger.do)):
            yield f'{key} has a step with stay-at, so it must be on "falling".'
        yield from circumstances(trigger.when, f"{key}.when")
        yield from self.steps(trigger.do, f"{key}.do", set())

    def action(self, action: Action, key: str) -> Faults:
        if not action.name.strip():
            yield f'{key}.name is empty, but must be a name, such as "Shove".'
        if action.save:
            yield from one_of(action.save.ability, self.saves, f"{key}.save.ability")
        for number, part in enumerate(action.damage, 1):
            where = f"{key}.damage[{number}]"
            yield from self.plain_dice(part.dice, f"{where}.dice")
            if part.save:
                yield from one_of(part.save.ability, self.saves, f"{where}.save.ability")
        for name, formula in action.rolls.items():
            yield from self.formula(formula, f"{key}.rolls.{name}")
        yield from self.figure(action.dc or "0", f"{key}.dc", ["count"])
        yield from self.figure(action.bonus or "0", f"{key}.bonus", ["count"])
        for number, modifier in enumerate(action.save_modifiers, 1):
            yield from self.modifier(modifier, f"{key}.save-modifiers[{number}]")
        known = set(action.rolls)
        yield from self.steps(action.on_hit, f"{key}.on-hit", known)
        yield from self.steps(action.on_success, f"{key}.on-success", set(known))
        yield from self.steps(action.on_failure, f"{key}.on-failure", known)
        yield from circumstances(action.only_if, f"{key}.only-if")
        for label in ("times", "targets", "heal"):
            yield from self.plain_dice(getattr(action, label) or "1", f"{key}.{label}")
        yield from self.length("" if action.lasts == INDEFINITE else action.lasts, f"{key}.lasts")
        yield from self.length(action.cooldown, f"{key}.cooldown")
        if action.effect:
            yield from self.definition(action.effect, f"{key}.effect")

    def steps(self, steps: Iterable[Step], key: str, known: set[str]) -> Faults:
        """`known` gains the variables that these steps are sure to set."""
        for number, step in enumerate(steps, 1):
            yield from self._step(step, f"{key}[{number}]", known)

    def _step(self, step: Step, key: str, known: set[str]) -> Faults:
        yield from self._formulas(step, key, known)
        yield from self._giving(step, key)
        if (weight := sum(row.weight for row in step.one_of)) > MAX_WEIGHT:
            yield f"{key}.one-of has weights of {weight:,} in all. The limit is {MAX_WEIGHT:,}."
        after_rows = [set(known) for _ in step.one_of]
        for number, (row, after) in enumerate(zip(step.one_of, after_rows, strict=True), 1):
            yield from self._step(row, f"{key}.one-of[{number}]", after)
        if after_rows:
            known |= set.intersection(*after_rows)
        yield from self._branches(step, key, known)

    def _formulas(self, step: Step, key: str, known: set[str]) -> Faults:
        def check(text: str, label: str) -> Faults:
            asked = re.findall("(?:is|immune)_[a-z_]+|[a-z]+_damage", text.lower())
            names = [*STEP_VARIABLES, "other_cmb", *self.counters, *known, *asked]
            return self.formula(text, f"{key}.{label}", names)

        for name, text in step.let.items():
            if not re.fullmatch("[a-z_]+", name):
                yield f"{key}.let sets {quoted(name)}, but a variable has only a to z and _."
            yield from check(text, f"let.{name}")
            known.add(name)
        for label in _AMOUNTS:
            if text := getattr(step, label):
                yield from check(text, label.replace("_", "-"))
        if step.lift and step.lift.up_to:
            yield from check(step.lift.up_to, "lift.up-to")
        if step.restore and step.restore.points:
            yield from check(step.restore.points, "restore.points")
        for name, text in step.lose.items():
            yield from check(text, f"lose.{name}")
        try:
            for side in comparisons.read(step.test)[::2] if step.test else ():
                yield from check(side, "test")
        except TrackerError as error:
            yield f"{key}.test: {error}"

    def _giving(self, step: Step, key: str) -> Faults:
        if not (step.give.strip() or step.drain or step.lose):
            for label in _OF_AN_EFFECT:
                if getattr(step, label):
                    spelt = label.replace("_", "-")
                    yield f"{key} has {spelt}, so it must have give, drain or lose."
        if step.give and not step.give.strip():
            yield f"{key}.give is blank, but must be the name of an effect."
        name = step.give.lower()
        if name != step.give and name.replace(" ", "_") in self.counters:
            yield f"{key}.give is {quoted(step.give)}, but must be {quoted(name)}."
        yield from self.plain_dice(step.each_round or "0", f"{key}.each-round")
        yield from self.length(step.lasts, f"{key}.lasts")
        yield from self.formula(str(step.escape), f"{key}.escape")
        if step.effect:
            yield from self.definition(step.effect, f"{key}.effect")
        if step.save_ends:
            yield from one_of(step.save_ends.ability, self.saves, f"{key}.save-ends.ability")

    def _branches(self, step: Step, key: str, known: set[str]) -> Faults:
        if step.test and step.save:
            yield f"{key} has both test and save. Put one of them in a step of its own."
        if (step.passed or step.failed) and not (step.test or step.save):
            yield f"{key} has passed or failed, so it must have either test or save."
        if step.save:
            yield from one_of(step.save, self.saves, f"{key}.save")
            if step.dc in ("", "0") and not self.rules.mechanics.saves_are_targets:
                yield f'{key} has save, so it must have dc, such as "15" or "5+damage".'
        if_passed, if_failed = set(known), set(known)
        yield from self.steps(step.passed, f"{key}.passed", if_passed)
        yield from self.steps(step.failed, f"{key}.failed", if_failed)
        known |= if_passed & if_failed
