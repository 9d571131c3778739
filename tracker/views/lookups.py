"""What can be looked up without touching the table: conditions, traits, spells and monsters."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tracker.model.action import Action, Spell
from tracker.model.definition import every_step
from tracker.model.ruleset import RuleSet
from tracker.notation import dice
from tracker.notation.ranking import NameIndex
from tracker.rules.actions import spelling_out
from tracker.rules.creatures import held
from tracker.views import stat_block
from tracker.views.phrases.actions import action_text, figure_list
from tracker.views.phrases.formulas import in_words
from tracker.views.phrases.steps import definition_text, phrases

if TYPE_CHECKING:
    from tracker.content.monsters.bestiary import Bestiary


class Topic(NamedTuple):
    name: str
    kind: str
    lines: Callable[[], list[str]]  # Its name first.


def topics(rules: RuleSet, bestiary: "Bestiary") -> Iterator[Topic]:
    game = rules.game.name

    def spell(name: str) -> list[str]:
        return spell_lines(bestiary.spells.find(game, name), rules)

    def monster(name: str) -> list[str]:
        return stat_block.lines(bestiary.find(game, name), rules)

    spell_names = set()
    for listing in bestiary.spells.listings(game):
        spell_names.add(listing.name.lower())
        yield Topic(listing.name, "spell", partial(spell, listing.name))
    for name, definition in rules.effects.items():
        if name not in spell_names and definition.about:
            yield Topic(name, definition.kind, partial(effect_lines, rules, name))
    for listing in bestiary.listings(game):
        yield Topic(listing.name, "monster", partial(monster, listing.name))


class TopicIndex:
    """All topics by name. Making it is slow, so it is kept until the rules or library change."""

    def __init__(self) -> None:
        self._basis: object = None
        self._topics: list[Topic] = []
        self._names = NameIndex([])

    def bring_up_to_date(self, rules: RuleSet, bestiary: "Bestiary") -> None:
        game = rules.game.name
        basis = rules, [*bestiary.spells.listings(game)], [*bestiary.listings(game)]
        if basis != self._basis:
            self._basis, self._topics = basis, list(topics(rules, bestiary))
            self._names = NameIndex([topic.name for topic in self._topics])

    def search(self, text: str, most: int) -> list[Topic]:
        places = dict.fromkeys(islice(self._names.close_matches(text), most))
        return [self._topics[place] for place in places]


def pages(rules: RuleSet, bestiary: "Bestiary", name: str) -> list[list[str]]:
    """One for each thing that has this whole name."""
    game, found = rules.game.name, []
    if spell := bestiary.spells.named(game, name):
        found.append(spell_lines(spell, rules))
    defined = held.defined_as(rules, name)
    if defined and not (found and rules.effects[defined].about in found[0]):
        found.append(effect_lines(rules, defined))
    if monster := bestiary.named(game, name):
        found.append(stat_block.lines(monster, rules))
    return found


def effect_lines(rules: RuleSet, name: str) -> list[str]:
    """With each condition that it brings."""
    lines, workings = [name.capitalize()], []
    for each in sorted(held.expanded(rules, [held.Root(name)]), key=lambda e: e.name != name):
        lead = "" if each.name == name else f"{each.name.capitalize()}: "
        lines.append(each.definition.about and f"{lead}{each.definition.about}")
        workings.append(definition_text(replace(each.definition, implies=()), each.name))
    applied = in_words(phrases(workings, "; ")).rstrip(".")
    return list(filter(None, [*lines, applied and f"Applied for you. {_opening(applied)}."]))


def spell_lines(spell: Spell, rules: RuleSet) -> list[str]:
    classes = (
        f"{name} {spell.levels[name]}" if name in spell.levels else name for name in spell.classes
    )
    casting = [spell.time or spell.kind, "ritual" if spell.ritual else "", spell.components]
    school = f"Level {spell.level} {spell.school}".strip()
    lines = [
        spell.name,
        f"{school} ({', '.join(classes)})" if spell.classes else school,
        f"Casting: {', '.join(filter(None, casting))}",
        _opening(action_text(_at(spell, rules, spell.level, 1))),
        _own_reminder(spell, rules),
        *_higher(spell, rules),
        spell.text,
    ]
    return list(filter(None, lines))


def spell_text(spell: Spell, as_cast: Action, rules: RuleSet) -> str:
    """All that a caster needs, in one paragraph."""
    takes = f"Takes {spell.time} to cast. " if spell.time[:1].isdecimal() else ""
    return f"{takes}{action_text(as_cast)} {_own_reminder(spell, rules)}".strip()


def _own_reminder(spell: Spell, rules: RuleSet) -> str:
    """That of the effect of its own name, if it gives one that the rules define."""
    steps = every_step(spelling_out.with_steps(rules, spell).steps)
    is_the_rules = any(step.give == spell.name.lower() and not step.effect for step in steps)
    effect = held.definition_of(rules, spell.name) if is_the_rules else None
    return effect.about if effect else ""


def _at(spell: Spell, rules: RuleSet, slot: int, level: int) -> Spell:
    """Only what depends on the caster is left as a formula."""
    formulas = rules.mechanics.spell_variables
    by_level = {
        name: dice.average(formula, {"level": level})
        for name, formula in formulas.items()
        if dice.names(dice.parse(formula)) == ["level"]
    }
    return spelling_out.partly_filled(spell, {"slot": slot} | by_level)


def _parts(action: Action) -> list[str]:
    later = _parts(action.later) if action.later else []
    return [
        *figure_list(action),
        *later,
        *re.split(r"(?<=[.]) (?=[A-Z])", in_words(action.about)),
    ]


def _higher(spell: Spell, rules: RuleSet) -> Iterator[str]:
    """What changes with the slot, or with the caster's own level."""
    if "slot" in (spelling_out.variables_in(spell) or ()):
        rungs = [(f"Slot {slot}", slot, 1) for slot in range(spell.level + 1, 10)]
    else:
        rungs = [(f"From level {level}", spell.level, level) for level in range(2, 21)]
    shown, changes = _parts(_at(spell, rules, spell.level, 1)), []
    for label, slot, level in rungs if spelling_out.variables_in(spell) else ():
        parts = _parts(_at(spell, rules, slot, level))
        if new := [part for part in dict.fromkeys(parts) if part not in shown]:
            changes.append(f"{label}: {', '.join(new).rstrip('.')}.")
            shown = parts
    yield " ".join([*changes[:2], "And so on."] if _rise_evenly(changes) else changes)


def _rise_evenly(changes: list[str]) -> bool:
    """Whether the first two of many tell the rest."""
    if len(changes) < 4 or len({re.sub("[0-9]+", "", change) for change in changes}) > 1:
        return False
    figures = [[int(n) for n in re.findall("[0-9]+", change)] for change in changes]
    steps = {tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(figures)}
    return len(steps) == 1 and changes[-1].startswith("Slot 9")


def _opening(text: str) -> str:
    return text if re.match("d[0-9]", text) else text[:1].upper() + text[1:]
