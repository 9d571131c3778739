"""Refusing a rule set's mechanics, effects and classes where they would go wrong in play."""

from msgspec import to_builtins

from tracker.errors import TrackerError
from tracker.model.action import Action
from tracker.model.mechanics import CharacterClass, Mechanics
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.text import printable, quoted
from tracker.notation.values import ABILITIES, STEP_VARIABLES
from tracker.rules.actions.spelling_out import filled
from tracker.storage.validation.effects import Checker
from tracker.storage.validation.formulas import Faults, one_of
from tracker.storage.validation.slips import slip_faults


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
    yield from _mechanics_faults(checker, rules.mechanics)
    for name, known in rules.classes.items():
        yield from _class_faults(checker, known, f"classes.{name}")
    yield from slip_faults(rules)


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


def _mechanics_faults(checker: Checker, mechanics: Mechanics) -> Faults:
    for number, action in enumerate(mechanics.actions, 1):
        yield from checker.action(action, f"mechanics.actions[{number}]")
    if mechanics.spell_dc:
        yield from checker.figure(mechanics.spell_dc, "mechanics.spell-dc", ["casting"])
    yield from checker.figure(mechanics.form_hours, "mechanics.form-hours", ["count"])
    if mechanics.spell_attack:
        yield from checker.figure(mechanics.spell_attack, "mechanics.spell-attack", ["dc"])
    for name, formula in mechanics.spell_variables.items():
        try:
            dice.bounds(formula, dict.fromkeys(("level", "caster_level", "casting", "dc"), 1))
        except TrackerError as error:
            yield f"mechanics.spell-variables.{name}: {error}"
    for skill in (*mechanics.noticed_by, *mechanics.noticed_by.values()):
        yield from one_of(skill, mechanics.skills, "a skill in mechanics.noticed-by")
    for skill in mechanics.escapes:
        yield from one_of(skill, [*mechanics.skills, *ABILITIES], "one of mechanics.escapes")
    for save in (*mechanics.same_saves, *mechanics.same_saves.values()):
        yield from one_of(save, checker.saves, "a save in mechanics.same-saves")
    yield from checker.selectors(mechanics.initiative_counts_as, "mechanics.initiative-counts-as")
    yield from checker.selectors(mechanics.death_save_counts_as, "mechanics.death-save-counts-as")
    if name := mechanics.level_zero_class:
        yield from one_of(name, checker.rules.classes, "mechanics.level-zero-class")
    if mechanics.monster_class:
        yield from one_of(mechanics.monster_class, checker.rules.classes, "mechanics.monster-class")


def _class_faults(checker: Checker, known: CharacterClass, key: str) -> Faults:
    for save in known.proficient_saves:
        yield from one_of(save, checker.saves, f"one of {key}.proficient-saves")
    for save, by_level in known.saves.items():
        yield from one_of(save, checker.saves, f"a key of {key}.saves")
        if not by_level:
            yield f"{key}.saves.{save} is empty, but must have a figure for level 1."
    for label, feature in known.features.items():
        where = f"{key}.features.{label}"
        if not feature.uses:
            yield f"{where}.uses is empty, but must have a figure for level 1."
        elif isinstance(feature.uses, str):
            yield from checker.figure(feature.uses, f"{where}.uses", ["count"])
        if feature.action:
            yield from _class_action_faults(checker, feature.action, f"{where}.action")


def _class_action_faults(checker: Checker, action: Action, key: str) -> Faults:
    try:
        action = filled(action, dict.fromkeys((*checker.figures, "count"), 20))
    except TrackerError as error:
        yield f"{key}: {error}"
        return
    yield from checker.action(action, key)
