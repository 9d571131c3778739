"""What a definition does for as long as it is held, in words. Its triggers are in `steps`."""

import re

from tracker.model.definition import Definition, RollModifier
from tracker.notation.text import listed
from tracker.views.phrases.rolls import modifier_text, selectors_text

_FLAGS = {
    "incapacitates": "cannot act",
    "no_attacks": "cannot attack",
    "no_reactions": "no reactions",
    "loses_turn": "loses its turns",
    "hostile": "attacks on sight",
    "no_speech": "no spells that need words",
    "no_healing": "regains no HP",
    "most_healing": "cures heal their most",
}


def standing_parts(definition: Definition, count: str = "") -> list[str]:
    """`count` is how much damage it stops, if it wears out."""
    changes: dict[str, list[RollModifier]] = {}
    for modifier in definition.modifiers:
        changes.setdefault(selectors_text(modifier.to), []).append(modifier)
    once = " for one roll" if definition.used_up else ""
    limit = f", up to {count or 'its number'} in all" if definition.wears_out else ""
    defences = [
        definition.resist and _defences("resists", definition.resist),
        definition.immune and _defences("immune to", definition.immune),
    ]
    by_spells = definition.immune_to_spells
    parts = [
        listed(definition.implies),
        *(f"{rolls}: {_changes(modifiers)}{once}" for rolls, modifiers in changes.items()),
        "; ".join(filter(None, defences)) + limit if any(defences) else "",
        definition.vuln and _defences("vulnerable to", definition.vuln),
        f"cannot be {listed(definition.immune_to, 'or')}" if definition.immune_to else "",
        f"no spell makes it {listed(by_spells, 'or')}" if by_spells else "",
        f"healed by {listed(definition.absorbs)}" if definition.absorbs else "",
        *(words for flag, words in _FLAGS.items() if getattr(definition, flag)),
    ]
    return list(filter(None, parts))


def _changes(modifiers: list[RollModifier]) -> str:
    always = [m for m in modifiers if m.mode == "add" and not m.when and m.from_count <= 1]
    texts = [
        modifier_text(modifier)
        + (f" {modifier.type}" if modifier.type and modifier in always and always[1:] else "")
        + (f" (from {modifier.from_count})" if modifier.from_count > 1 else "")
        for modifier in modifiers
    ]
    is_a_ladder = sum(modifier.from_count > 1 for modifier in modifiers) > 3
    return ", ".join([texts[0], "and upward"] if is_a_ladder else dict.fromkeys(texts))


def _defences(verb: str, typed: str) -> str:
    words = re.sub(r"\ball if ([\w-]+)", r"\1 damage", typed.replace(":", " ").replace(";", ","))
    words = re.sub(r" if ([^,]+)", r" (\1 only)", words)
    items = words.split(", ")
    reductions = [item for item in items if re.match(r"([0-9]+|\{[^{}]+\})/", item)]
    rest = ", ".join(item for item in items if item not in reductions)
    return "; ".join(filter(None, [rest and f"{verb} {rest}", *(f"DR {r}" for r in reductions)]))
