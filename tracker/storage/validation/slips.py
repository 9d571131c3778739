"""Refusing an effect's name that is one slip from a defined one. Any other is the GM's own."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.model.action import Action
from tracker.model.definition import Definition, Step
from tracker.model.ruleset import RuleSet
from tracker.notation.names import one_slip_apart
from tracker.notation.text import quoted
from tracker.rules.creatures import held
from tracker.storage.validation.formulas import Faults

_SHORTEST = 4  # Shorter words are too often one letter from another.


def slip_faults(rules: RuleSet) -> Faults:
    parts = [
        found
        for name in ("mechanics", "effects", "classes")
        for found in _within(getattr(rules, name), name)
    ]
    known = {*rules.effects, *rules.game.conditions}
    for _, part in parts:  # A step or an action can define what it gives.
        if isinstance(part, Step | Action) and part.effect:
            known.add((part.give if isinstance(part, Step) else part.name).lower())
    for path, part in parts:
        for key, name in _names_in(part):
            word = name.lower()
            if word in known or len(word) < _SHORTEST or held.defined_as(rules, name):
                continue
            if near := sorted(other for other in known if one_slip_apart(word, other)):
                yield (
                    f"{path}.{key} is {quoted(name)}, which is not one of the effects. Did you "
                    f'mean "{near[0]}"? If not, give it a table of its own under effects.'
                )


def _within(value: object, path: str) -> Iterator[tuple[str, Struct]]:
    """Each table in a value, with its key."""
    if isinstance(value, Struct):
        yield path, value
        for field in value.__struct_fields__:
            if (item := getattr(value, field)) and not isinstance(item, str | int):
                yield from _within(item, f"{path}.{field.replace('_', '-')}")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _within(item, f"{path}.{key}")
    elif isinstance(value, tuple):
        for number, item in enumerate(value, 1):
            if isinstance(item, Struct):
                yield from _within(item, f"{path}[{number}]")


def _names_in(part: Struct) -> Iterator[tuple[str, str]]:
    """Its keys that name an effect, each with that name."""
    if isinstance(part, Step):
        yield from (("give", part.give), ("end", part.end), ("part-of", part.part_of))
    elif isinstance(part, Action):
        yield "inflicts", part.inflicts
    elif isinstance(part, Definition):
        for key, names in (("ended-by", part.ended_by), ("immune-to", part.immune_to)):
            yield from ((f"{key}[{number}]", name) for number, name in enumerate(names, 1))
