"""Rolls and their reasons in words, and what changes a creature's rolls."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.definition import RollModifier
from tracker.model.events.rolls import D20, Part
from tracker.model.ruleset import DESCENDING_FROM, RuleSet
from tracker.notation import dice
from tracker.notation.defences import Defence, Defences
from tracker.notation.text import listed
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import armour, figures, held, modifiers
from tracker.rules.creatures.held import Held
from tracker.rules.creatures.modifiers import Applied
from tracker.views.phrases.circumstances import when_text
from tracker.views.phrases.formulas import formula_words

_SELECTORS = {
    "attack": "Attacks",
    "attacks-against": "Attacks on it",
    "ac": "AC",
    "save": "Saves",
    "check": "Checks",
    "skill": "Skills",
    "max-hp": "Maximum HP",
    "death-save": "Death saves",
    "touch": "Touch AC",
    "cmb": "CMB",
    "cmd": "CMD",
    "spell-dc": "Spell DC",
    "caster-level": "Caster level",
}
_OTHERS = {
    "attack": "the target",
    "damage": "the target",
    "check": "the other",
    "skill": "the other",
}
_MODES = {
    "fail": "always fail",
    "hits": "hit without a roll",
    "critical": "hits are critical",
    "no-critical": "no critical hits",
    "no-dex": "no Dex bonus",
    "keeps-dex": "keeps its Dex bonus",
    "none-on-save": "no damage on a success",
    "half-on-failure": "half damage on a failure",
    "no-advantage": "no advantage",
    "critical-from": "critical from {}",
    "miss-chance": "{}% miss chance",
    "times": "×{}",
    "set": "set to {}",
    "at-least": "at least {}",
    "base": "{} before bonuses",
}


def parts_text(parts: Iterable[Part]) -> str:
    """With a leading space."""
    words = ((f"{part.value:+}", part.name, part.dice and f"({part.dice})") for part in parts)
    return "".join(" " + " ".join(filter(None, each)) for each in words)


def sums(roll: D20) -> str:
    """`15+4 = 19`, or `16, 3 (advantage: paralyzed) +2 -2 shaken = 16`."""
    ways = {"advantage": roll.advantage, "disadvantage": roll.disadvantage}
    reasons = [
        f"{way}: {', '.join(causes)}" if causes else way
        for way, causes in ways.items()
        if causes is not None
    ]
    faces = ", ".join(map(str, sorted(roll.faces, key=lambda face: face != roll.face)))
    why = f" ({' cancels '.join(reasons)}) " if reasons else ""
    return f"{faces}{why}{roll.base:+}{parts_text(roll.parts)} = {roll.total}"


def ac_figure(rules: RuleSet, ac: int) -> str:
    return f"{DESCENDING_FROM - ac} [{ac}]" if rules.game.low_ac_descends else str(ac)


def ac_text(state: Campaign, creature: Creature) -> str:
    """`AC 16` as it is now; empty if it is not known."""
    ac = armour.armour_class(state, creature)
    return "" if ac is None else f"AC {ac_figure(state.rules, ac)}"


def selector_text(selector: str) -> str:
    head, _, narrowed = selector.partition(".")
    if narrowed:
        return narrowed.title() + ("" if head == "skill" else f" {head}s")
    return _SELECTORS.get(head, head.title())


def selectors_text(selectors: Iterable[str]) -> str:
    """`Attacks, Str and Dex saves`."""
    names = [selector_text(selector).partition(" ") for selector in dict.fromkeys(selectors)]
    words = []
    for (first, _, rest), after in zip_longest(names, names[1:]):
        is_shared = after and rest in ("saves", "checks") and after[2] == rest and first != "Death"
        words.append(first if is_shared else f"{first} {rest}".strip())
    nouns = {word for word in _SELECTORS.values() if not word.isupper()}
    nouns |= {"Damage", "Initiative", "Morale"}
    return listed(
        [*words[:1], *(word[0].lower() + word[1:] if word in nouns else word for word in words[1:])]
    )


def modifier_text(modifier: RollModifier, value: str = "") -> str:
    value, roll = value or modifier.value, modifier.to[0].partition(".")[0]
    if modifier.mode == "add":
        sign = "" if value[0] in "+-" else "+"
        text = f"{sign}{formula_words(value)} {modifier.damage_type}".strip()
    elif modifier.mode == "miss-chance" and value == "100":
        if len(modifier.when) == 1 and modifier.when[0].isalpha():
            return f"no {modifier.when[0]} succeeds"
        text = "always miss"
    else:
        text = _MODES.get(modifier.mode, modifier.mode).format(formula_words(value))
    when = when_text(modifier.when, _OTHERS.get(roll, "the attacker"), is_save=roll == "save")
    if modifier.qualities and value == "0":
        return f"counts as {listed(modifier.qualities)} {when}".strip()
    counts_as = f" (counts as {listed(modifier.qualities)})" if modifier.qualities else ""
    if modifier.qualities == ("spell",):
        counts_as = ", past any DR"
    return f"{text} {when}".strip() + counts_as


def _as_it_stands(
    rules: RuleSet, creature: Creature, each: Held, modifier: RollModifier
) -> RollModifier | None:
    """Without the circumstances that are the creature's own; None if those rule it out."""
    own = [
        clause
        for clause in modifier.when
        if clause.removeprefix("not ").startswith("self:") and "other:" not in clause
    ]
    if not modifier.applies_at(each.count) or held.is_replaced(each, modifier):
        return None
    if not modifiers.all_hold(rules, own, creature, each, modifiers.PLAIN):
        return None
    # Its own name among the alternatives is only there for `with=`.
    others = (c.removesuffix(f" or {each.name}") for c in modifier.when if c not in own)
    return replace(modifier, when=tuple(others))


