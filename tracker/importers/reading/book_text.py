"""A book's own entry for one that is built in brings its text, and ours keeps its mechanics."""

import re

import msgspec
from msgspec.structs import replace

from tracker.importers.reading.audit import figures_of
from tracker.importers.reading.casting import listed_spells
from tracker.importers.reading.figures import modifier
from tracker.model.action import Action, Spell
from tracker.model.monster import Monster
from tracker.notation.text import fold

_NUMBER = re.compile("[0-9]+")
_DIE = re.compile(r"[0-9}]d([0-9]+)")


def with_our_mechanics(given: Monster, ours: Monster | None) -> Monster | None:
    """None if it is not the same monster, or is a variant of it."""
    if not ours or not _same_figures(given, ours):
        return None
    texts = {_key(action): action for action in reversed(given.actions)}
    actions = []
    for action in ours.actions:
        theirs = texts.pop(_key(action), None)
        if theirs and not _same_action(theirs, action):
            return None
        if not theirs and _is_missing(action, given):
            return None
        actions.append(replace(action, text=theirs.text) if theirs else action)
    held = {figure for action in ours.actions for figure in figures_of(action)}
    for action in reversed(texts.values()):
        if not held.issuperset(figures_of(replace(action, on_hit=(), on_failure=()))):
            return None
        # Ours has it under another name or as a figure, unless it is a trait that works by name.
        if action.text or (action.kind == "trait" and action.about):
            actions.append(Action(action.name, action.kind, text=action.text or action.about))
    return replace(ours, actions=tuple(actions))


def spell_with_our_mechanics(
    given: Spell, ours: Spell | None, at_its_level: Spell | None
) -> Spell | None:
    """`at_its_level` is ours with its formulas worked out for the lowest slot."""
    if not ours or not at_its_level or given.level != ours.level:
        return None
    written = msgspec.json.encode(at_its_level).decode().replace(" ", "")
    dice = [re.split("[+-]", part.dice)[0] for part in given.damage]
    if _DIE.search(written) and any("d" in one and one not in written for one in dice):
        return None
    if given.save and ours.save and f" {ours.save.ability}" not in given.text.lower():
        return None
    return replace(ours, text=given.text)


def _key(action: Action) -> tuple[str, bool]:
    name = fold(action.name).removesuffix(f" ({action.kind})")
    return re.sub(r" \([^()]* only\)", "", name), action.kind == "legendary"


def _same_figures(given: Monster, ours: Monster) -> bool:
    pairs = [(given.hp, ours.hp), (given.ac, ours.ac), (given.cr or ours.cr, ours.cr)]
    pairs.append((given.morale or ours.morale, ours.morale))
    pairs += [(number, ours.figures.get(name, number)) for name, number in given.figures.items()]
    return (
        all(mine == theirs for mine, theirs in pairs)
        and given.scores.items() <= ours.scores.items()
        and all(
            bonus in (_save(ours, name), _modifier(ours, name))
            for name, bonus in given.saves.items()
        )
        and set(_NUMBER.findall(given.speed)) <= set(_NUMBER.findall(f"{ours.speed} 0"))
        and _defences(given) <= _defences(ours)
        and all(_has_spell(ours, name) for name in _spells(given) - _spells(ours))
        and all(
            one.dc in (0, *(our.dc for our in ours.casting), ours.figures.get("dc"))
            for one in given.casting
        )
    )


def _save(monster: Monster, name: str) -> int:
    return monster.saves.get(name, _modifier(monster, name))


def _modifier(monster: Monster, name: str) -> int:
    """Some formats give this for a save that they lack."""
    return modifier(next((score for key, score in monster.scores.items() if key == name), 10))


def _defences(monster: Monster) -> set[tuple[str, str]]:
    found = monster.defences
    kinds = {"resist": found.resist, "immune": found.immune, "vuln": found.vuln}
    typed = {(kind, one.type) for kind, ones in kinds.items() for one in ones}
    return typed | {("condition", name.partition(" (")[0]) for name in found.conditions}


def _spells(monster: Monster) -> set[str]:
    return set(map(fold, listed_spells(monster)))


def _has_spell(ours: Monster, name: str) -> bool:
    """Outside its lists: as an action, or cast by one."""
    word = name.rpartition(" ")[2]
    return any(
        word in fold(f"{one.name} {one.casts} {one.summons} {one.about}") for one in ours.actions
    )


def _same_action(theirs: Action, ours: Action) -> bool:
    if theirs.routine and ours.routine and "its attacks" not in theirs.unread:
        return abs(len(theirs.routine) - len(ours.routine)) <= (theirs.kind != "action")
    if ours.to_hit is not None and theirs.to_hit not in (None, ours.to_hit):
        return False
    if ours.recharge and theirs.recharge not in (0, ours.recharge):
        return False
    if ours.uses and theirs.uses not in (0, ours.uses):
        return False
    if ours.save and theirs.save and ours.save.dc != theirs.save.dc:
        return False
    if not (ours.damage and theirs.damage):
        return True
    return len(ours.damage) == len(theirs.damage) and all(
        (one.dice, one.type or our.type, one.save) == (our.dice, our.type, our.save)
        for one, our in zip(theirs.damage, ours.damage, strict=True)
    )


def _is_missing(action: Action, given: Monster) -> bool:
    """Whether the file has dropped one of our attacks. Some are ours alone, as a second grip is."""
    stem = fold(action.name).partition(" (")[0].rpartition(" ")[2]
    is_attack = action.to_hit is not None and bool(action.damage)
    named = (stem in fold(f"{one.name} {one.text}") for one in given.actions)
    return is_attack and bool(given.actions) and not any(named)
