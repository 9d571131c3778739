"""Numbering creatures of one kind: the GM's names, and the labels that players see.

Labels are numbered among the creatures that players can see, so no gap tells of one that they
cannot, and one in disguise is numbered like those that it stands among.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tracker.model.campaign import State
from tracker.model.creature import Creature


def numbered(kind: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names for newcomers. A lone one has the bare name, and later ones start at 2."""
    pattern = re.compile(re.escape(kind.casefold()) + r"(?: ([0-9]+))?")
    found = (pattern.fullmatch(name.casefold()) for name in taken)
    last = max((int(match[1] or 1) for match in found if match), default=0)
    if not last and count == 1:
        return [kind]
    return [f"{kind} {last + number}" for number in range(1, count + 1)]


def seen_as(creature: Creature) -> str:
    """What players take it for, before any number."""
    if creature.appearance.alias:
        return creature.appearance.alias
    stem, _, number = creature.name.rpartition(" ")
    return creature.kind if stem == creature.kind and number.isdecimal() else creature.name


def labelled(state: State, creatures: Sequence[Creature]) -> list[Creature]:
    """These creatures, as they come into view. Each keeps a label that it had, if that is free."""
    coming = {creature.id for creature in creatures}
    others = (other for other in state.creatures.values() if other.id not in coming)
    taken = {other.label.casefold() for other in others if not other.hidden}
    labels: dict[int, str] = {}
    unlabelled: dict[str, list[int]] = {}
    for creature in creatures:
        label = creature.appearance.label
        if label and label.casefold() not in taken:
            labels[creature.id] = label
            taken.add(label.casefold())
        else:
            kind = seen_as(creature)
            if kind.casefold() in taken:
                kind = re.sub(r" [0-9]+$", "", kind)
            unlabelled.setdefault(kind, []).append(creature.id)
    for kind, ids in unlabelled.items():
        new = numbered(kind, len(ids), taken)
        labels.update(zip(ids, new, strict=True))
        taken.update(map(str.casefold, new))
    return [with_label(creature, labels[creature.id]) for creature in creatures]


def with_label(creature: Creature, label: str) -> Creature:
    return replace(creature, appearance=replace(creature.appearance, label=label))


def relabelled(state: State, before: Creature, after: Creature) -> Creature:
    """The creature with the label that follows from a change of its name, alias or hiding."""
    alias = after.appearance.alias
    if alias != before.appearance.alias or (after.name != before.name and not alias):
        after = with_label(after, "")
    is_new = before.hidden and after.appearance.label == before.appearance.label
    if after.hidden or (after.appearance.label and not is_new):
        return after
    return labelled(state, [after])[0]
