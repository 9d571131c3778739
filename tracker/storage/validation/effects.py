"""Refusing effects, triggers and classes that would go wrong in play."""

import re
from collections.abc import Iterable, Iterator

from msgspec import to_builtins

from tracker.errors import TrackerError
from tracker.model.action import INDEFINITE, Action
from tracker.model.creature import blank_creature
from tracker.model.definition import (
    NARROWED,
    SELECTORS,
    Definition,
    Mode,
    RollModifier,
    Step,
    Trigger,
    every_step,
)
from tracker.model.mechanics import CharacterClass, Mechanics
from tracker.model.ruleset import RuleSet
from tracker.notation import comparisons, dice, durations
from tracker.notation.defences import read_defences
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, printable, quoted
from tracker.notation.values import ABILITIES, STEP_VARIABLES
from tracker.rules.creatures import bonuses, figures

Faults = Iterator[str]
MAX_WEIGHT = 1000  # Of a whole table.
_FIXED = ("ac", "max-hp", "cmd", "passive", *ABILITIES)  # Figures, to which no dice can add.
_ATTACKS = ("attack", "attacks-against", "cmb")
_TESTS = ("save", "check", "skill", "death-save")
_D20S = (*_ATTACKS, *_TESTS, "passive", "initiative")
_WORKS_ON: dict[Mode, tuple[str, ...]] = {
    "advantage": _D20S,
    "disadvantage": _D20S,
    "no-advantage": _D20S,
    "fail": _TESTS,
    "hits": _ATTACKS,
    "critical": _ATTACKS,
    "no-critical": _ATTACKS,
    "critical-from": _ATTACKS,
    "miss-chance": _ATTACKS,
    "no-dex": ("ac", "cmd", *_ATTACKS),
    "keeps-dex": ("ac", "cmd"),
    "none-on-save": ("save",),
    "half-on-failure": ("save",),
    "set": _FIXED,
    "base": _FIXED,
    "at-least": (*_FIXED, "damage"),
}
_AMOUNTS = ("stay_at", "damage", "revive", "heal", "temp", "count", "drain", "dc")
_OF_AN_EFFECT = ("effect", "count", "each_round", "lasts", "until", "save_ends", "escape")


def effect_faults(rules: RuleSet) -> Faults:
    checker = Checker(rules)
    for part in ("mechanics", "effects", "classes"):
        yield from _control_characters(to_builtins(getattr(rules, part)), part)
    for key, names in (
        ("effects", rules.effects),
        ("classes", rules.classes),
        ("mechanics.skills", rules.mechanics.skills),
    ):
        for name in names:
            if not name.strip() or name != name.lower():
                yield f"{key} has the name {quoted(name)}, but a name must be in small letters."
    for name in checker.counters:
        if name in checker.figures or name in STEP_VARIABLES:
            yield f"effects.{name} is a counter, so it needs a name that no variable has."
    for name, definition in rules.effects.items():
        yield from checker.definition(definition, f"effects.{name}")
        yield from _endless_worsening(rules, name)
    yield from checker.mechanics(rules.mechanics)
    for name, known in rules.classes.items():
        yield from checker.character_class(known, f"classes.{name}")


def _control_characters(value: object, key: str) -> Faults:
    if isinstance(value, str) and printable(value) != value:
        yield f"{key} has a control character in it."
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _control_characters(name, f"a key of {key}")
            yield from _control_characters(item, f"{key}.{name}")
    elif isinstance(value, list | tuple):
        for number, item in enumerate(value, 1):
            if not isinstance(item, int):
                yield from _control_characters(item, f"{key}[{number}]")


def _endless_worsening(rules: RuleSet, name: str) -> Faults:
    chain = [name]
    while (worse := rules.effects[chain[-1]].again) in rules.effects and worse not in chain:
        chain.append(worse)
    if worse == name:
        circle = " → ".join([*chain, name])
        yield f"effects.{name}.again goes round ({circle}), but must end at an effect without it."


def _one_of(word: str, allowed: Iterable[str], key: str) -> Faults:
    if word not in (choices := list(allowed)):
        hint = did_you_mean(word, choices)
        wanted = listed(choices, "or", most=40) or "left out, since these rules have none"
        yield f"{key} is {quoted(word)}, but must be {wanted}.{hint}"


