"""Checking the small parts of rules: formulas, lengths of time, and words from a list."""

import re
from collections.abc import Iterable, Iterator

from tracker.errors import TrackerError
from tracker.model.creature import blank_creature
from tracker.model.ruleset import RuleSet
from tracker.notation import dice, durations
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted
from tracker.rules.creatures import bonuses, figures

Faults = Iterator[str]


def one_of(word: str, allowed: Iterable[str], key: str) -> Faults:
    if word not in (choices := list(allowed)):
        hint = did_you_mean(word, choices)
        wanted = listed(choices, "or", most=40) or "left out, since these rules have none"
        yield f"{key} is {quoted(word)}, but must be {wanted}.{hint}"


def circumstances(clauses: Iterable[str], key: str) -> Faults:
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


class FormulaChecker:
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
