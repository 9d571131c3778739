"""Refusing modifiers that would go wrong in play, or do nothing."""

from collections.abc import Iterable

from tracker.model.definition import (
    NARROWED,
    SELECTORS,
    Mode,
    RollModifier,
)
from tracker.notation.text import listed
from tracker.notation.values import ABILITIES
from tracker.storage.validation.formulas import Faults, FormulaChecker, circumstances, one_of

# Figures, to which no dice can add.
_FIXED = (
    *("ac", "touch", "max-hp", "cmd", "passive", "morale", "spell-dc", "caster-level"),
    *ABILITIES,
)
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
    "times": ("damage",),
    "set": (*_FIXED, "initiative"),
    "base": _FIXED,
    "at-least": (*_FIXED, "damage"),
}


class ModifierChecker(FormulaChecker):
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
                yield from one_of(head, SELECTORS, key)
            elif head in narrowings:
                yield from one_of(narrowed, narrowings[head], f'{key}, after "{head}.",')
            else:
                yield from one_of(head, NARROWED, f"{key}, before the dot,")

    def modifier(self, modifier: RollModifier, key: str) -> Faults:
        yield from self.selectors(modifier.to, f"{key}.to")
        yield from circumstances(modifier.when, f"{key}.when")
        if modifier.mode != "add" or any(to.partition(".")[0] in _FIXED for to in modifier.to):
            yield from self.figure(modifier.value, f"{key}.value", ["count"])
        else:
            yield from self.formula(modifier.value, f"{key}.value", ["count"])

    def idle_modifier(self, modifier: RollModifier, key: str) -> Faults:
        """One that could never do anything."""
        allowed = _WORKS_ON.get(modifier.mode, SELECTORS)
        if not any(selector.partition(".")[0] in allowed for selector in modifier.to):
            wanted = listed(allowed, "or", most=40)
            yield f'{key}.to must name {wanted}, since its mode is "{modifier.mode}".'
        if modifier.to_count is not None and modifier.to_count < modifier.from_count:
            yield f"{key}.to-count must be at least its from-count, {modifier.from_count}."