def _circumstances(clauses: Iterable[str], key: str) -> Faults:
    """The words themselves are free, since `with=` can turn on any."""
    for clause in clauses:
        for word in clause.removeprefix("not ").split(" or "):
            is_word = re.fullmatch(r"(self:|other:)?[^:\s]([^:]*[^:\s])?", word)
            if not is_word or word != word.lower() or word.startswith("not "):
                yield (
                    f"{key} has {quoted(clause)}, but takes words in small letters, such as "
                    '"melee", "not fire or acid", "self:hurt" or "other:undead".'
                )


def _divides_by_a_variable(node: dice.Node) -> bool:
    if not isinstance(node, dice.Operation):
        return False
    here = node.sign == "/" and bool(dice.names(node.right))
    return here or _divides_by_a_variable(node.left) or _divides_by_a_variable(node.right)


class Checker:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.figures = dict(figures.variables(rules, blank_creature("")))
        self.counters = [name.replace(" ", "_") for name, d in rules.effects.items() if d.counter]
        self.saves = bonuses.save_names(rules)

    def formula(self, text: str, key: str, more: Iterable[str] = ()) -> Faults:
        try:
            if _divides_by_a_variable(dice.parse(text)):
                yield f"{key} divides by a variable, which could be 0. Divide only by numbers."
                return
            low, high = dice.bounds(text, self.figures | dict.fromkeys(more, 1))
            if max(-low, high) > dice.MAX_NUMBER:
                yield f"{key} can come to more than {dice.MAX_NUMBER:,}, the limit."
        except TrackerError as error:
            yield f"{key}: {error}"

    def figure(self, text: str, key: str, more: Iterable[str]) -> Faults:
        if faults := list(self.formula(text, key, more)):
            yield from faults
        elif dice.is_rolled(text):
            yield f"{key} must be a formula without dice, since it is a fixed figure."

    def plain_dice(self, text: str, key: str) -> Faults:
        try:
            dice.bounds(text)
        except TrackerError as error:
            yield f"{key}: {error}"

    def length(self, text: str, key: str) -> Faults:
        try:
            if rolled := durations.rolled_length(text):
                durations.seconds(f"{max(1, dice.bounds(rolled[0])[1])} {rolled[1]}")
            elif text:
                durations.seconds(text)
        except TrackerError as error:
            yield f"{key}: {error}"

    def mechanics(self, mechanics: Mechanics) -> Faults:
        for number, action in enumerate(mechanics.actions, 1):
            yield from self.action(action, f"mechanics.actions[{number}]")
        if mechanics.spell_dc:
            yield from self.figure(mechanics.spell_dc, "mechanics.spell-dc", ["casting"])
        if mechanics.spell_attack:
            yield from self.figure(mechanics.spell_attack, "mechanics.spell-attack", ["dc"])
        for name, formula in mechanics.spell_variables.items():
            try:
                dice.bounds(formula, dict.fromkeys(("level", "caster_level", "casting", "dc"), 1))
            except TrackerError as error:
                yield f"mechanics.spell-variables.{name}: {error}"
        for skill in (*mechanics.noticed_by, *mechanics.noticed_by.values()):
            yield from _one_of(skill, mechanics.skills, "a skill in mechanics.noticed-by")
        for skill in mechanics.escapes:
            yield from _one_of(skill, [*mechanics.skills, *ABILITIES], "one of mechanics.escapes")
        for save in (*mechanics.same_saves, *mechanics.same_saves.values()):
            yield from _one_of(save, self.saves, "a save in mechanics.same-saves")
        yield from self.selectors(mechanics.initiative_counts_as, "mechanics.initiative-counts-as")
        yield from self.selectors(mechanics.death_save_counts_as, "mechanics.death-save-counts-as")
        if mechanics.monster_class:
            yield from _one_of(
                mechanics.monster_class, self.rules.classes, "mechanics.monster-class"
            )

    def character_class(self, known: CharacterClass, key: str) -> Faults:
        for save in known.proficient_saves:
            yield from _one_of(save, self.saves, f"one of {key}.proficient-saves")
        for save, by_level in known.saves.items():
            yield from _one_of(save, self.saves, f"a key of {key}.saves")
            if not by_level:
                yield f"{key}.saves.{save} is empty, but must have a figure for level 1."
        for label, feature in known.features.items():
            where = f"{key}.features.{label}"
            if not feature.uses:
                yield f"{where}.uses is empty, but must have a figure for level 1."
            elif isinstance(feature.uses, str):
                yield from self.figure(feature.uses, f"{where}.uses", ["count"])
            if feature.action:
                yield from self.action(feature.action, f"{where}.action")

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
        for name in definition.immune_to:
            if name != name.lower():
                yield f"{key}.immune-to has {quoted(name)}, but a name must be in small letters."
        for number, modifier in enumerate(definition.modifiers, 1):
            yield from self.modifier(modifier, f"{key}.modifiers[{number}]")
            yield from self._idle_modifier(modifier, f"{key}.modifiers[{number}]")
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
        yield from _circumstances(trigger.when, f"{key}.when")
        yield from self.steps(trigger.do, f"{key}.do", set())

    def selectors(self, selectors: Iterable[str], key: str) -> Faults:
        narrowings = {
            "save": self.saves,
            "check": ABILITIES,
            "skill": self.rules.mechanics.skills,
            "passive": self.rules.mechanics.skills,
        }
        for selector in selectors:
            head, dot, narrowed = selector.partition(".")
            if not dot:
                yield from _one_of(head, SELECTORS, key)
            elif head in narrowings:
                yield from _one_of(narrowed, narrowings[head], f'{key}, after "{head}.",')
            else:
                yield from _one_of(head, NARROWED, f"{key}, before the dot,")

    def modifier(self, modifier: RollModifier, key: str) -> Faults:
        yield from self.selectors(modifier.to, f"{key}.to")
        yield from _circumstances(modifier.when, f"{key}.when")
        if modifier.mode != "add" or any(to.partition(".")[0] in _FIXED for to in modifier.to):
            yield from self.figure(modifier.value, f"{key}.value", ["count"])
        else:
            yield from self.formula(modifier.value, f"{key}.value", ["count"])

    def _idle_modifier(self, modifier: RollModifier, key: str) -> Faults:
        """One that could never do anything."""
        allowed = _WORKS_ON.get(modifier.mode, SELECTORS)
        if not any(selector.partition(".")[0] in allowed for selector in modifier.to):
            wanted = listed(allowed, "or", most=40)
            yield f'{key}.to must name {wanted}, since its mode is "{modifier.mode}".'
        if modifier.to_count is not None and modifier.to_count < modifier.from_count:
            yield f"{key}.to-count must be at least its from-count, {modifier.from_count}."

    def action(self, action: Action, key: str) -> Faults:
        if not action.name.strip():
            yield f'{key}.name is empty, but must be a name, such as "Shove".'
        if action.save:
            yield from _one_of(action.save.ability, self.saves, f"{key}.save.ability")
        for number, part in enumerate(action.damage, 1):
            where = f"{key}.damage[{number}]"
            yield from self.plain_dice(part.dice, f"{where}.dice")
            if part.save:
                yield from _one_of(part.save.ability, self.saves, f"{where}.save.ability")
        for name, formula in action.rolls.items():
            yield from self.formula(formula, f"{key}.rolls.{name}")
        known = set(action.rolls)
        yield from self.steps(action.on_hit, f"{key}.on-hit", known)
        yield from self.steps(action.on_success, f"{key}.on-success", set(known))
        yield from self.steps(action.on_failure, f"{key}.on-failure", known)
        yield from _circumstances(action.only_if, f"{key}.only-if")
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
            names = [*STEP_VARIABLES, *self.counters, *known, *asked]
            return self.formula(text, f"{key}.{label}", names)

        for name, text in step.let.items():
            if not re.fullmatch("[a-z_]+", name):
                yield f"{key}.let sets {quoted(name)}, but a variable has only a to z and _."
            yield from check(text, f"let.{name}")
            known.add(name)
        for label in _AMOUNTS:
            if text := getattr(step, label):
                yield from check(text, label.replace("_", "-"))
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
            yield from _one_of(step.save_ends.ability, self.saves, f"{key}.save-ends.ability")

    def _branches(self, step: Step, key: str, known: set[str]) -> Faults:
        if step.test and step.save:
            yield f"{key} has both test and save. Put one of them in a step of its own."
        if (step.passed or step.failed) and not (step.test or step.save):
            yield f"{key} has passed or failed, so it must have either test or save."
        if step.save:
            yield from _one_of(step.save, self.saves, f"{key}.save")
            if step.dc in ("", "0") and not self.rules.mechanics.saves_are_targets:
                yield f'{key} has save, so it must have dc, such as "15" or "5+damage".'
        if_passed, if_failed = set(known), set(known)
        yield from self.steps(step.passed, f"{key}.passed", if_passed)
        yield from self.steps(step.failed, f"{key}.failed", if_failed)
        known |= if_passed & if_failed