def changes_to_rolls(state: Campaign, creature: Creature, whole: bool) -> Iterator[tuple[str, str]]:
    """Each kind of roll that its effects change, and how, for a player who rolls their own dice.

    Traits, which it always has, would crowd out what is new, so they come only with `whole`.
    """
    found: dict[str, list[str]] = {}
    applied = [
        Applied(each.name, standing, creature, each.count)
        for each in held.at_the_table(state, creature)
        if not each.definition.situational and (whole or each.definition.kind != "trait")
        for modifier in each.definition.modifiers
        if (standing := _as_it_stands(state.rules, creature, each, modifier))
    ]
    applied += [Applied(e.name, m, creature) for e in creature.effects for m in e.modifiers]
    sources = {
        name: listed((source.name for source in present), "or")
        for name in {effect.name for effect in creature.effects}
        if (present := state.present(e.source or 0 for e in creature.effects if e.name == name))
    }
    # Figures show as they are now, and a side's roll takes nobody's own modifier.
    left_out = (
        "ac",
        "max-hp",
        "passive",
        *ABILITIES,
        *(["initiative"] if state.rules.game.by_side else []),
    )
    for each in applied:
        is_rolled = dice.is_rolled(each.modifier.value)
        value = "" if is_rolled else str(figures.worth(state.rules, each))
        if each.modifier.mode != "add" or value != "0":
            for selector in each.modifier.to:
                if selector not in left_out:
                    text = f"{modifier_text(each.modifier, value)} ({each.name})"
                    text = text.replace("its source", sources.get(each.name, "its source"))
                    found.setdefault(selector, []).append(text)
    merged: dict[str, list[str]] = {}
    for rolls, texts in found.items():
        merged.setdefault("; ".join(texts), []).append(rolls)
    return ((selectors_text(rolls), text) for text, rolls in merged.items())


def _defence_text(defence: Defence) -> str:
    if not defence.only:
        return str(defence)
    only, plain = listed(defence.only), replace(defence, only=())
    return f"{only} damage" if plain == Defence("all") else f"{plain} ({only} only)"


def defence_lines(defences: Defences) -> list[str]:
    rows = {
        "Resists": defences.resist,
        "Immune": defences.immune,
        "Vulnerable": defences.vuln,
    }
    texts = {label: [*map(_defence_text, held)] for label, held in rows.items()}
    texts["Immune"] += [", ".join(defences.conditions)] if defences.conditions else []
    # A comma after "all unless magic" would read as a second way past it.
    return [
        f"{label} {('; ' if any(' unless ' in text for text in each) else ', ').join(each)}"
        for label, each in texts.items()
        if each
    ]
